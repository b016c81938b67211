kind: Kubernetes
doc: A Kubernetes cluster with a hosted control plane. It needs the etcd module, and from 1.7 its workers are KubernetesNodes pools.
deleting: the cluster, with its workloads and their volumes
needs-modules: [etcd]
child-releases:
  - -cert-manager
  - -cilium
  - -coredns
  - -csi
  - -fluxcd
  - -gateway-api-crds
  - -gpu-operator
  - -hami
  - -ingress-nginx
  - -metrics-server
  - -monitoring-agents
  - -ouroboros
  - -velero
  - -vertical-pod-autoscaler
runs-workers: true
fields:
  storageClass:
    doc: The storage class behind the cluster's volumes, and behind the disks of node groups that name none.
    rolls: '..1.7'
  nodeGroups:
    doc: Groups of workers by name. With no entry the platform makes a group `md0`, which goes away when the first entry is added.
    type: NodeGroup
    risks: removed
    loses: the group's workers and whatever is stored on their disks
  nodeGroups.*.diskSize:
    doc: How large a worker's disk is. Respelling the same amount counts as a change.
    rolls: '..1.7'
  nodeGroups.*.gpus:
    doc: The GPUs that every worker gets, one entry a device.
    type: Gpu
    rolls: '..1.7'
  nodeGroups.*.instanceType:
    doc: The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
    rolls: '..1.7'
  nodeGroups.*.kubelet:
    doc: Reservations and eviction thresholds of the workers. A later edit may never reach them.
    type: Kubelet
  nodeGroups.*.maxReplicas:
    doc: The autoscaler adds no workers beyond this. A rollout may start as many extra machines at once.
    stable: true
  nodeGroups.*.maxUnhealthy: This group's own limit on broken workers, in place of the one in `nodeHealthCheck`.
  nodeGroups.*.minReplicas:
    doc: The autoscaler keeps at least this many workers. At 0, none starts until a pod needs one.
    stable: true
  nodeGroups.*.nodeStartupTimeout: This group's own time limit for joining, in place of the one in `nodeHealthCheck`. An empty string hides that one too.
  nodeGroups.*.resources:
    doc: 'Sizes a worker directly, in place of an instance type. Give both members, and count the CPU in whole cores: even `2000m` fails.'
    type: Resources
    rolls: '..1.7'
  nodeGroups.*.roles:
    doc: Each entry becomes a node role label. The ingress addon needs workers with `ingress-nginx`.
    rolls: '..1.7'
  nodeGroups.*.storageClass:
    doc: The storage class that provides this group's disks. Unset or empty, it is the cluster's.
    rolls: '..1.7'
  version:
    doc: The Kubernetes minor version of the control plane and of any node groups. Pools have their own.
    rolls: '..1.7'
    risks: shrunk
    loses: cluster state that the older version cannot read
  host: The public name of the API server, with no scheme or port. Empty gives a name under the tenant's domain.
  addons: Software that the platform installs into the cluster. An override starts with the inner chart's key, as in `cilium.MTU`.
  addons.certManager: cert-manager, which issues and renews TLS certificates.
  addons.certManager.enabled: Installs cert-manager.
  addons.certManager.valuesOverride:
    doc: Helm values laid over the platform's for cert-manager.
    sensitive: true
  addons.cilium: Cilium, the pod network. It is always installed.
  addons.cilium.valuesOverride:
    doc: Helm values laid over the platform's for Cilium.
    sensitive: true
  addons.coredns:
    doc: CoreDNS, the cluster's resolver. It is always installed.
    type: CoreDns
  addons.coredns.valuesOverride:
    doc: Helm values laid over the platform's for CoreDNS.
    sensitive: true
  addons.fluxcd:
    doc: Flux, which deploys from Git and Helm repositories.
    type: FluxCd
  addons.fluxcd.enabled: Installs Flux.
  addons.fluxcd.valuesOverride:
    doc: Helm values laid over the platform's for Flux.
    sensitive: true
  addons.gatewayAPI:
    doc: Support for the Gateway API's resources.
    type: GatewayApi
  addons.gatewayAPI.enabled: Makes those resources available in the cluster.
  addons.gpuOperator: NVIDIA's operator, which makes the workers' GPUs usable by pods.
  addons.gpuOperator.enabled: Installs the GPU operator.
  addons.gpuOperator.valuesOverride:
    doc: Helm values laid over the platform's for the GPU operator.
    sensitive: true
  addons.hami: HAMi, which lets several pods share one GPU.
  addons.hami.enabled: Installs HAMi. The GPU operator must be on too.
  addons.hami.valuesOverride:
    doc: Helm values laid over the platform's for HAMi.
    sensitive: true
  addons.ingressNginx: The NGINX ingress controller.
  addons.ingressNginx.enabled: Installs the controller. It runs only on workers that have the role `ingress-nginx`.
  addons.ingressNginx.exposeMethod: Whether traffic arrives through the tenant's ingress (`Proxied`) or at a load balancer of the cluster's own.
  addons.ingressNginx.hosts: The domains that the tenant's ingress passes on to this cluster. Only `Proxied` uses them.
  addons.ingressNginx.valuesOverride:
    doc: Helm values laid over the platform's for the controller.
    sensitive: true
  addons.monitoringAgents: Agents that send the cluster's metrics and logs to the tenant's monitoring.
  addons.monitoringAgents.enabled: Installs the agents, and the vertical pod autoscaler with them.
  addons.monitoringAgents.valuesOverride:
    doc: Helm values meant for the agents. On 1.6 they are stored and never used.
    sensitive: true
  addons.ouroboros: Ouroboros, which lets pods reach the cluster's own public names when its ingress expects the PROXY protocol.
  addons.ouroboros.enabled: Installs Ouroboros. The ingress controller must be on too.
  addons.ouroboros.valuesOverride:
    doc: Helm values laid over the platform's for Ouroboros.
    sensitive: true
  addons.velero: Velero, which backs up and restores the cluster's objects and volumes.
  addons.velero.enabled: Installs Velero.
  addons.velero.valuesOverride:
    doc: Helm values laid over the platform's for Velero.
    sensitive: true
  addons.verticalPodAutoscaler: The vertical pod autoscaler. It has no switch, and comes with the monitoring agents.
  addons.verticalPodAutoscaler.valuesOverride:
    doc: Helm values laid over the platform's for the autoscaler.
    sensitive: true
  controlPlane: The control plane, which runs as pods on the platform.
  controlPlane.replicas: How many copies of the control plane run. At 0 the cluster has no API.
  controlPlane.apiServer: The cluster's API server.
  controlPlane.apiServer.extraArgs:
    doc: More flags for the API server. `--oidc-*` flags clash with `oidc`, and from 1.7 flags that the platform sets itself are refused.
    sensitive: true
  controlPlane.apiServer.extraVolumeMounts: Where the API server sees the extra volumes, written as in a pod. Each must name one of `extraVolumes`.
  controlPlane.apiServer.extraVolumes: More volumes for the API server, written as in a pod. Each has a `name` and either a `configMap` or a `secret`.
  controlPlane.apiServer.admissionControllers:
    doc: The admission plugins to turn on. A list with entries replaces the usual set, rather than adding to it.
    type: AdmissionController
  controlPlane.apiServer.resources:
    doc: CPU and memory of each API server. What is left out comes from the preset.
    type: Resources
  controlPlane.apiServer.resourcesPreset:
    doc: A named size for each API server.
    type: ResourcesPreset
  controlPlane.controllerManager: The process that runs Kubernetes' built-in controllers.
  controlPlane.controllerManager.resources:
    doc: CPU and memory of each controller manager. What is left out comes from the preset.
    type: Resources
  controlPlane.controllerManager.resourcesPreset:
    doc: A named size for each controller manager.
    type: ResourcesPreset
  controlPlane.konnectivity: The tunnel through which the control plane reaches the workers.
  controlPlane.konnectivity.server:
    doc: The control plane's end of the tunnel.
    type: KonnectivityServer
  controlPlane.konnectivity.server.resources:
    doc: CPU and memory of each tunnel server. What is left out comes from the preset.
    type: Resources
  controlPlane.konnectivity.server.resourcesPreset:
    doc: A named size for each tunnel server.
    type: ResourcesPreset
  controlPlane.scheduler: The process that assigns pods to workers.
  controlPlane.scheduler.resources:
    doc: CPU and memory of each scheduler. What is left out comes from the preset.
    type: Resources
  controlPlane.scheduler.resourcesPreset:
    doc: A named size for each scheduler.
    type: ResourcesPreset
  controlPlane.kubelet:
    doc: How the API server connects to the workers' kubelets.
    type: KubeletAccess
  controlPlane.kubelet.preferredAddressTypes:
    doc: Which of a node's addresses are tried, first to last, none twice. Empty tries the internal IP and then the external one.
    type: NodeAddressType
  images: Replacements for the helper images that the cluster uses. An empty member keeps the platform's.
  images.kubectl: The image of the helper jobs that run `kubectl`.
  images.talosCsrSigner: The image of the service that signs the workers' Talos certificates.
  images.waitForKubeconfig: The image that holds helpers back until the cluster's kubeconfig exists.
  talos: 'The operating system of the node groups. From 1.7 it has no effect: set it on each pool.'
  talos.imageFactoryURL:
    doc: The image factory that the workers' disk image is downloaded from.
    sensitive: url
    rolls: '..1.7'
  talos.installerRepository: The registry path that the installer image is pulled from, without schematic or tag. A later edit may never reach the workers.
  talos.schematicID:
    doc: The factory's id for the set of system extensions and kernel arguments in the image.
    rolls: '..1.7'
  talos.version:
    doc: The Talos version, with its leading `v`. Setting it stops the workers from following the platform's.
    rolls: '..1.7'
  talos.registryMirrors:
    doc: Stored and never used. Registry mirrors work only on a pool.
    sensitive: true
  nodeHealthCheck: When broken workers are replaced, in groups that do not say so themselves.
  nodeHealthCheck.maxUnhealthy:
    doc: A group's broken workers stop being replaced once more than this many are broken. Write a count or a percentage, such as `2` or `50%`.
    stable: true
  nodeHealthCheck.nodeStartupTimeout:
    doc: A machine that has not joined within this time is replaced. Write a duration of `30s` or more, or `0s` for no limit.
    stable: true
  oidc: Single sign-on to the cluster's API.
  oidc.mode:
    doc: 'Whose logins are accepted: nobody''s, the platform''s (`System`, which needs its OIDC on) or those of your own provider.'
    type: OidcMode
  oidc.customConfig:
    doc: Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
    type: OidcCustomConfig
  oidc.customConfig.config:
    doc: The text of a Kubernetes `AuthenticationConfiguration`. The platform passes it on unchecked.
    sensitive: true
  oidc.customConfig.secretRef:
    doc: Takes that text from a Secret instead.
    type: OidcSecretRef
  oidc.customConfig.secretRef.name: A Secret beside the application, with the text under `config.yaml`. Tenants cannot create one themselves.
  oidc.users:
    doc: Who may do what after signing in. The mode `None` ignores the list.
    type: OidcUser
  oidc.users[].email: The address that the person signs in with. List each only once.
  oidc.users[].role:
    doc: Whether the person administers the whole cluster or only reads.
    type: OidcRole
  substrate: 'What runs the workers: `kubevirt` or `proxmox`. Every pool must say the same.'
  proxmox: How the cluster uses Proxmox when that is its substrate.
  proxmox.allowedNodes: The hypervisors that may host workers. Empty allows them all.
  proxmox.ccm:
    doc: The cloud controller, which matches nodes to their Proxmox machines.
    type: ProxmoxCcm
  proxmox.ccm.credentialsSecretName: The Secret that it logs in with, holding `url`, `region`, `token_id` and `token_secret`. It must not be empty.
  proxmox.csi:
    doc: The driver that gives pods volumes on Proxmox storage.
    type: ProxmoxCsi
  proxmox.csi.credentialsSecretName: The Secret that it logs in with, laid out like the cloud controller's. It is needed while the driver is on.
  proxmox.csi.enabled: Installs the driver.
  proxmox.csi.storageClasses:
    doc: The storage classes to offer inside the cluster.
    type: ProxmoxStorageClass
  proxmox.csi.storageClasses[].fstype: The file system that new volumes get, such as `ext4`.
  proxmox.csi.storageClasses[].name: What claims call the class.
  proxmox.csi.storageClasses[].reclaimPolicy: 'Whether a volume outlives its claim: `Retain` or `Delete`.'
  proxmox.csi.storageClasses[].ssd: Presents the volumes as solid-state disks.
  proxmox.csi.storageClasses[].storage: The Proxmox storage that holds the volumes.
  proxmox.dnsServers: IP addresses of the workers' resolvers. At least one is needed.
  proxmox.insecure: Accepts any certificate from the Proxmox API.
  proxmox.ipv4Config: The fixed IPv4 addresses that workers are given.
  proxmox.ipv4Config.addresses: The addresses to hand out. It must not be empty.
  proxmox.ipv4Config.gateway: The workers' router. It must not be empty.
  proxmox.ipv4Config.prefix: The length of their network's prefix, in bits.
retired:
  - path: addons.fluxcd
    advice: install Flux in the cluster yourself
    consequence: a Flux that is installed keeps running, unmanaged
  - path: nameOverride
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.ephemeralStorage
    advice: use `diskSize`
  - path: nodeGroups.*.gpus[].count
    advice: repeat the entry once for each GPU
  - path: nodeGroups.*.replicas
    advice: use `minReplicas` and `maxReplicas`
  - path: nodeGroups
    advice: make each group a KubernetesNodes named `<cluster>-<group>`
  - path: nodeHealthCheck
    advice: set `maxUnhealthy` and `nodeStartupTimeout` on each KubernetesNodes
  - path: talos.sysctls
    advice: set `talos.sysctls` on each KubernetesNodes, where it is served
  - path: talos.userNamespacesLimit
    advice: set `user.max_user_namespaces` in a pool's `talos.sysctls`, on a release that serves it
  - path: images
    consequence: the platform's own images run in place of these

chart:
  renders-in: tenant
  required:
    - paths: [version, addons, controlPlane, oidc]
    - paths: [talos, images, nodeHealthCheck]
      releases: "..1.7"
  resource-blocks:
    - paths: [controlPlane.apiServer.resources, controlPlane.controllerManager.resources]
    - paths: [controlPlane.scheduler.resources, controlPlane.konnectivity.server.resources]
  interpolated:
    - paths: [host]
      at: [name-start]
    - paths: [oidc.customConfig.config]
      at: [indented]
      when: oidc.mode == CustomConfig
    - paths: [oidc.customConfig.secretRef.name]
      at: [plain]
      when: oidc.mode == CustomConfig
    - paths: [images.kubectl, images.talosCsrSigner, images.waitForKubeconfig]
      at: [quoted]
      releases: "..1.7"
  memory:
    - paths: [controlPlane.apiServer]
      needs-more-than: 512Mi
  modules:
    ingress:
      paths: [addons.ingressNginx.hosts]
      when: addons.ingressNginx.hosts and addons.ingressNginx.exposeMethod == Proxied
    monitoring:
      paths: [addons.monitoringAgents.enabled]
      when: addons.monitoringAgents.enabled

values:
  - object: HelmRelease
    releases: ..1.7
    names: ["{$release}-prometheus-operator-crds"]
  - object: HelmRelease
    when: addons.monitoringAgents.enabled
    names: ["{$release}-cozy-victoria-metrics-operator"]
  - object: Ingress
    when: addons.ingressNginx.exposeMethod == Proxied
    hosts: ["addons.ingressNginx.hosts[]"]
  - object: KamajiControlPlane
    constraints:
      - {fields: [controlPlane.replicas], minimum: 0}
  - object: KubevirtMachineTemplate
    releases: ..1.7
    unquoted: ["nodeGroups.*.gpus[].name"]
    storage-classes: [nodeGroups.*.storageClass]
  - object: KubevirtMachineTemplate
    when: not nodeGroups.*.storageClass
    releases: ..1.7
    storage-classes: [storageClass]
  - object: MachineHealthCheck
    when: nodeGroups.*.nodeStartupTimeout == ""
    releases: ..1.7
    required: [nodeGroups.*.nodeStartupTimeout]
  - object: MachineHealthCheck
    when: not nodeGroups.*.nodeStartupTimeout
    releases: ..1.7
    required: [nodeHealthCheck.nodeStartupTimeout]
  - object: WorkloadMonitor
    releases: ..1.7
    constraints:
      - {fields: [nodeGroups.*.minReplicas], minimum: 0}
  - object: Pod
    releases: ..1.7
    constraints:
      - fields: [images.kubectl, images.talosCsrSigner, images.waitForKubeconfig]
        pattern: {regex: '^([^ ](.*[^ ])?)?$', expected: the image with no space around it}

changes:
  read-when:
    nodeGroups.*.instanceType: not nodeGroups.*.resources.cpu or not nodeGroups.*.resources.memory
    oidc.customConfig: oidc.mode == CustomConfig
  inherits:
    substrate: kubevirt
    nodeGroups.*.storageClass: .storageClass
    nodeGroups.*.kubelet.evictionHardMemory: 7%
    nodeGroups.*.kubelet.evictionSoftMemory: 10%
  restarts:
    - version
    - controlPlane.apiServer.resources
    - controlPlane.apiServer.extraArgs
    - controlPlane.apiServer.extraVolumes
    - controlPlane.apiServer.extraVolumeMounts
    - controlPlane.apiServer.admissionControllers
    - controlPlane.controllerManager.resources
    - controlPlane.scheduler.resources
    - controlPlane.konnectivity.server.resources
    - controlPlane.kubelet
    - oidc.customConfig.secretRef
    - images.talosCsrSigner
    - images.waitForKubeconfig
  effects:
    - {field: substrate, refused: "this is fixed at creation; restore the old value, or create another application", rule: substrate.fixed}
    - {field: oidc.mode, flips: oidc.mode == None, restarts: the control plane}
    - {field: talos.installerRepository, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - {field: nodeGroups.*.kubelet, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - field: addons.gatewayAPI.enabled
      change: disabled
      destroys: every Gateway and route in the cluster, with their definitions
    - field: addons.monitoringAgents.enabled
      change: disabled
      risks: the cluster's VerticalPodAutoscalers, with their definition

footprint:
  undecidable: {when: substrate == proxmox, value: the size of its Proxmox controllers is not known}
  not-counted:
    - the add-ons, and the volumes and load balancers that the cluster's workloads ask for
    - pools that are KubernetesNodes
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  parts:
    - name: control plane
      count: .controlPlane.replicas
      containers:
        - {preset: .controlPlane.apiServer.resourcesPreset, resources: .controlPlane.apiServer.resources}
        - {preset: .controlPlane.controllerManager.resourcesPreset, resources: .controlPlane.controllerManager.resources}
        - {preset: .controlPlane.scheduler.resourcesPreset, resources: .controlPlane.scheduler.resources}
        - {preset: .controlPlane.konnectivity.server.resourcesPreset, resources: .controlPlane.konnectivity.server.resources}
        - {limits: {cpu: 200m, memory: 128Mi}, requests: {cpu: 10m, memory: 32Mi}}
    - name: autoscaler
      containers: [{limits: {cpu: 512m, memory: 512Mi}, requests: {cpu: 125m, memory: 128Mi}}]
    - name: cloud controller
      containers: [{limits: {cpu: 512m, memory: 512Mi}, requests: {cpu: 125m, memory: 128Mi}}]
    - name: CSI controller
      # Seven containers of that same size.
      containers: [{limits: {cpu: 3584m, memory: 3584Mi}, requests: {cpu: 875m, memory: 896Mi}}]
    - name: workers
      versions: "..1.7"
      for-each: nodeGroups.*
      count: .nodeGroups.*.minReplicas
      max-count: .nodeGroups.*.maxReplicas
      machine:
        instance-type: .nodeGroups.*.instanceType
        cpu: .nodeGroups.*.resources.cpu
        memory: .nodeGroups.*.resources.memory
      volumes:
        - size: [.nodeGroups.*.diskSize, 20Gi]
          class: [.nodeGroups.*.storageClass, .storageClass]
    - name: workers md0
      versions: "..1.7"
      when: not nodeGroups
      count: 0
      max-count: 10
      machine: {instance-type: u1.medium}
      volumes: [{size: 20Gi, class: .storageClass}]
