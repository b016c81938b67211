changes:
  read-when:
    replicationFactor: topology != Client
    db: topology != Client
    master: topology != Client
    s3: topology != Client
    volume: topology != Client
    filer.resources: topology != Client
    filer.grpcHost: topology == Client
    filer.grpcPort: topology == Client
    volume.size: topology == Simple
    volume.storageClass: topology == Simple
    volume.pools: topology == Simple
    volume.zones: topology == MultiZone
    lifecycle: topology != Client
  inherits:
    volume.pools.*.size: .volume.size
    volume.pools.*.storageClass: .volume.storageClass
    volume.pools.*.resourcesPreset: .volume.resourcesPreset
    volume.zones.*.size: .volume.size
    volume.zones.*.storageClass: .volume.storageClass
    volume.zones.*.pools.*.size: [.volume.zones.*.size, .volume.size]
    volume.zones.*.pools.*.storageClass: [.volume.zones.*.storageClass, .volume.storageClass]
    volume.zones.*.pools.*.resourcesPreset: .volume.resourcesPreset
  volumes: [db.size, volume.size, volume.pools.*.size, volume.zones.*.size, volume.zones.*.pools.*.size]
  restarts:
    - host
    - replicationFactor
    - db.resources
    - master.replicas
    - master.resources
    - master.volumeSizeLimitMB
    - filer.resources
    - filer.grpcHost
    - filer.grpcPort
    - s3.resources
    - volume.resources
    - volume.diskType
    - volume.pools.*.resources
    - volume.pools.*.diskType
    - volume.zones.*.dataCenter
    - volume.zones.*.nodeSelector
    - volume.zones.*.pools.*.resources
    - volume.zones.*.pools.*.diskType
  effects:
    - {field: topology, refused: "this is fixed at creation; restore the old value, or create another application", rule: seaweedfs.topology-fixed}
    - {field: lifecycle.enabled, change: enabled, risks: the objects that have already expired}
    - {field: lifecycle.storageClass, before: lifecycle.enabled, after: lifecycle.enabled, refused: "existing volumes cannot change their storage class; restore the old value"}
