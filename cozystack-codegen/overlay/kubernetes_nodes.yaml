kind: KubernetesNodes
doc: A pool of identical workers for a Kubernetes cluster, named `<cluster>-<pool>`.
stage: dependent
runs-workers: true
references:
  - {path: cluster, kind: Kubernetes}
fields:
  cluster:
    doc: The Kubernetes application in this namespace that the workers join. The pool's name must start with it and a dash.
    immutable: true
  storageClass:
    doc: The storage class that provides the workers' disks. It is not inherited from the cluster.
    kept: true
    rolls: true
  minReplicas:
    doc: The autoscaler keeps at least this many workers. At 0, none starts until a pod needs one.
    stable: true
  maxReplicas:
    doc: The autoscaler adds no workers beyond this. A rollout may start as many extra machines at once.
    stable: true
  instanceType:
    doc: The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
    kept: true
    rolls: true
  diskSize:
    doc: How large a worker's disk is. Respelling the same amount counts as a change.
    kept: true
    rolls: true
  roles:
    doc: Each entry becomes a node role label. The ingress addon needs workers with `ingress-nginx`.
    rolls: true
  resources:
    doc: 'Sizes a worker directly, in place of an instance type. Give both members, and count the CPU in whole cores: even `2000m` fails.'
    type: Resources
    rolls: true
  gpus:
    doc: The GPUs that every worker gets, one entry a device.
    type: Gpu
    rolls: true
  kubelet:
    doc: Reservations and eviction thresholds of the workers. On 1.6 an edit may never reach them.
    type: Kubelet
    always-sent: true
    rolls: '1.7..'
  maxUnhealthy:
    doc: Broken workers stop being replaced once more than this many are broken. Write a count or a percentage, such as `2` or `50%`.
    stable: true
  nodeStartupTimeout:
    doc: A machine that has not joined within this time is replaced. Write a duration of `30s` or more, or `0s` for no limit.
    stable: true
  version:
    doc: The workers' Kubernetes minor version. It does not follow the cluster's and must not be newer, so upgrade the cluster first.
    rolls: true
    risks: shrunk
    loses: the workers and whatever is stored on their disks
  talos:
    doc: The workers' operating system. Members left unset follow the platform as it is upgraded.
    type: Talos
    always-sent: true
  talos.imageFactoryURL:
    doc: The image factory that the workers' disk image is downloaded from.
    sensitive: url
    rolls: true
  talos.installerRepository:
    doc: The registry path that the installer image is pulled from, without schematic or tag. On 1.6 an edit may never reach the workers.
    rolls: '1.7..'
  talos.schematicID:
    doc: The factory's id for the set of system extensions and kernel arguments in the image.
    rolls: true
  talos.version:
    doc: The Talos version, with its leading `v`. Setting it stops the pool from following the platform's.
    rolls: true
  talos.imageFactoryCA:
    doc: Root certificates, in PEM, to trust for a private image factory. Anything but certificates is refused.
    rolls: true
  talos.registryMirrors:
    doc: 'Where workers pull images from: each key is a registry''s host, and its value lists the mirrors under `endpoints`.'
    sensitive: true
    rolls: true
  talos.sysctls:
    doc: Kernel parameters by name, such as `user.max_user_namespaces`. `"0"` is a value, so remove a key to undo it; a bad entry can keep workers from booting.
    omit-empty: true
    rolls: true
  images:
    doc: Replacements for the helper images that the pool uses.
    always-sent: true
  images.kubectl: The image of the job that applies the workers' Talos configuration. Empty keeps the platform's.
  podCpuLimit:
    doc: Caps the host CPU that the pod around each VM may use; the guest's size stays as it is. It needs a pool sized by `resources`.
    rolls: true
  podCpuRequest:
    doc: The host CPU that is set aside for the pod around each VM. It needs a pool sized by `resources`, and may not exceed the limit.
    rolls: true
  kernelModules:
    doc: Kernel modules that workers load at boot. Unset loads NVIDIA's when the pool has such a GPU, and an empty list loads none.
    type: KernelModule
    rolls: true
  kernelModules[].name: The module, in lower-case letters, digits, `_` and `-`.
  kernelModules[].parameters: Its options, one an entry. Spaces, quotes, backticks, backslashes and `$` are refused.
  logSerialConsole:
    doc: Copies what a worker prints on its console to a container log, which helps when one does not boot.
    rolls: true
  readyUnknownTimeout: A worker that has stopped reporting is replaced after this time, such as `5m`.
  readyFalseTimeout: A worker that reports itself not ready is replaced after this time, such as `10m`.
  maxNodeProvisionTime: The autoscaler gives up on a new worker after this time, such as `30m`.
  osImage:
    doc: Where the workers' disk image comes from. Set at most one member; what it leaves empty is taken from `talos`.
    rolls: true
  osImage.builtin:
    doc: Clones an image that the platform already holds. Being present selects it, even with no member set.
    type: BuiltinImage
  osImage.builtin.schematicID: The schematic of the image to clone.
  osImage.builtin.version: The Talos version of the image to clone.
  osImage.factory:
    doc: Downloads the image from an image factory.
    type: FactoryImage
  osImage.factory.imageFactoryURL:
    doc: The factory to download from.
    sensitive: url
  osImage.factory.schematicID: The schematic of the image to download.
  osImage.factory.version: The Talos version of the image to download.
  substrate: 'What runs the machines: `kubevirt` or `proxmox`. It must be the same as the cluster''s.'
  proxmox: How machines are made when the substrate is `proxmox`. Such a pool is sized by `resources` and has no GPUs.
  proxmox.dnsServers:
    doc: IP addresses of the workers' resolvers. At least one is needed.
    rolls: true
  proxmox.full:
    doc: Copies the template's disk in full, rather than making a linked clone.
    rolls: true
  proxmox.network:
    doc: A worker's network interface.
    type: ProxmoxNetwork
    rolls: true
  proxmox.network.bridge: The hypervisor's bridge to plug into. It must not be empty.
  proxmox.network.mtu: The largest packet that the interface sends, in bytes.
  proxmox.network.vlan: The VLAN that its traffic is tagged with.
  proxmox.pool:
    doc: The Proxmox resource pool that the machines are put in.
    rolls: true
  proxmox.storage:
    doc: The Proxmox storage that receives the disks. It needs `full`.
    rolls: true
  proxmox.templateTags:
    doc: Picks the VM template that has exactly these tags. It must not be empty.
    rolls: true
  maxUnavailable: How many workers a rollout may take away before their replacements run. Unset means none, or one in a pool with GPUs.
retired:
  - path: ephemeralStorage
    advice: use `diskSize`
  - path: gpus[].count
    advice: repeat the entry once for each GPU
  - path: nameOverride
    advice: the chart reads it all the same, and a later release may not
  - path: nodeHealthCheck
    advice: set `maxUnhealthy` and `nodeStartupTimeout` at the top level
  - path: replicas
    advice: use `minReplicas` and `maxReplicas`
  - path: talos.userNamespacesLimit
    advice: set `user.max_user_namespaces` in a pool's `talos.sysctls`, on a release that serves it
  - path: images
    consequence: the platform's own images run in place of these
patches:
  - {field: maxUnavailable, versions: '1.7.2..next', from: 'next'}

chart:
  renders-in: tenant
  required:
    - paths: [version, talos, images]
  interpolated:
    - paths: [images.kubectl]
      at: [quoted]
      releases: "..1.7"

values:
  - object: KubevirtMachineTemplate
    when: substrate != proxmox
    unquoted: ["gpus[].name"]
    storage-classes: [storageClass]
  - object: MachineDeployment
    releases: ..1.7
    required: [maxReplicas]
  - object: MachineHealthCheck
    required: [nodeStartupTimeout]
  - object: WorkloadMonitor
    constraints:
      - {fields: [minReplicas], minimum: 0}
  - object: Pod
    releases: ..1.7
    constraints:
      - fields: [images.kubectl]
        pattern: {regex: '^([^ ](.*[^ ])?)?$', expected: the image with no space around it}

changes:
  read-when:
    instanceType: not resources.cpu or not resources.memory
  inherits:
    substrate: kubevirt
    kubelet.evictionHardMemory: 7%
    kubelet.evictionSoftMemory: 10%
  effects:
    - {field: cluster, refused: "this is fixed at creation; restore the old value, or create another application", rule: nodes.cluster-fixed}
    - {field: substrate, refused: "this is fixed at creation; restore the old value, or create another application", rule: substrate.fixed}
    - {field: talos.installerRepository, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - {field: kubelet, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}

footprint:
  undecidable: {when: substrate == proxmox, value: "its workers run on Proxmox, outside the tenant's quota"}
  not-counted:
    - what `podCpuLimit` and `podCpuRequest` change
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  parts:
    - name: workers
      count: .minReplicas
      max-count: .maxReplicas
      machine: {instance-type: .instanceType, cpu: .resources.cpu, memory: .resources.memory}
      volumes: [{size: [.diskSize, 20Gi], class: .storageClass}]
