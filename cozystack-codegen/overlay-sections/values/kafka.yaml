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
