values:
  - object: OpenSearchCluster
    required: [replicas, size]
    unquoted: [size, storageClass]
    storage-classes: [storageClass]
  - object: OpenSearchCluster
    releases: ..1.7
    unquoted: [images.opensearch]
  - object: Secret
    names: ["{$release}-user-{users.*}"]
  - object: Service
    when: external and dashboards.enabled
    names: ["{$release}-dashboards-external"]
  - object: WorkloadMonitor
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Pod
    resources: [resources]
  - object: Pod
    when: dashboards.enabled
    resources: [dashboards.resources]
