kind: MongoDB
doc: A MongoDB replica set, or a sharded cluster.
deleting: its volumes, with every database
fields:
  replicas: How many members the replica set has; fewer than three turns on the operator's unsafe mode. It is ignored with `sharding`.
  resources:
    doc: CPU and memory of each member. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each member.
    type: ResourcesPreset
  size:
    doc: How large each member's volume is. It is ignored with `sharding`.
    risks: shrunk
    loses: data on the members' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: 'Lets outside clients in through load balancers: one for each member, or a single one when sharded.'
  version:
    doc: The major version that the servers run.
    risks: shrunk
    loses: data that the older version cannot read
  sharding:
    doc: Runs the sharded cluster that `shardingConfig` describes, in place of one replica set.
    risks: changed
    loses: every database
  shardingConfig: The parts of a sharded cluster. It is ignored without `sharding`.
  shardingConfig.configServerSize:
    doc: How large each config server's volume is.
    risks: shrunk
    loses: the record of which shard holds what
  shardingConfig.configServers: How many servers keep the record of which shard holds what.
  shardingConfig.mongos: How many query routers run.
  shardingConfig.shards:
    doc: The shards, each a replica set. An empty list is accepted, and leaves nowhere to store data.
    type: Shard
    risks: removed
    loses: the data on that shard
  shardingConfig.shards[].name: What the shard's replica set is called.
  shardingConfig.shards[].replicas: How many members it has.
  shardingConfig.shards[].size:
    doc: How large each member's volume is.
    risks: shrunk
    loses: the data on that shard
  users:
    doc: Accounts by name. Each needs a role in at least one of `databases`.
    type: User
  users.*.password:
    doc: 'The account''s password. Set it yourself: a generated one goes to a Secret that tenants cannot read.'
    sensitive: true
  databases:
    doc: 'Access rights by database. An entry only grants roles: it neither creates nor drops any data.'
    type: Database
  databases.*.roles: Which users may use the database. It must be present, even if empty, once there is a user.
  databases.*.roles.admin: Users who may read and change everything in it.
  databases.*.roles.readonly: Users who may only read it.
  backup: Backups to S3 storage. A restore reads from the same place.
  backup.enabled: Turns backups on. It needs both halves of a key pair, or the platform's bucket.
  backup.useSystemBucket: Uses the platform's bucket, and ignores the S3 settings, schedule and retention here. It needs `enabled`.
  backup.destinationPath: The `s3://` bucket and folder to write to.
  backup.endpointURL: The address of the S3 service, with its scheme.
  backup.insecureSkipTLSVerify: Accepts any certificate from the S3 service.
  backup.retentionPolicy: Write `<n>d`, which keeps the last n backups, whatever their age. Any other unit reads as 0.
  backup.s3AccessKey:
    doc: The id of the S3 key pair.
    sensitive: true
  backup.s3SecretKey:
    doc: The secret half of the S3 key pair.
    sensitive: true
  backup.schedule: When to take a backup, as a cron line.
  bootstrap: Fills the cluster from an earlier backup.
  bootstrap.enabled: Restores the backup. From 1.6.5 that also happens to a running cluster, so turn it off afterwards.
  bootstrap.backupName: Which backup to restore. A restore cannot go without it.
  bootstrap.recoveryTime: The moment to restore to. Empty takes the newest state.

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version, backup, bootstrap]
    - paths: [backup.destinationPath, backup.retentionPolicy]
      when: backup.enabled
      releases: "..1.7"
    - paths: [backup.destinationPath, backup.retentionPolicy]
      when: backup.enabled and not backup.useSystemBucket
      releases: "1.7.."
    - paths: [shardingConfig]
      when: sharding
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [plain]
    - paths: ["shardingConfig.shards[].name"]
      at: [plain]
      when: sharding
  memory:
    - paths: [""]
      needs-more-than: 256Mi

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

footprint:
  parts:
    - name: members
      when: not sharding
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - name: shard
      for-each: shardingConfig.shards[]
      when: sharding
      count: .shardingConfig.shards[].replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: ".shardingConfig.shards[].size", class: .storageClass}]
    - name: config servers
      when: sharding
      count: .shardingConfig.configServers
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .shardingConfig.configServerSize, class: .storageClass}]
    - name: mongos
      when: sharding
      count: .shardingConfig.mongos
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - name: external addresses
      when: external
      count: {when: not sharding, value: .replicas}
      load-balancer: true
