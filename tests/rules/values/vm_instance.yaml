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
