changes:
  ignored: [storageClass]
  read-when:
    clickhouseKeeper: clickhouseKeeper.enabled
    # The keepers take the top-level `resources` too.
    clickhouseKeeper.resourcesPreset: not resources.cpu or not resources.memory
    backup: backup.enabled
    backup.s3CredentialsSecret: backup.s3CredentialsSecret.name and not backup.useSystemBucket
    backup.cleanupStrategy: backup.schedule and not backup.useSystemBucket
  volumes: [size, logStorageSize, clickhouseKeeper.size]
  restarts:
    - resources
    - clickhouseKeeper.resourcesPreset
    - version
    - logTTL
    - backup.enabled
    - backup.useSystemBucket
    - backup.s3PathOverride
    - backup.s3CredentialsSecret
    - backup.endpointCA
  effects:
    - {field: backup.s3CredentialsSecret.name, after: not backup.useSystemBucket, restarts: the servers}
    - field: replicas
      change: shrunk
      risks: the tables without a replicated engine on the replicas that go, whose volumes are deleted
    - field: clickhouseKeeper.enabled
      change: disabled
      destroys: Keeper's record of replication, without which replicated tables are read-only
    - {field: backup.cleanupStrategy, change: keeps-less, versions: "1.6.6..", risks: the older backups}
    - field: backup.endpoint
      flips: backup.endpoint
      after: not backup.useSystemBucket and not backup.s3CredentialsSecret.name
      restarts: the servers
