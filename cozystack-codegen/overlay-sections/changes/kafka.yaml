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
