kind: ComputePlane
doc: A cluster for untrusted code, which the platform manages and the tenant cannot log in to. It is always named `computeplane`, and needs the etcd module.
deleting: the cluster, with its workloads and their volumes
module: {name: computeplane, switch: computeplane}
needs-modules: [etcd]
child-releases: [-cluster]
runs-workers: true
fields:
  nodeGroups:
    doc: Groups of workers, by names of up to 15 characters; one needs the role `ingress-nginx`. With no entry the platform makes a group `md0`, which goes away when the first entry is added.
    type: NodeGroup
    risks: removed
    loses: the group's workers and whatever is stored on their disks
  nodeGroups.*.diskSize:
    doc: How large a worker's disk is. Respelling the same amount counts as a change.
    rolls: true
  nodeGroups.*.gpus:
    doc: The GPUs that every worker gets, one entry a device.
    type: Gpu
    rolls: true
  nodeGroups.*.instanceType:
    doc: The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
    rolls: true
  nodeGroups.*.kubelet:
    doc: Reservations and eviction thresholds of the workers.
    type: Kubelet
    rolls: true
  nodeGroups.*.maxReplicas: The autoscaler adds no workers beyond this. The group with the ingress role needs at least 1.
  nodeGroups.*.minReplicas: The autoscaler keeps at least this many workers. At 0, none starts until a pod needs one.
  nodeGroups.*.resources:
    doc: 'Sizes a worker directly, in place of an instance type. Give both members, and count the CPU in whole cores: even `2000m` fails.'
    type: Resources
    rolls: true
  nodeGroups.*.roles:
    doc: Each entry becomes a node role label.
    rolls: true
  nodeGroups.*.storageClass:
    doc: The storage class that provides this group's disks.
    rolls: true
retired:
  - path: nodeGroups.*.logSerialConsole
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.maxNodeProvisionTime
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.maxUnhealthy
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.nodeStartupTimeout
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.podCpuLimit
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.podCpuRequest
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.readyFalseTimeout
    advice: the chart reads it all the same, and a later release may not
  - path: nodeGroups.*.readyUnknownTimeout
    advice: the chart reads it all the same, and a later release may not

chart:
  renders-in: tenant

values:
  - object: KubevirtMachineTemplate
    unquoted: ["nodeGroups.*.gpus[].name"]
    storage-classes: [nodeGroups.*.storageClass]
  - object: WorkloadMonitor
    constraints:
      - {fields: [nodeGroups.*.minReplicas], minimum: 0}

changes:
  read-when:
    nodeGroups.*.instanceType: not nodeGroups.*.resources.cpu or not nodeGroups.*.resources.memory

footprint:
  not-counted:
    - the add-ons, and the volumes and load balancers that the cluster's workloads ask for
    - KubeVirt's overhead, dedicated CPUs and memory overcommit
  # A Kubernetes with the chart's defaults.
  parts:
    - name: control plane
      count: 2
      containers:
        - {preset: c1.medium}
        - {preset: t1.micro}
        - {preset: t1.micro}
        - {preset: t1.micro}
        - {limits: {cpu: 200m, memory: 128Mi}, requests: {cpu: 10m, memory: 32Mi}}
    - name: autoscaler
      containers: [{limits: {cpu: 512m, memory: 512Mi}, requests: {cpu: 125m, memory: 128Mi}}]
    - name: cloud controller
      containers: [{limits: {cpu: 512m, memory: 512Mi}, requests: {cpu: 125m, memory: 128Mi}}]
    - name: CSI controller
      # Seven containers of that same size.
      containers: [{limits: {cpu: 3584m, memory: 3584Mi}, requests: {cpu: 875m, memory: 896Mi}}]
    - name: workers
      for-each: nodeGroups.*
      count: .nodeGroups.*.minReplicas
      max-count: .nodeGroups.*.maxReplicas
      machine:
        instance-type: .nodeGroups.*.instanceType
        cpu: .nodeGroups.*.resources.cpu
        memory: .nodeGroups.*.resources.memory
      volumes:
        - size: [.nodeGroups.*.diskSize, 20Gi]
          class: [.nodeGroups.*.storageClass, replicated]
    - name: workers md0
      when: not nodeGroups
      count: 0
      max-count: 10
      machine: {instance-type: u1.medium}
      volumes: [{size: 20Gi, class: replicated}]
