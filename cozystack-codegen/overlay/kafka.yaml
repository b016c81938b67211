kind: Kafka
doc: An Apache Kafka cluster and its topics. Its listeners ask for no login.
deleting: its volumes, with every topic's messages (1.7 leaves the volumes behind)
fields:
  external: Gives the cluster and each broker a load balancer that outside clients can reach.
  version:
    doc: The version that the brokers run. Lowering it leaves the cluster stuck.
    risks: shrunk
    loses: access to every topic's messages
  tls: Encryption for outside clients.
  tls.enabled: Encrypts the external listener, so it matters only with `external`. Unset, it follows `external`.
  topics:
    doc: The topics to keep. Renaming one drops it and makes an empty one.
    type: Topic
    destroys: removed
    loses: the topic and its messages
  topics[].config: Kafka's topic settings, such as `retention.ms`. Before 1.6.4 it must be present, even if empty.
  topics[].name: What clients call the topic. Two names that differ only in `_` and `-` collide.
  topics[].partitions: How many partitions it has. At 0 the brokers decide.
  topics[].replicas: How many brokers hold each partition. At 0 the brokers decide.
  kafka:
    doc: The brokers.
    type: Brokers
  kafka.replicas: How many brokers run.
  kafka.resources:
    doc: CPU and memory of each broker. What is left out comes from the preset.
    type: Resources
  kafka.resourcesPreset:
    doc: A named size for each broker.
    type: ResourcesPreset
  kafka.size:
    doc: How large each broker's volume is.
    risks: shrunk
    loses: messages on the brokers' volumes
  kafka.storageClass: The storage class that provides the volumes, ZooKeeper's included. Empty leaves the choice to the platform.
  kafka.controllerStorageSize:
    doc: How large each controller's metadata volume is.
    risks: shrunk
    loses: the cluster's metadata
  zookeeper:
    doc: The ZooKeeper ensemble that holds the cluster's metadata.
    type: ZooKeeper
  zookeeper.replicas: How many members run. Choose an odd number.
  zookeeper.resources:
    doc: CPU and memory of each member. What is left out comes from the preset.
    type: Resources
  zookeeper.resourcesPreset:
    doc: A named size for each member.
    type: ResourcesPreset
  zookeeper.size:
    doc: How large each member's volume is.
    risks: shrunk
    loses: the cluster's metadata
  zookeeper.storageClass: 'Stored and never used: ZooKeeper gets the brokers'' class.'
retired:
  - path: zookeeper
    advice: KRaft replaces it; size its volume with `kafka.controllerStorageSize`
    consequence: KRaft replaces ZooKeeper, and `kafka.controllerStorageSize` sizes its volume
patches:
  - {field: topics, versions: '1.6.4..1.7', from: '1.7'}

chart:
  renders-in: tenant
  required:
    - paths: [tls, kafka, zookeeper]
  resource-blocks:
    - paths: [kafka.resources]
    - paths: [zookeeper.resources]
      releases: "..1.7"
  interpolated:
    - paths: [kafka.storageClass]
      at: [plain]
    - paths: ["topics[].name"]
      at: [quoted]
  memory:
    - paths: [kafka]
      needs-more-than: 512Mi
    - paths: [zookeeper]
      needs-more-than: 512Mi
      releases: "..1.7"
  quorums:
    - paths: [zookeeper.replicas]
      releases: "..1.7"

values:
  - object: Kafka
    when: kafka.size
    unquoted: [kafka.size]
  - object: Kafka
    unquoted: [kafka.storageClass]
    storage-classes: [kafka.storageClass]
  - object: Kafka
    releases: ..1.7
    constraints:
      - {fields: [kafka.replicas, zookeeper.replicas], minimum: 1}
  - object: Kafka
    when: zookeeper.size
    releases: ..1.7
    unquoted: [zookeeper.size]
  - object: WorkloadMonitor
    releases: 1.7..
    constraints:
      - {fields: [kafka.replicas], minimum: 0}
  - object: KafkaTopic
    names: ["{$release}-{topics[].name|kebabcase}"]
    constraints:
      # The chart leaves out a 0.
      - {fields: ["topics[].partitions"], minimum: 0}
      - {fields: ["topics[].replicas"], minimum: 0, maximum: 32767}
  - object: Job
    releases: 1.7..1.7.2
    # The changelog of v1.7.2 gives the length that failed, and not the Job's name.
    constraints:
      - {fields: [$name], max-length: 41}
  - object: Pod
    resources: [kafka.resources]
  - object: Pod
    releases: ..1.7
    resources: [zookeeper.resources]

changes:
  ignored: [zookeeper.storageClass]
  read-when:
    tls.enabled: external
  inherits:
    tls.enabled: .external
  volumes: [kafka.size, kafka.controllerStorageSize, zookeeper.size]
  restarts: [kafka.resources, zookeeper.resources, version, tls.enabled]
  effects:
    - {field: external, flips: external, restarts: "the brokers, to change their listeners"}
    - {field: kafka.replicas, flips: kafka.replicas > 1, restarts: "the brokers, to change their replication factor"}
    - {field: kafka.replicas, flips: kafka.replicas > 2, restarts: "the brokers, to change their replication factor"}
    - field: kafka.replicas
      change: shrunk
      refused: the operator does not remove a broker that holds partitions; move them off it first, and then allow this change
    - {field: version, change: shrunk, refused: "a lower version leaves the cluster stuck; keep it"}
    - {field: topics, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - field: topics[].partitions
      change: shrunk
      after: topics[].partitions
      refused: a topic cannot lose partitions; keep the count, or create another topic
    - field: topics[].replicas
      before: topics[].replicas
      after: topics[].replicas
      refused: the operator does not change a topic's replication factor; keep it, or create another topic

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
