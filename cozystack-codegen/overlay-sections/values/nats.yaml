values:
  - object: StatefulSet
    names: [$release]
    resources: [resources]
  - object: StatefulSet
    when: jetstream.enabled
    storage-classes: [storageClass]
    constraints:
      - {fields: [jetstream.size], exclusive-minimum: 0}
  - object: Secret
    data-keys: [users.*]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
