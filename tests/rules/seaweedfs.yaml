- rule: api.memory-floor
  flags:
    spec.db.resources.memory: {db: {resources: {memory: 512}}}
  passes:
    - {db: {resources: {memory: 2Gi}}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.topology: {topology: null}
  passes:
    - {topology: Simple}
- rule: common.resources-flat
  flags:
    spec.master.resources.limits: {master: {resources: {limits: {cpu: 1}}}}
  passes:
    - {master: {resources: {cpu: 1}}}
- rule: common.yaml-unsafe
  flags:
    spec.host: {host: "a\"b"}
    spec.volume.pools.hot.storageClass: {volume: {pools: {hot: {diskType: ssd, storageClass: "*a"}}}}
    spec.volume.pools.null: {volume: {pools: {"null": {diskType: ssd}}}}
    spec.volume.zones.a.storageClass: {topology: MultiZone, volume: {zones: {a: {storageClass: "a:"}, b: {}}}}
    spec.volume.zones.a.nodeSelector: {topology: MultiZone, volume: {zones: {a: {nodeSelector: "[a"}, b: {}}}}
    spec.db.storageClass: {db: {storageClass: "*a"}}
  passes:
    - {db: {storageClass: local}}
    - {topology: MultiZone, volume: {zones: {a: {nodeSelector: "{{ $volumeName }}-disk: ssd"}, b: {}}}}
- rule: common.yaml-unsafe
  flags:
    spec.volume.zones.a.nodeSelector: {topology: MultiZone, volume: {zones: {a: {nodeSelector: "a: b: c"}}}}
- rule: replicas.even-quorum
  flags:
    spec.master.replicas: {master: {replicas: 2}}
  passes:
    - {master: {replicas: 3}}
- rule: seaweedfs.client-grpc-host
  flags:
    spec.filer.grpcHost: {topology: Client}
  passes:
    - {topology: Client, filer: {grpcHost: filer.example.org}}
    - {topology: MultiZone, volume: {zones: {a: {pools: {hot: {diskType: ssd}}}, b: {}}}}
- rule: seaweedfs.client-ignores
  flags:
    spec.cosi.orphanIdentities: {topology: Client, filer: {grpcHost: filer.example.org}, cosi: {orphanIdentities: report}}
  passes:
    - {topology: Simple, filer: {grpcHost: filer.example.org}, cosi: {orphanIdentities: report}}
- rule: seaweedfs.disk-type
  flags:
    spec.volume.diskType: {volume: {diskType: SSD}}
  passes:
    - {volume: {diskType: ssd}}
- rule: seaweedfs.filer-whitelist
  flags:
    spec.filer.whitelist: {filer: {grpcHost: filer.example.org}}
  passes:
    - {filer: {grpcHost: filer.example.org, whitelist: ["192.0.2.0/24"]}}
- rule: seaweedfs.host-required
  flags:
    spec.host: {$facts: true}
  passes:
    - {$facts: true, host: s3.example.com}
- rule: seaweedfs.inner-volume-group-length
  flags:
    spec.volume.zones.aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeefffff: {topology: MultiZone, volume: {zones: {aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeefffff: {}}}}
  passes:
    - {topology: MultiZone, volume: {zones: {a: {}, b: {}}}}
- rule: seaweedfs.pool-disk-type
  flags:
    spec.volume.pools.hot.diskType: {volume: {pools: {hot: {diskType: ""}}}}
  passes:
    - {volume: {pools: {hot: {diskType: ssd}}}}
- rule: seaweedfs.pool-disk-type-across-zones
  flags:
    spec.volume.zones.b.pools.hot.diskType: {topology: MultiZone, volume: {zones: {a: {pools: {hot: {diskType: ssd}}}, b: {pools: {hot: {diskType: nvme}}}}}}
  passes:
    - {topology: MultiZone, volume: {zones: {a: {pools: {hot: {diskType: ssd}}}, b: {pools: {hot: {diskType: ssd}}}}}}
- rule: seaweedfs.pool-disk-type-same
  flags:
    spec.volume.pools.hot.diskType: {volume: {diskType: ssd, pools: {hot: {diskType: ssd}}}}
  passes:
    - {volume: {diskType: ssd, pools: {hot: {diskType: nvme}}}}
- rule: seaweedfs.pool-name
  flags:
    spec.volume.pools.Hot: {volume: {pools: {Hot: {diskType: ssd}}}}
  passes:
    - {volume: {pools: {hot: {diskType: ssd}}}}
- rule: seaweedfs.pool-name-suffix
  flags:
    spec.volume.pools.hot-lock: {volume: {pools: {hot-lock: {diskType: ssd}}}}
  passes:
    - {volume: {pools: {hot: {diskType: ssd}}}}
- rule: seaweedfs.pool-resources
  flags:
    spec.volume.pools.hot.resources: {volume: {resources: {cpu: 2}, pools: {hot: {diskType: ssd}}}}
  passes:
    - {volume: {resources: {cpu: 2}, pools: {hot: {diskType: ssd, resources: {cpu: 2}}}}}
- rule: seaweedfs.pools-topology
  flags:
    spec.volume.pools: {topology: Client, volume: {pools: {hot: {diskType: ssd}}}}
  passes:
    - {topology: Simple, volume: {pools: {hot: {diskType: ssd}}}}
- rule: seaweedfs.replication-factor-min
  flags:
    spec.replicationFactor: {replicationFactor: 0}
  passes:
    - {replicationFactor: 1}
- rule: seaweedfs.replication-factor-servers
  flags:
    spec.replicationFactor: {replicationFactor: 3}
  passes:
    - {replicationFactor: 3, volume: {replicas: 3}}
- rule: seaweedfs.replication-factor-zones
  flags:
    spec.replicationFactor: {topology: MultiZone, volume: {zones: {a: {}}}}
  passes:
    - {topology: MultiZone, volume: {zones: {a: {}}}, replicationFactor: 1}
- rule: seaweedfs.topology-fixed
  flags:
    spec.topology: {topology: Client, $old: {}}
  passes:
    - {topology: Simple, $old: {}}
- rule: seaweedfs.zone-pool-collision
  flags:
    spec.volume.zones.a.pools.b: {topology: MultiZone, volume: {zones: {a: {pools: {b: {diskType: ssd}}}, a-b: {}}}}
  passes:
    - {topology: MultiZone, volume: {zones: {a: {pools: {b: {diskType: ssd}}}, a-c: {}}}}
- rule: seaweedfs.zones-ignored
  flags:
    spec.volume.zones: {volume: {zones: {a: {}}}}
  passes:
    - {volume: {zones: {a: {}}}, topology: MultiZone, replicationFactor: 1}
- rule: seaweedfs.zones-required
  flags:
    spec.volume.zones: {topology: MultiZone}
  passes:
    - {topology: MultiZone, volume: {zones: {a: {}, b: {}}}}
- rule: tenant.missing-module
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-root}, $beside: [[Tenant, root, {$metadata: {namespace: tenant-root}}]]}
  passes:
    - {$metadata: {namespace: tenant-root}, $beside: [[Tenant, root, {gateway: true, $metadata: {namespace: tenant-root}}]]}
- rule: trap.null
  flags:
    spec.volume.zones.a-b: {topology: MultiZone, volume: {zones: {a: {pools: {b: {diskType: ssd}}}, c: {}, a-b: null}}}
- rule: trap.yaml-altered
  flags:
    spec.host: {host: "\"a\""}
- rule: whitelist.entry
  flags:
    spec.filer.whitelist[0]: {filer: {whitelist: [office]}}
  passes:
    - {filer: {whitelist: ["192.0.2.1"]}}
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
