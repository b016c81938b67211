kind: ClickHouse
doc: A ClickHouse cluster for analytical queries.
deleting: its volumes, with every table
fields:
  replicas: How many servers hold each shard.
  shards:
    doc: How many parts the data is split into.
    risks: shrunk
    loses: the data on the shards that go
  resources:
    doc: CPU and memory of each server, and of the Keeper pods too. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's data volume is.
    risks: shrunk
    loses: data on the servers' volumes
  storageClass: The storage class meant for the volumes. On 1.6 it is stored and never used.
  logStorageSize:
    doc: How large each server's log volume is.
    risks: shrunk
    loses: the servers' logs
  logTTL: How many days the query logs are retained.
  version:
    doc: The version that the servers and Keeper run.
    risks: shrunk
    loses: data that the older version cannot read
  users:
    doc: Accounts by name. The platform overwrites one called `backup` with its own.
    type: User
  users.*.password:
    doc: The account's password. If unset, one is generated and put in the credentials Secret.
    sensitive: true
  users.*.readonly: Lets the account query and change nothing.
  backup: Backups to S3 storage. The platform's bucket with a backup Plan needs none of the S3 settings.
  backup.enabled: Turns backups on. Give real S3 settings or use the platform's bucket, since the placeholders are taken at face value.
  backup.useSystemBucket: Uses the platform's bucket in place of your own.
  backup.cleanupStrategy: The `restic forget` flags that say which scheduled backups are retained.
  backup.endpoint: The address of your S3 service.
  backup.endpointCA:
    doc: A private authority to trust for the S3 service. The job that `schedule` runs does not use it.
    type: EndpointCa
  backup.endpointCA.key: Which entry of the Secret has the certificate.
  backup.endpointCA.name: The Secret, beside the application, that has the certificate.
  backup.resticPassword:
    doc: The password that encrypts scheduled backups. They cannot be restored without it.
    sensitive: true
  backup.s3AccessKey:
    doc: The id of the S3 key pair.
    sensitive: true
  backup.s3SecretKey:
    doc: The secret half of the S3 key pair.
    sensitive: true
  backup.s3Bucket: The bucket to write to.
  backup.s3Region: The region that the bucket is in.
  backup.s3PathOverride: The folder to use inside your bucket. It is refused together with the platform's bucket.
  backup.s3CredentialsSecret: Takes the S3 settings from a Secret. The job that `schedule` runs still needs them in the spec.
  backup.s3CredentialsSecret.name: The Secret, beside the application. Tenants cannot create one themselves.
  backup.s3CredentialsSecret.accessKeyIDKey: Which entry has the key pair's id.
  backup.s3CredentialsSecret.secretAccessKeyKey: Which entry has the key pair's secret half.
  backup.s3CredentialsSecret.bucketKey: Which entry names the bucket.
  backup.s3CredentialsSecret.endpointKey: Which entry has the service's address.
  backup.s3CredentialsSecret.regionKey: Which entry names the region.
  backup.schedule: When to dump the data with restic, as a cron line. Leave it empty when a backup Plan does the scheduling.
  clickhouseKeeper:
    doc: Keeper, through which replicas coordinate.
    type: Keeper
  clickhouseKeeper.enabled: Runs Keeper. Replicated tables depend on it.
  clickhouseKeeper.replicas: How many Keeper pods run. Choose an odd number.
  clickhouseKeeper.resourcesPreset:
    doc: A named size for each Keeper pod. The top-level `resources` overrides it.
    type: ResourcesPreset
  clickhouseKeeper.size:
    doc: How large each Keeper pod's volume is.
    risks: shrunk
    loses: Keeper's record of replication
retired:
  - path: clusterDomain
    advice: the chart reads it all the same, and a later release may not
patches:
  - {field: version, versions: '1.6.3..1.7', from: '1.7'}

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, users, backup, clickhouseKeeper]
    - paths: [clickhouseKeeper.resourcesPreset]
      when: clickhouseKeeper.enabled
    - paths: [backup.s3CredentialsSecret]
      when: backup.enabled and not backup.useSystemBucket
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [users.*]
      keys: true
      at: [key-start]
    - paths: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword, backup.s3Region]
      at: [plain]
      when: backup.enabled and not backup.useSystemBucket and backup.schedule
    - paths: [backup.schedule]
      at: [quoted]
      when: backup.enabled and not backup.useSystemBucket and backup.schedule
  memory:
    - paths: [""]
      needs-more-than: 256Mi
  quorums:
    - paths: [clickhouseKeeper.replicas]
      when: clickhouseKeeper.enabled

values:
  - object: ClickHouseInstallation
    required: [replicas, shards]
  - object: ClickHouseInstallation
    when: clickhouseKeeper.enabled
    required: [clickhouseKeeper.replicas]
    constraints:
      - {fields: [clickhouseKeeper.replicas], minimum: 1}
  - object: WorkloadMonitor
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Secret
    data-keys: [users.*]
  - object: Secret
    when: &scheduled backup.enabled and backup.schedule and not backup.useSystemBucket
    unquoted: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword]
  - object: CronJob
    when: *scheduled
    schedules: [backup.schedule]
    unquoted: [backup.s3Region]
  - object: CronJob
    when: *scheduled
    releases: ..1.7.2
    names: ["{$release}-backup"]
  - object: Pod
    resources: [resources]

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

footprint:
  # The chart names no storage class, and gives the keepers the top-level `resources`.
  parts:
    - name: servers
      count: .replicas
      times: .shards
      containers:
        - {preset: .resourcesPreset, resources: .resources}
        - {when: backup.enabled, limits: {cpu: 500m, memory: 256Mi}, requests: {cpu: 10m, memory: 64Mi}}
      volumes: [{size: .size}, {size: .logStorageSize}]
    - name: keepers
      when: clickhouseKeeper.enabled
      count: .clickhouseKeeper.replicas
      containers: [{preset: .clickhouseKeeper.resourcesPreset, resources: .resources}]
      volumes: [{size: .clickhouseKeeper.size}]
