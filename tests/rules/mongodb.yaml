- rule: api.memory-floor
  flags:
    spec.resources.memory: {resources: {memory: 512}}
  passes:
    - {resources: {memory: 2Gi}}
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
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: t1.small}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: mongodb.backup-credentials
  flags:
    spec.backup.s3SecretKey: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b}}
    - {users: {app: {}}, databases: {carts: {roles: {readonly: [app]}}}}
- rule: mongodb.bootstrap-backup-name
  flags:
    spec.bootstrap.backupName: {bootstrap: {enabled: true}}
  passes:
    - {bootstrap: {enabled: true, backupName: nightly}, backup: {s3AccessKey: a, s3SecretKey: b}}
- rule: mongodb.bootstrap-location
  flags:
    spec.backup.endpointURL: {bootstrap: {enabled: true}, backup: {endpointURL: ""}}
  passes:
    - {bootstrap: {enabled: true, backupName: nightly}, backup: {endpointURL: "https://s3.example.org", s3AccessKey: a, s3SecretKey: b}}
- rule: mongodb.database-roles
  flags:
    spec.databases.carts.roles: {users: {app: {}}, databases: {carts: {}}}
  passes:
    - {users: {app: {}}, databases: {carts: {roles: {admin: [app]}}}}
- rule: mongodb.databases-without-users
  flags:
    spec.databases: {databases: {carts: {}}}
  passes:
    - {users: {app: {}}, databases: {carts: {roles: {admin: [app]}}}}
- rule: mongodb.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccdddddddddd}}
  passes:
    - {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddddddddd}}
- rule: mongodb.no-router
  flags:
    spec.shardingConfig.mongos: {sharding: true, shardingConfig: {mongos: 0}}
  passes:
    - {sharding: true, shardingConfig: {mongos: 1}}
- rule: mongodb.no-shards
  flags:
    spec.shardingConfig.shards: {sharding: true, shardingConfig: {shards: []}, $allow: [value.null]}
  passes:
    - {sharding: true, shardingConfig: {shards: [{name: rs0, replicas: 3, size: 10Gi}]}}
- rule: mongodb.replica-set-size
  flags:
    spec.replicas: {replicas: 4}
    spec.shardingConfig.configServers: {sharding: true, shardingConfig: {configServers: 1}}
  passes:
    - {replicas: 2}
    - {sharding: true, shardingConfig: {configServers: 1}, replicas: 1}
- rule: mongodb.retention
  flags:
    spec.backup.retentionPolicy: {backup: {enabled: true, retentionPolicy: "4w"}}
  passes:
    - {backup: {enabled: true, retentionPolicy: 28d, s3AccessKey: a, s3SecretKey: b}}
- rule: mongodb.schedule
  flags:
    spec.backup.schedule: {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b, schedule: "0 0 2 * * *"}}
  passes:
    - {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b, schedule: "0 2 * * *"}}
- rule: mongodb.shard-name
  flags:
    spec.shardingConfig.shards[0].name: {sharding: true, shardingConfig: {shards: [{name: cfg, replicas: 3, size: 1Gi}]}}
  passes:
    - {sharding: true, shardingConfig: {shards: [{name: rs1, replicas: 3, size: 1Gi}]}}
- rule: mongodb.sharding-ignored
  flags:
    spec.size: {sharding: true, size: 50Gi}
    spec.shardingConfig.mongos: {shardingConfig: {mongos: 5}}
  passes:
    - {sharding: false, size: 50Gi}
- rule: mongodb.system-bucket-needs-backup
  flags:
    spec.backup.useSystemBucket: {backup: {useSystemBucket: true}}
  passes:
    - {backup: {useSystemBucket: true, enabled: true}}
- rule: mongodb.system-user
  flags:
    spec.users.backup: {users: {backup: {}}, databases: {carts: {roles: {readonly: [backup]}}}}
  passes:
    - {users: {backups: {}}, databases: {carts: {roles: {readonly: [backups]}}}}
- rule: mongodb.unsafe-replicas
  flags:
    spec.replicas: {replicas: 1}
  passes:
    - {replicas: 3}
- rule: mongodb.user-role
  flags:
    spec.users.App: {users: {App: {}}, databases: {carts: {roles: {admin: [app]}}}}
  passes:
    - {users: {app: {}}, databases: {carts: {roles: {admin: [app]}}}}
- rule: resources.too-little-memory
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
- rule: roles.undeclared-user
  flags:
    spec.databases.carts.roles.admin[1]: {users: {app: {}}, databases: {carts: {roles: {admin: [app, ghost]}}}}
  passes:
    - {users: {app: {}}, databases: {carts: {roles: {admin: [app, app]}}}}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.chart-fault
  releases: ["1.6.2"]
  flags:
    spec.bootstrap.enabled: {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: false, backupName: b}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 3}
- rule: value.object-name
  flags:
    spec.users.app_user: {users: {app_user: {}}, databases: {shop: {roles: {admin: [app_user]}}}}
  passes:
    - {users: {app-user: {}}, databases: {shop: {roles: {admin: [app-user]}}}}
- rule: value.pattern
  flags:
    spec.bootstrap.recoveryTime: {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b, recoveryTime: '2026-01-15T10:30:00Z'}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b, recoveryTime: '2026-01-15 10:30:00'}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.size: {size: '1.5'}
  passes:
    - {size: 10Gi}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
