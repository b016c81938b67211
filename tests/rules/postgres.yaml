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
    - {resourcesPreset: t1.micro}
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
- rule: postgres.autoscaling-address
  flags:
    spec.autoscaling.serverAddress: {autoscaling: {enabled: true, serverAddress: "http://vmselect.tenant-ac.svc:8481"}}
  passes:
    - {autoscaling: {enabled: true, serverAddress: "http://vmselect.tenant-acme.svc:8481"}}
    - {autoscaling: {enabled: true, serverAddress: "http://vmselect.tenant-root.svc:8481/select"}}
- rule: postgres.autoscaling-bounds
  flags:
    spec.autoscaling.maxReplicas: {autoscaling: {enabled: true}, quorum: {maxSyncReplicas: 6}}
  passes:
    - {autoscaling: {enabled: true, maxReplicas: 7}, quorum: {maxSyncReplicas: 6}}
- rule: postgres.autoscaling-keda
  flags:
    spec.autoscaling.enabled: {autoscaling: {enabled: true}, $facts: true}
  passes:
    - {autoscaling: {enabled: true}}
- rule: postgres.backup-nowhere
  flags:
    spec.backup.enabled: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: true, useSystemBucket: true}}
- rule: postgres.backup-url
  flags:
    spec.backup.endpointURL: {bootstrap: {enabled: true, oldName: old}, backup: {s3AccessKey: a, s3SecretKey: b, endpointURL: s3.example.org}, databases: {orders: {}}}
  passes:
    - {bootstrap: {enabled: true, oldName: old}, backup: {s3AccessKey: a, s3SecretKey: b, endpointURL: "https://s3.example.org"}, databases: {orders: {}}}
- rule: postgres.blocked-parameter
  flags:
    spec.postgresql.parameters.Archive_Command: {postgresql: {parameters: {Archive_Command: ""}}}
  passes:
    - {postgresql: {parameters: {archive_timeout: "5min"}}}
- rule: postgres.bootstrap-credentials
  flags:
    spec.backup: {bootstrap: {enabled: true}, backup: {s3AccessKey: a}}
  passes:
    - {bootstrap: {enabled: true, oldName: old}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
- rule: postgres.bootstrap-system-bucket
  flags:
    spec.backup.useSystemBucket: {bootstrap: {enabled: true}, backup: {useSystemBucket: true}}
  passes:
    - {bootstrap: {enabled: true, oldName: old}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
    - {users: {app: {}}, databases: {orders: {roles: {admin: [app]}, extensions: [uuid-ossp]}}}
- rule: postgres.create-role-version
  flags:
    spec.users.app.createRole: {users: {app: {createRole: true}}, $old: {version: v15}}
  passes:
    - {users: {app: {createRole: true}}, $old: {version: v16}}
- rule: postgres.database-roles
  flags:
    spec.databases.orders.roles: {users: {app: {}}, databases: {orders: {}}}
  passes:
    - {users: {app: {}}, databases: {orders: {roles: {}}}}
    - {databases: {orders: {}}}
- rule: postgres.fixed-parameter
  flags:
    spec.postgresql.parameters.log_destination: {postgresql: {parameters: {log_destination: stderr}}}
    spec.postgresql.parameters.port: {postgresql: {parameters: {port: 5432}}}
  passes:
    - {postgresql: {parameters: {log_destination: csvlog}}}
    - {postgresql: {parameters: {max_connections: 200}}}
- rule: postgres.flavor-fixed
  flags:
    spec.flavor: {flavor: postgis, $old: {}}
  passes:
    - {flavor: postgis, $old: {flavor: postgis}}
- rule: postgres.name-format
  flags:
    spec.databases.orders.extensions[0]: {databases: {orders: {extensions: ["postgis CASCADE"]}}}
  passes:
    - {databases: {orders: {extensions: [postgis]}}}
- rule: postgres.new-server-name
  flags:
    spec.bootstrap.newServerName: {bootstrap: {enabled: true, serverName: a, newServerName: a}}
  passes:
    - {bootstrap: {enabled: true, oldName: old, serverName: a, newServerName: b}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
- rule: postgres.parameter-name
  flags:
    spec.postgresql.parameters.work_mem=: {postgresql: {parameters: {work_mem=: 4MB}}}
  passes:
    - {postgresql: {parameters: {pg_stat_statements.max: 100}}}
- rule: postgres.parameter-number
  flags:
    spec.postgresql.parameters.work_mem: {postgresql: {parameters: {work_mem: 1048576}}}
  passes:
    - {postgresql: {parameters: {work_mem: "1048576"}}}
- rule: postgres.parameter-value
  flags:
    spec.postgresql.parameters.wal_level: {postgresql: {parameters: {wal_level: minimal}}}
    spec.postgresql.parameters.shared_buffers: {postgresql: {parameters: {shared_buffers: 64Mi}}}
    spec.postgresql.parameters.wal_log_hints: {postgresql: {parameters: {wal_log_hints: "off"}}}
  passes:
    - {postgresql: {parameters: {wal_level: replica}}}
    - {postgresql: {parameters: {shared_buffers: "65536 kB"}}}
    - {postgresql: {parameters: {wal_log_hints: "off"}}, replicas: 1}
- rule: postgres.password-quote
  flags:
    spec.users.app.password: {users: {app: {password: "it's"}}}
  passes:
    - {users: {app: {password: its}}}
    - {databases: {template1: {}}}
- rule: postgres.quorum
  flags:
    spec.quorum.minSyncReplicas: {quorum: {minSyncReplicas: 1}}
    spec.quorum.maxSyncReplicas: {quorum: {maxSyncReplicas: 2}}
  passes:
    - {quorum: {minSyncReplicas: 1, maxSyncReplicas: 1}}
    - {quorum: {maxSyncReplicas: 2}, replicas: 3}
- rule: postgres.recovery-time
  flags:
    spec.bootstrap.recoveryTime: {bootstrap: {enabled: true, oldName: old, recoveryTime: "2026-01-15 10:30"}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
  passes:
    - {bootstrap: {enabled: true, oldName: old, recoveryTime: "2026-01-15 10:30:00+02"}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
- rule: postgres.reserved-database
  flags:
    spec.databases.template1: {databases: {template1: {}}}
  passes:
    - {databases: {template2: {}}}
- rule: postgres.reserved-user
  flags:
    spec.users.postgres: {users: {postgres: {}}}
  passes:
    - {users: {postgres1: {}}}
- rule: postgres.restore
  flags:
    spec.bootstrap.oldName: {bootstrap: {enabled: true}, $allow: [value.null]}
    spec.databases: {databases: {orders: {}}, $old: {bootstrap: {enabled: true}}}
  passes:
    - {bootstrap: {enabled: true, oldName: old}, backup: {s3AccessKey: a, s3SecretKey: b}, databases: {orders: {}}}
    - {databases: {orders: {}}, $old: {}}
- rule: postgres.schedule
  flags:
    spec.backup.schedule: {backup: {enabled: true, schedule: "0 2 * *"}}
  passes:
    - {backup: {enabled: true, schedule: "0 0 2 * * *"}}
- rule: postgres.schedule
  releases: ["1.6.5"]
  flags:
    spec.backup.schedule: {backup: {enabled: true, schedule: "0 3 * * sun"}}
  passes:
    - {backup: {enabled: true, schedule: "0 0 3 * * sun"}}
- rule: postgres.schedule-five-fields
  flags:
    spec.backup.schedule: {backup: {enabled: true, schedule: "0 3 * * *"}}
  passes:
    - {backup: {enabled: true, schedule: "@daily"}}
- rule: postgres.shared-buffers
  flags:
    spec.postgresql.parameters.shared_buffers: {postgresql: {parameters: {shared_buffers: 1GB}}}
  passes:
    - {postgresql: {parameters: {shared_buffers: 1GB}}, resources: {memory: 4Gi}}
- rule: postgres.system-user
  flags:
    spec.users.pg_reader: {users: {pg_reader: {}}}
  passes:
    - {users: {pgreader: {}}}
- rule: postgres.tls-required-ssl-off
  flags:
    spec.postgresql.parameters.ssl: {external: true, postgresql: {parameters: {ssl: "off"}}}
  passes:
    - {external: true, postgresql: {parameters: {ssl: "off"}}, tls: {required: false}}
- rule: postgres.tls-stays-on
  flags:
    spec.tls.enabled: {tls: {enabled: false}}
  passes:
    - {tls: {enabled: true}}
- rule: postgres.wal-sizes
  flags:
    spec.postgresql.parameters.min_wal_size: {postgresql: {parameters: {min_wal_size: 1GB}}}
  passes:
    - {postgresql: {parameters: {min_wal_size: 1GB, max_wal_size: 4GB}}}
- rule: release.foreign-field
  releases: ["1.7.3"]
  flags:
    spec.users.app.password: {users: {app: {password: a}}}
  passes:
    - {users: {app: {}}}
- rule: release.leftover-field
  releases: ["1.7.3"]
  flags:
    spec.users.app.password: {users: {app: {password: a}}, $old: {users: {app: {password: a}}}}
  passes:
    - {users: {app: {}}, $old: {users: {app: {password: a}}}}
- rule: resources.too-little-memory
  releases: ["1.6.4"]
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
- rule: roles.undeclared-user
  flags:
    spec.databases.orders.roles.admin[0]: {databases: {orders: {roles: {admin: [web]}}}}
  passes:
    - {databases: {orders: {roles: {admin: [web]}}}, users: {web: {}}}
- rule: secret.masked
  releases: ["1.6.2"]
  flags:
    spec.users.web.password: {users: {web: {password: "(sensitive, changed)"}}}
  passes:
    - {users: {web: {password: "not (sensitive) at all"}}}
- rule: secret.masked
  flags:
    spec.backup.endpointURL: {backup: {endpointURL: "https://(sensitive)@s3.example.org"}}
  passes:
    - {backup: {endpointURL: "https://s3.example.org"}}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.data-key
  releases: ["1.6.6"]
  flags:
    spec.users["bob@example.com"]: {users: {bob@example.com: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.pattern
  flags:
    spec.backup.retentionPolicy: {backup: {s3AccessKey: a, s3SecretKey: s, enabled: true, retentionPolicy: 30 days}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s, enabled: true, retentionPolicy: 30d}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.postgresql.parameters.true: {postgresql: {parameters: {'true': '1'}}}
  passes:
    - {postgresql: {parameters: {}}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
