values:
  - object: RedisFailover
    when: size
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
  - object: Service
    when: external
    names: ["{$release}-external-lb"]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Pod
    resources: [resources]
