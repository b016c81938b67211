values:
  - object: Ingress
    hosts: [host]
  - object: Service
    names: ["{$release}-jobservice"]
  - object: Deployment
    resources: [core.resources, registry.resources, jobservice.resources]
  - object: StatefulSet
    when: trivy.enabled
    names: ["{$release}-trivy"]
    resources: [trivy.resources]
    constraints:
      - {fields: [trivy.size], exclusive-minimum: 0}
  - object: PersistentVolumeClaim
    unquoted: [storageClass]
    storage-classes: [storageClass]
  - object: Cluster
    unquoted: [database.size]
    constraints:
      - {fields: [database.replicas], minimum: 1}
  - object: RedisFailover
    unquoted-amounts: [redis.size]
