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
