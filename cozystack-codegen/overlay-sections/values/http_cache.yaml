values:
  - object: WorkloadMonitor
    # The chart reads a top-level `replicas`, which neither its schema nor its defaults have.
    required: [replicas]
    constraints:
      - {fields: [replicas, haproxy.replicas, nginx.replicas], minimum: 0}
  - object: PodDisruptionBudget
    labels: ["{$release}-nginx-cache"]
  - object: Deployment
    resources: [haproxy.resources]
  - object: Deployment
    when: nginx.replicas > 0
    resources: [nginx.resources]
  - object: PersistentVolumeClaim
    when: nginx.replicas > 0
    required: [size]
    unquoted: [storageClass]
    storage-classes: [storageClass]
    constraints:
      - {fields: [size], exclusive-minimum: 0}
  - object: Service
    when: nginx.replicas > 0
    names: ["{$release}-nginx-cache-0"]
  - object: Service
    when: nginx.replicas > 10
    names: ["{$release}-nginx-cache-10"]
