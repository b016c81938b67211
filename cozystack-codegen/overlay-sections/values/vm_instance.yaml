values:
  - object: VirtualMachine
    required: ["gpus[].name", "networks[].name"]
    unquoted: ["disks[].bus", "gpus[].name", "networks[].name"]
  - object: VirtualMachine
    when: not networks
    required: ["subnets[].name"]
    unquoted: ["subnets[].name"]
  # Each of these adds a disk of its own.
  - object: VirtualMachine
    when: not cloudInit and not sshKeys and not netplanDhcp
    required: [disks]
  - object: Service
    when: external
    ports: ["externalPorts[]"]
  - object: Service
    when: external and externalMethod != WholeIP
    releases: ..1.6.6, 1.7..1.7.2
    required: [externalPorts]
