- rule: api.memory-floor
  flags:
    spec.kafka.resources.memory: {kafka: {resources: {memory: 512}}}
  passes:
    - {kafka: {resources: {memory: 2Gi}}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.tls: {tls: null}
  passes:
    - {tls: {}}
- rule: common.resources-flat
  flags:
    spec.kafka.resources.limits: {kafka: {resources: {limits: {cpu: 1}}}}
  passes:
    - {kafka: {resources: {cpu: 1}}}
- rule: common.yaml-unsafe
  flags:
    spec.kafka.storageClass: {kafka: {storageClass: "*a"}}
  passes:
    - {kafka: {storageClass: local}}
- rule: kafka.tls
  flags:
    spec.tls.enabled: {tls: {enabled: true}}
  passes:
    - {tls: {enabled: true}, external: true}
- rule: kafka.topic-collision
  flags:
    spec.topics[1].name: {topics: [{name: a_b, partitions: 1, replicas: 1, config: {}}, {name: a-b, partitions: 1, replicas: 1, config: {}}], $allow: [value.duplicate]}
  passes:
    - {topics: [{name: a_b, partitions: 1, replicas: 1, config: {}}, {name: a-c, partitions: 1, replicas: 1, config: {}}]}
- rule: kafka.topic-in-sync
  flags:
    spec.topics[0].config["min.insync.replicas"]: {topics: [{name: a, partitions: 1, replicas: 2, config: {min.insync.replicas: 3}}]}
  passes:
    - {topics: [{name: a, partitions: 1, replicas: 2, config: {min.insync.replicas: 2}}]}
- rule: kafka.topic-name
  flags:
    spec.topics[0].name: {topics: [{name: "order events", partitions: 1, replicas: 1, config: {}}]}
  passes:
    - {topics: [{name: order.events, partitions: 1, replicas: 1, config: {}}]}
- rule: kafka.topic-replicas
  flags:
    spec.topics[0].replicas: {topics: [{name: a, partitions: 1, replicas: 4, config: {}}]}
  passes:
    - {topics: [{name: a, partitions: 1, replicas: 3, config: {}}]}
- rule: kafka.topic-zero
  flags:
    spec.topics[0].partitions: {topics: [{name: a, partitions: 0, replicas: 1, config: {}}]}
  passes:
    - {topics: [{name: a, partitions: 1, replicas: 1, config: {}}]}
- rule: kafka.zookeeper-storage-class
  flags:
    spec.zookeeper.storageClass: {zookeeper: {storageClass: local}}
  passes:
    - {zookeeper: {storageClass: local}, kafka: {storageClass: local}}
- rule: replicas.even-quorum
  releases: ["1.6.6"]
  flags:
    spec.zookeeper.replicas: {zookeeper: {replicas: 2}}
  passes:
    - {zookeeper: {replicas: 3}}
- rule: resources.too-little-memory
  flags:
    spec.kafka.resourcesPreset: {kafka: {resourcesPreset: t1.nano}}
  passes:
    - {kafka: {resourcesPreset: c1.medium}}
- rule: value.bound
  flags:
    spec.topics[0].partitions: {topics: [{name: t, partitions: -1, replicas: 1, config: {}}]}
  passes:
    - {topics: [{name: t, partitions: 1, replicas: 1, config: {}}]}
- rule: value.duplicate
  flags:
    spec.topics[1].name: {topics: [{name: a_b, partitions: 1, replicas: 1, config: {}}, {name: a-b, partitions: 1, replicas: 1, config: {}}]}
  passes:
    - {topics: [{name: a_b, partitions: 1, replicas: 1, config: {}}, {name: other, partitions: 1, replicas: 1, config: {}}]}
- rule: value.object-name
  flags:
    spec.topics[0].name: {topics: [{name: '', partitions: 1, replicas: 1, config: {}}]}
  passes:
    - {topics: [{name: t, partitions: 1, replicas: 1, config: {}}]}
- rule: value.storage-class
  flags:
    spec.kafka.storageClass: {kafka: {storageClass: Fast_SSD}}
  passes:
    - {kafka: {storageClass: fast-ssd}}
- rule: value.type
  flags:
    spec.kafka.size: {kafka: {size: '0'}}
  passes:
    - {kafka: {size: 10Gi}}
- rule: value.resources
  flags:
    spec.kafka.resources.cpus: {kafka: {resources: {cpus: 2}}}
  passes:
    - {kafka: {resources: {cpu: 2}}}
