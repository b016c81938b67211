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
