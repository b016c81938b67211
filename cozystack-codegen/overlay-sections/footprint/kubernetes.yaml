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
