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
