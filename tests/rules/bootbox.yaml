- rule: bootbox.name
  flags:
    metadata.name: {$metadata: {name: pxe}}
  passes:
    - {}
    - {whitelist: ["192.0.2.0/24"], $metadata: {namespace: tenant-root}}
- rule: bootbox.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-acme}}
  passes:
    - {}
- rule: bootbox.whitelist-empty
  flags:
    spec.whitelist: {}
  passes:
    - {whitelist: ["192.0.2.0/24"]}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {}
- rule: common.yaml-unsafe
  flags:
    spec.whitelist[0]: {whitelist: ["a\"b"]}
  passes:
    - {whitelist: ["192.0.2.0/24"]}
- rule: whitelist.entry
  flags:
    spec.whitelist[0]: {whitelist: [office]}
  passes:
    - {whitelist: ["192.0.2.1"]}
- rule: whitelist.off
  flags:
    spec.whitelist: {whitelist: ["192.0.2.0/24"], whitelistHTTP: false}
  passes:
    - {whitelist: ["192.0.2.0/24"], whitelistHTTP: true}
- rule: value.duplicate
  flags:
    spec.machines[1].hostname: {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}, {hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}, {hostname: other, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
- rule: value.enum
  flags:
    spec.machines[0].ip.dns: {machines: [{hostname: node1, arch: x86_64, ip: {address: a, gateway: b, netmask: c, dns: x}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: a, gateway: b, netmask: c}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
- rule: value.host
  flags:
    spec.host: {host: Boot.example.com}
  passes:
    - {host: app.example.com}
- rule: value.null
  flags:
    spec.machines[0].hostname: {machines: [{hostname: '', arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
- rule: value.object-name
  flags:
    spec.machines[0].hostname: {machines: [{hostname: A_b, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
- rule: value.pattern
  flags:
    spec.machines[0].mac[0]: {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: [02-00-5e-10-00-01], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
- rule: value.type
  flags:
    spec.machines[0].arch: {machines: [{hostname: node1, arch: '123', ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
  passes:
    - {machines: [{hostname: node1, arch: x86_64, ip: {address: 192.0.2.10, gateway: 192.0.2.1, netmask: 255.255.255.0}, leaseTime: 1, mac: ['02:00:5e:10:00:01'], uefi: true}]}
