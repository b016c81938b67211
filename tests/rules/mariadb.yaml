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
    - {resourcesPreset: t1.nano}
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
- rule: mariadb.backup-fields
  flags:
    spec.backup.s3Bucket: {backup: {enabled: true, s3Bucket: ""}}
  passes:
    - {backup: {enabled: true, s3Bucket: own}}
    - {databases: {shop: {roles: {}}}}
- rule: mariadb.backup-placeholder
  flags:
    spec.backup.s3SecretKey: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: true, s3Bucket: own, s3AccessKey: a, s3SecretKey: b, resticPassword: c}}
- rule: mariadb.database-name-length
  flags:
    spec.databases.aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffggggg: {databases: {aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffggggg: {roles: {}}}}
  passes:
    - {databases: {aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffgggg: {roles: {}}}}
- rule: mariadb.database-roles
  flags:
    spec.databases.shop.roles: {databases: {shop: {}}}
  passes:
    - {databases: {shop: {roles: {}}}}
- rule: mariadb.name-collision
  flags:
    spec.databases.a_b: {databases: {a-b: {roles: {}}, a_b: {roles: {}}}}
  passes:
    - {databases: {a-b: {roles: {}}, a_c: {roles: {}}}}
    - {databases: {a-b: {roles: {}}, a_b: {roles: {}}}, $old: {}}
- rule: mariadb.name-format
  flags:
    spec.users.App: {users: {App: {maxUserConnections: 1}}}
  passes:
    - {users: {app_1: {maxUserConnections: 1}}}
- rule: mariadb.zero-size
  flags:
    spec.size: {size: "0"}
  passes:
    - {size: 1Gi}
- rule: roles.repeated-user
  flags:
    spec.databases.shop.roles.readonly[0]: {databases: {shop: {roles: {admin: [app], readonly: [app]}}}, $allow: [value.duplicate]}
  passes:
    - {databases: {shop: {roles: {admin: [app], readonly: [reader]}}}}
- rule: roles.undeclared-user
  releases: ["1.7.3"]
  flags:
    spec.databases.shop.roles.admin[0]: {databases: {shop: {roles: {admin: [app]}}}}
  passes:
    - {databases: {shop: {roles: {admin: [app]}}}, users: {app: {maxUserConnections: 1}}}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.cron
  flags:
    spec.backup.schedule: {backup: {enabled: true, schedule: 0 2 * * 7}}
  passes:
    - {backup: {enabled: true, schedule: 0 2 * * 0}}
- rule: value.duplicate
  flags:
    spec.databases.d.roles.admin[1]: {databases: {d: {roles: {admin: [u, u]}}}}
  passes:
    - {databases: {d: {roles: {admin: [u, other]}}}}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.object-name
  releases: ["1.6.6"]
  flags:
    spec.databases.Shop: {databases: {Shop: {roles: {}}}}
  passes:
    - {databases: {shop: {roles: {}}}}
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
- rule: value.data-key
  releases: ["1.6.6"]
  flags:
    spec.users.app user: {users: {app user: {password: s3cret, maxUserConnections: 1}}}
  passes:
    - {users: {app_user: {password: s3cret, maxUserConnections: 1}}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
