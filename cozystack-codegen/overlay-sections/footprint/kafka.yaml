footprint:
  parts:
    - name: brokers
      count: .kafka.replicas
      containers: [{preset: .kafka.resourcesPreset, resources: .kafka.resources}]
      volumes: [{size: .kafka.size, class: .kafka.storageClass}]
    - name: controllers
      versions: "1.7.."
      count: {when: kafka.replicas > 1, value: 3}
      containers: [{preset: .kafka.resourcesPreset, resources: .kafka.resources}]
      volumes: [{size: .kafka.controllerStorageSize, class: .kafka.storageClass}]
    - name: ZooKeeper nodes
      versions: "..1.7"
      count: .zookeeper.replicas
      containers: [{preset: .zookeeper.resourcesPreset, resources: .zookeeper.resources}]
      # The chart ignores `zookeeper.storageClass`.
      volumes: [{size: .zookeeper.size, class: .kafka.storageClass}]
    - name: entity operator
      containers:
        - {limits: {memory: 512Mi}, requests: {cpu: 100m, memory: 256Mi}}
        - {limits: {memory: 512Mi}, requests: {cpu: 100m, memory: 256Mi}}
    - {name: bootstrap address, when: external, load-balancer: true}
    - {name: broker addresses, when: external, count: .kafka.replicas, load-balancer: true}
