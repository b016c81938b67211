- rule: api.memory-floor
  flags:
    spec.resources.memory: {resources: {memory: 512}}
  passes:
    - {resources: {memory: 2Gi}}
- rule: clickhouse.backup-cron-fields
  flags:
    spec.backup.resticPassword: {backup: {enabled: true, schedule: "@daily", resticPassword: ""}}
  passes:
    - {backup: {enabled: true, schedule: "@daily", resticPassword: s3cret}}
- rule: clickhouse.backup-path-override
  flags:
    spec.backup.s3PathOverride: {backup: {enabled: true, useSystemBucket: true, s3PathOverride: a}}
  passes:
    - {backup: {enabled: true, s3PathOverride: a}}
- rule: clickhouse.backup-placeholder
  flags:
    spec.backup.s3Bucket: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: true, s3Bucket: own, s3AccessKey: a, s3SecretKey: b}}
- rule: clickhouse.backup-s3-fields
  flags:
    spec.backup.s3Region: {backup: {enabled: true, s3Region: ""}}
  passes:
    - {backup: {enabled: true, s3Region: us-east-1}}
    - {backup: {enabled: true, s3Region: "", s3CredentialsSecret: {name: s3}}}
- rule: clickhouse.backup-user
  flags:
    spec.users.backup: {users: {backup: {}}}
  passes:
    - {users: {backups: {}}}
- rule: clickhouse.cleanup-ignored
  flags:
    spec.backup.cleanupStrategy: {backup: {enabled: true, schedule: "@daily", cleanupStrategy: "--keep-last=1"}}
  passes:
    - {backup: {enabled: true, schedule: "@daily"}}
- rule: clickhouse.keeper-name
  flags:
    metadata.name: {$metadata: {name: product-metrics2}}
  passes:
    - {$metadata: {name: product-metrics}}
- rule: clickhouse.keeper-name-unconfirmed
  flags:
    metadata.name: {$metadata: {name: product-metrics2}}
  passes:
    - {$metadata: {name: product-metrics2}, clickhouseKeeper: {enabled: false}}
- rule: clickhouse.replicas-without-keeper
  flags:
    spec.clickhouseKeeper.enabled: {clickhouseKeeper: {enabled: false}}
  passes:
    - {clickhouseKeeper: {enabled: false}, replicas: 1}
- rule: clickhouse.server-name
  flags:
    metadata.name: {$metadata: {name: product-metrics-eu-01}}
  passes:
    - {$metadata: {name: product-metrics-eu-1}}
- rule: clickhouse.storage-class
  flags:
    spec.storageClass: {storageClass: local}
  passes:
    - {storageClass: ""}
- rule: clickhouse.system-bucket
  flags:
    spec.backup.useSystemBucket: {backup: {enabled: true, useSystemBucket: true}}
  passes:
    - {backup: {enabled: true, useSystemBucket: false}}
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
    spec.users.*a: {users: {"*a": {}}}
  passes:
    - {users: {a: {}}}
- rule: replicas.even-quorum
  flags:
    spec.clickhouseKeeper.replicas: {clickhouseKeeper: {replicas: 2}}
  passes:
    - {clickhouseKeeper: {replicas: 3}}
- rule: resources.too-little-memory
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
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
- rule: value.data-key
  flags:
    spec.users["bob@example.com"]: {users: {bob@example.com: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true, schedule: 0 2 * * *}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true, schedule: 0 2 * * *}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.type
  flags:
    spec.backup.resticPassword: {backup: {enabled: true, schedule: 0 2 * * *, resticPassword: '123'}}
  passes:
    - {backup: {enabled: true, schedule: 0 2 * * *, resticPassword: p}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
