- rule: common.library-key
  flags:
    spec.cozy-lib: {disks: [{name: system}], cozy-lib: 1}
  passes:
    - {disks: [{name: system}], cozy-lib: {}}
- rule: common.name-override
  flags:
    spec.nameOverride: {disks: [{name: system}], nameOverride: 1}
    spec.fullnameOverride: {disks: [{name: system}], fullnameOverride: 1}
  passes:
    - {disks: [{name: system}], nameOverride: web}
- rule: common.namespace
  flags:
    metadata.namespace: {disks: [{name: system}], $metadata: {namespace: default}}
  passes:
    - {disks: [{name: system}], $metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.external: {disks: [{name: system}], external: null}
  passes:
    - {disks: [{name: system}], external: false}
- rule: common.yaml-unsafe
  flags:
    spec.gpus[0].name: {disks: [{name: system}], gpus: [{name: "a: b"}]}
  passes:
    - {disks: [{name: system}], gpus: [{name: nvidia.com/L40S}]}
- rule: vm-instance.cloud-init-indent
  flags:
    spec.cloudInit: {disks: [{name: system}], cloudInit: " a\nb"}
  passes:
    - {disks: [{name: system}], cloudInit: "a\n b"}
- rule: vm-instance.cpu-ignored
  flags:
    spec.resources.cpu: {disks: [{name: system}], resources: {cpu: 2}}
  passes:
    - {disks: [{name: system}], resources: {cpu: 2, sockets: 1, memory: 4Gi}, instanceType: ""}
- rule: vm-instance.disk-bus
  flags:
    spec.disks[0].bus: {disks: [{name: system, bus: ide}]}
  passes:
    - {disks: [{name: system, bus: sata}]}
- rule: vm-instance.disk-duplicate
  flags:
    spec.disks[1].name: {disks: [{name: system}, {name: system}]}
  passes:
    - {disks: [{name: system}, {name: data}]}
- rule: vm-instance.disk-exists
  flags:
    spec.disks[0].name: {disks: [{name: data}], $facts: true}
  passes:
    - {disks: [{name: system}], $facts: true, instanceType: u1.large, instanceProfile: debian}
- rule: vm-instance.disk-unseen
  flags:
    spec.disks[0].name: {disks: [{name: data}]}
  passes:
    - {disks: [{name: data}], $beside: [[VMDisk, data, {}]]}
- rule: vm-instance.external-ports
  flags:
    spec.externalPorts: {disks: [{name: system}], external: true}
  passes:
    - {disks: [{name: system}], external: true, externalPorts: [443]}
- rule: vm-instance.firmware-ignored
  flags:
    spec.firmware.secureBoot: {disks: [{name: system}], firmware: {secureBoot: true}}
  passes:
    - {disks: [{name: system}], firmware: {secureBoot: true, bootloader: uefi}}
- rule: vm-instance.instance-profile-exists
  flags:
    spec.instanceProfile: {disks: [{name: system}], $facts: true}
  passes:
    - {disks: [{name: system}], $facts: true, instanceType: u1.large, instanceProfile: debian}
- rule: vm-instance.instance-type-exists
  flags:
    spec.instanceType: {disks: [{name: system}], $facts: true}
  passes:
    - {disks: [{name: system}], $facts: true, instanceType: u1.large, instanceProfile: debian}
- rule: vm-instance.interface-name
  flags:
    spec.networks[0].name: {disks: [{name: system}], networks: [{name: default}]}
  passes:
    - {disks: [{name: system}], networks: [{name: subnet-1a2b3c4d}]}
- rule: vm-instance.network-name
  flags:
    spec.networks[0].name: {disks: [{name: system}], networks: [{}], $allow: [value.null]}
  passes:
    - {disks: [{name: system}], networks: [{name: a}]}
- rule: vm-instance.resource-range
  flags:
    spec.resources.cpu: {disks: [{name: system}], resources: {cpu: "02", sockets: 1, memory: 4Gi}}
  passes:
    - {disks: [{name: system}], resources: {cpu: 2, sockets: 1, memory: 4Gi}}
    - {disks: [{name: system}], resources: {cpu: "2.0", sockets: 1, memory: 4Gi}}
- rule: vm-instance.resources-partial
  flags:
    spec.resources: {disks: [{name: system}], resources: {memory: 4Gi}}
  passes:
    - {disks: [{name: system}], resources: {memory: 4Gi, cpu: 2, sockets: 1}}
- rule: vm-instance.resources-with-type
  flags:
    spec.resources: {disks: [{name: system}], resources: {cpu: 2, sockets: 1, memory: 4Gi}}
  passes:
    - {disks: [{name: system}], resources: {cpu: 2, sockets: 1, memory: 4Gi}, instanceType: ""}
- rule: vm-instance.sizing
  flags:
    spec.resources.sockets: {disks: [{name: system}], instanceType: "", resources: {cpu: 2, memory: 4Gi}}
  passes:
    - {disks: [{name: system}], instanceType: "", resources: {cpu: 2, memory: 4Gi, sockets: 1}}
- rule: vm-instance.subnet-name
  flags:
    spec.networks[0].name: {disks: [{name: system}], networks: [{name: front}], $beside: [[VirtualPrivateCloud, net, {subnets: [{name: front}]}]]}
  passes:
    - {disks: [{name: system}], networks: [{name: subnet-1a2b3c4d}], $beside: [[VirtualPrivateCloud, net, {subnets: [{name: front}]}]]}
- rule: vm-instance.subnets-ignored
  flags:
    spec.subnets: {disks: [{name: system}], networks: [{name: a}], subnets: [{name: b}]}
  passes:
    - {disks: [{name: system}], subnets: [{name: b}]}
- rule: vm-instance.tiny-memory
  flags:
    spec.resources.memory: {disks: [{name: system}], instanceType: "", resources: {cpu: 2, sockets: 1, memory: 4096}}
  passes:
    - {disks: [{name: system}], instanceType: "", resources: {cpu: 2, sockets: 1, memory: 4096Mi}}
- rule: value.null
  flags:
    spec.disks: {}
  passes:
    - {disks: [{name: d}]}
- rule: value.port
  flags:
    spec.externalPorts[1]: {external: true, externalPorts: [22, 22], sshKeys: [k]}
  passes:
    - {external: true, externalPorts: [22, 443], sshKeys: [k]}
- rule: value.type
  flags:
    spec.disks[0].bus: {disks: [{name: d, bus: '123'}]}
  passes:
    - {disks: [{name: d, bus: sata}]}
