values:
  - object: Ingress
    when: &hosted topology != Client
    hosts: [host, filer.grpcHost]
    unquoted: [host, filer.grpcHost]
  - object: Service
    when: topology != Client and filer.grpcHost
    names: ["{$release}-filer-external"]
  - object: Cluster
    when: *hosted
    required: [db.replicas, db.size]
    unquoted: [db.size, db.storageClass]
    storage-classes: [db.storageClass]
    constraints:
      - {fields: [db.replicas], minimum: 1}
  - object: WorkloadMonitor
    when: *hosted
    required: [master.replicas, filer.replicas, s3.replicas]
    constraints:
      - {fields: [master.replicas, filer.replicas, s3.replicas], minimum: 0}
  - object: Deployment
    when: *hosted
    resources: [s3.resources]
  - object: StatefulSet
    when: *hosted
    resources: [master.resources, filer.resources, volume.resources]
  - object: StatefulSet
    when: topology == Simple
    names: ["seaweedfs-volume-{volume.pools.*}"]
    required: [volume.replicas, volume.size]
    resources: [volume.pools.*.resources]
    unquoted: [volume.pools.*, volume.storageClass, volume.pools.*.storageClass]
    storage-classes: [volume.storageClass, volume.pools.*.storageClass]
    constraints:
      - {fields: [volume.replicas, volume.pools.*.replicas], minimum: 0}
      - {fields: [volume.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == Simple and volume.pools.*.size
    constraints:
      - {fields: [volume.pools.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: &zoned topology == MultiZone
    names:
      - "seaweedfs-volume-{volume.zones.*}"
      - "seaweedfs-volume-{volume.zones.*}-{volume.zones.*.pools.*}"
    node-selectors: [volume.zones.*.nodeSelector]
    resources: [volume.zones.*.pools.*.resources]
    unquoted: [volume.zones.*, volume.zones.*.storageClass, volume.zones.*.pools.*.storageClass]
    storage-classes: [volume.zones.*.storageClass, volume.zones.*.pools.*.storageClass]
    constraints:
      - {fields: [volume.zones.*.replicas, volume.zones.*.pools.*.replicas], minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and volume.zones.*.size
    constraints:
      - {fields: [volume.zones.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and volume.zones.*.pools.*.size
    constraints:
      - {fields: [volume.zones.*.pools.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.nodeSelector
    labels: [volume.zones.*]
  # A zone inherits from `volume` what it does not set.
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.size
    required: [volume.size]
    constraints:
      - {fields: [volume.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.storageClass
    unquoted: [volume.storageClass]
    storage-classes: [volume.storageClass]
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.replicas > -1
    required: [volume.replicas]
    constraints:
      - {fields: [volume.replicas], minimum: 0}
  - object: BucketClass
    when: *hosted
    unquoted: [volume.pools.*.diskType]
  - object: BucketClass
    when: *zoned
    unquoted: [volume.zones.*.pools.*.diskType]
  - object: ServiceAccount
    labels: [$name]
    unquoted: [$name]
  - object: StatefulSet
    when: *hosted
    # It names a volume `data-<namespace>`.
    constraints:
      - {fields: [$namespace], max-length: 58}
  - object: Pod
    when: *hosted
    resources: [db.resources]
