values:
  - object: StatefulSet
    names: [$release]
    required: [size]
    resources: [resources]
    unquoted: [storageClass]
    storage-classes: [storageClass]
    constraints:
      - {fields: [size], exclusive-minimum: 0}
  - object: Job
    releases: ..1.7.2
    names: ["{$release}-qdrant-cleanup"]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
