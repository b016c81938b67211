kind: VMInstance
doc: A virtual machine. Its disks are VMDisk applications, which stay when it is deleted.
stage: dependent
references:
  - {path: 'disks[].name', kind: VMDisk}
  - {path: 'networks[].name', kind: VirtualPrivateCloud, by-name: false}
  - {path: 'subnets[].name', kind: VirtualPrivateCloud, by-name: false}
former-kinds:
  VirtualMachine: use a VMInstance with a VMDisk
fields:
  external: Gives the machine a public address. Unless you say otherwise, that opens port 22.
  externalMethod: Whether only `externalPorts` reach the machine (`PortList`) or all ports do (`WholeIP`).
  externalPorts: The ports that are open at the public address, with `PortList`.
  externalAllowICMP: Lets ICMP, and so ping, through as well, with `PortList`.
  runStrategy: When the machine runs and whether it is restarted. `Halted` stops it.
  instanceType: The machine's named size. Set it to an empty string to size the machine by `resources`.
  instanceProfile: A named set of virtual hardware choices that suits the guest's operating system.
  disks:
    doc: The machine's disks, in boot order. The Helm release fails until they all exist.
    type: Disk
  disks[].name: The name of a VMDisk in the same namespace.
  disks[].bus: How the disk is connected, such as `virtio` or `sata`.
  networks:
    doc: More network interfaces, each in a subnet of a private network.
    type: Network
  networks[].name: The subnet's id, such as `subnet-5594b312`, and not the name that its network lists it by.
  subnets:
    doc: The older spelling of `networks`. It is ignored once that has an entry.
    type: Subnet
  subnets[].name: The subnet's id, and not the name that its network lists it by.
  gpus:
    doc: The GPUs that the machine gets, one entry a device.
    type: VmGpu
  gpus[].name: The device's resource name on the hosts, in the form `vendor.example/model`.
  cpuModel: The processor that the guest sees, by libvirt's name for it. Empty leaves the choice to the platform.
  resources:
    doc: Sizes the machine directly; give all three members. On 1.6, also set `instanceType` to an empty string.
    type: VmResources
  resources.cpu: Whole cores in each socket. It is ignored without `sockets`.
  resources.sockets: How many processor sockets the guest sees.
  resources.memory: The guest's memory, such as `4Gi`.
  sshKeys: Public keys that may log in over SSH.
  cloudInit:
    doc: What cloud-init is given on the first boot. Its first line must not be indented further than later ones.
    sensitive: true
  cloudInitSeed: Any text, from which the machine's UUID is derived. A new value makes cloud-init treat the next boot as the first.
  firmware: How the machine boots, where that should differ from its profile.
  firmware.bootloader: Either `uefi` or `bios`. Any other text is silently ignored.
  firmware.efiPersistent: Keeps UEFI variables across restarts. It needs `uefi`.
  firmware.secureBoot: Boots only signed code. It needs `uefi`.
  netplanDhcp: Configures a guest that uses netplan to ask for an address on each of its interfaces.
retired:
  - path: fullnameOverride
    advice: the chart still renames the VM by it; remove it
  - path: running
    advice: it is ignored; use `runStrategy`, such as Always or Halted

chart:
  renders-in: tenant
  required:
    - paths: [external]
  interpolated:
    - paths: ["disks[].bus", "gpus[].name"]
      at: [plain]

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

footprint:
  not-counted:
    - its disks, which are VMDisks
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  parts:
    - name: guest
      machine: {instance-type: .instanceType, cpu: .resources.cpu, sockets: .resources.sockets, memory: .resources.memory}
    - {name: external address, when: external, load-balancer: true}
