values:
  - object: Secret
    names: ["{$release}-user-{users.*}"]
  - object: PerconaServerMongoDB
    unquoted: [users.*, storageClass]
    storage-classes: [storageClass]
  - object: PerconaServerMongoDB
    when: users and databases.*.roles.admin or users and databases.*.roles.readonly
    unquoted: [databases.*]
  - object: PerconaServerMongoDB
    when: not sharding
    required: [replicas, size]
    unquoted-amounts: [size]
  - object: PerconaServerMongoDB
    when: sharding
    required: [shardingConfig.shards, "shardingConfig.shards[].name"]
    unquoted: ["shardingConfig.shards[].name"]
    unquoted-amounts: [shardingConfig.configServerSize, "shardingConfig.shards[].size"]
  - object: PerconaServerMongoDB
    when: backup.enabled and not backup.useSystemBucket
    required: [backup.endpointURL]
    unquoted: [backup.endpointURL]
  - object: PerconaServerMongoDB
    # The chart quotes an empty schedule, but not one that a null has removed.
    when: backup.enabled and not backup.useSystemBucket and backup.schedule != ""
    required: [backup.schedule]
  - object: PerconaServerMongoDB
    when: backup.enabled
    releases: ..1.6.5
    required: &location [backup.destinationPath|s3-bucket, backup.destinationPath|s3-prefix]
    unquoted: *location
  - object: PerconaServerMongoDBRestore
    releases: ..1.6.5
    broken: {field: bootstrap.enabled, advice: "turn it off, or upgrade to v1.6.5"}
  - object: PerconaServerMongoDBRestore
    when: bootstrap.enabled and bootstrap.recoveryTime
    constraints:
      - fields: [bootstrap.recoveryTime]
        pattern:
          regex: "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01]) ([01][0-9]|2[0-3])(:[0-5][0-9]){2}$"
          expected: a time with no `T` or zone, such as `2026-01-15 10:30:00`
  - object: WorkloadMonitor
    when: not sharding
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: WorkloadMonitor
    when: sharding
    constraints:
      - {fields: ["shardingConfig.shards[].replicas"], minimum: 0}
  - object: Pod
    resources: [resources]
