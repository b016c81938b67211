- rule: value.bound
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.duplicate
  flags:
    spec.volume.zones.a-b.pools.c: {topology: MultiZone, volume: {zones: {a-b: {pools: {c: {diskType: s}}}, a: {pools: {b-c: {diskType: s}}}}}}
  passes:
    - {topology: MultiZone, volume: {zones: {a-b: {pools: {shop: {diskType: s}}}, a: {pools: {b-c: {diskType: s}}}}}}
- rule: value.host
  flags:
    spec.host: {host: S3.example.com}
  passes:
    - {host: app.example.com}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, filer: {grpcHost: f.b}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, filer: {grpcHost: f.b}}
- rule: value.node-selector
  flags:
    spec.volume.zones.z.nodeSelector: {topology: MultiZone, replicationFactor: 1, volume: {zones: {z: {nodeSelector: a=b}}}}
  passes:
    - {topology: MultiZone, replicationFactor: 1, volume: {zones: {z: {nodeSelector: 'disk: ssd'}}}}
- rule: value.null
  flags:
    spec.db.replicas: {db: {replicas: null}}
  passes:
    - {db: {replicas: 2}}
- rule: value.object-name
  flags:
    spec.volume.pools.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa: {volume: {pools: {aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa: {diskType: s}}}}
  passes:
    - {volume: {pools: {shop: {diskType: s}}}}
- rule: value.resources
  flags:
    spec.s3.resources.cpu: {s3: {resources: {cpu: '-1'}}}
  passes:
    - {s3: {resources: {cpu: 1}}}
- rule: value.storage-class
  flags:
    spec.db.storageClass: {db: {storageClass: Fast_SSD}}
  passes:
    - {db: {storageClass: fast-ssd}}
- rule: value.type
  flags:
    metadata.name: {$metadata: {name: 'true'}}
  passes:
    - {$metadata: {name: app}}
- rule: value.label
  flags:
    spec.volume.zones.-a: {topology: MultiZone, replicationFactor: 1, volume: {zones: {"-a": {}}}}
  passes:
    - {topology: MultiZone, replicationFactor: 1, volume: {zones: {a: {}}}}
