changes:
  read-when:
    resources.cpu: resources.sockets
    resources.sockets: resources.cpu
  inherits:
    networks: .subnets
  effects:
    - {field: instanceType, restarts: the VM}
    - {field: instanceProfile, restarts: the VM}
    - {field: resources.cpu, restarts: the VM}
    - {field: resources.sockets, restarts: the VM}
    - {field: resources.memory, restarts: the VM}
    - {field: resources, flips: resources.cpu and resources.sockets, restarts: the VM}
    - {field: cpuModel, restarts: the VM}
    - {field: disks, restarts: the VM}
    - {field: networks, restarts: the VM}
    - {field: gpus, restarts: the VM}
    - {field: firmware, restarts: the VM}
    - {field: netplanDhcp, flips: netplanDhcp, restarts: the VM}
    - {field: cloudInitSeed, restarts: "the VM, where cloud-init then runs as on a first boot"}
    # The VM only names the Secrets, so other keys or another script leave it as it is.
    - {field: sshKeys, flips: sshKeys, restarts: the VM}
    - {field: cloudInit, flips: cloudInit or sshKeys, restarts: the VM}
    - {field: runStrategy, flips: runStrategy == Halted, restarts: "the VM, by stopping or starting it"}
    # A hook makes these changes, in a Job that is named after the Helm release.
    - field: instanceType
      name-over: 39
      versions: "..1.7.2"
      refused: the Job that makes this change would get a name over 63 characters; create the VM under a shorter name
    - field: instanceProfile
      before: instanceProfile
      after: instanceProfile
      name-over: 39
      versions: "..1.7.2"
      refused: the Job that makes this change would get a name over 63 characters; create the VM under a shorter name
    - field: external
      flips: external
      name-over: 39
      versions: "..1.7.2"
      refused: the Job that makes this change would get a name over 63 characters; create the VM under a shorter name
