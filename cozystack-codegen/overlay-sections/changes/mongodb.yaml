changes:
  read-when:
    size: not sharding
    shardingConfig: sharding
    backup: backup.enabled
  volumes: [size, shardingConfig.configServerSize, "shardingConfig.shards[].size"]
  restarts: [resources, version]
  effects:
    - field: bootstrap.enabled
      change: enabled
      risks: the running databases, since the backup is restored over them
    - field: backup.retentionPolicy
      change: shortened
      after: not backup.useSystemBucket
      risks: the older backups
    - {field: backup.enabled, flips: backup.enabled, restarts: "the members, to add or remove the backup agent"}
    - {field: sharding, flips: sharding, restarts: the members}
