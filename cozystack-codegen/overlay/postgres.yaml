kind: Postgres
doc: A PostgreSQL cluster with streaming replicas.
deleting: its volumes, with every database
fields:
  replicas: How many instances run, the primary included. With autoscaling on, it is only the starting count.
  resources:
    doc: CPU and memory of each instance. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each instance.
    type: ResourcesPreset
  size:
    doc: How large each instance's volume is.
    risks: shrunk
    loses: data on the instances' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the primary behind a load balancer that outside clients can reach.
  version:
    doc: The major version that the server runs.
    risks: shrunk
    loses: data that the older version cannot read
  flavor:
    doc: Plain PostgreSQL, or an image that includes PostGIS.
    immutable: true
  tls: Encryption of client connections, which the server always offers.
  tls.enabled: Adds the external host name to the certificate; `false` does not turn TLS off. Unset, it follows `external`.
  tls.required: Turns away unencrypted clients, those inside the cluster too. Unset, it follows `external`.
  postgresql:
    doc: Settings of the database server itself.
    type: ServerSettings
  postgresql.parameters: Entries of `postgresql.conf`; those that run commands or load libraries are refused. Write numbers from a million up as strings, or they arrive in exponent form.
  postgresql.sharedPreloadLibraries:
    doc: Libraries that the server loads as it starts. Editing the list restarts the instances.
    type: PreloadLibrary
  quorum: How many replicas confirm a transaction before it counts as committed.
  quorum.maxSyncReplicas: The most replicas that a commit waits for. Keep it below `replicas`.
  quorum.minSyncReplicas: The fewest replicas that a commit waits for. On 1.6 nothing checks it against the maximum or `replicas`.
  users:
    doc: Login roles by name; `postgres` is reserved. Their passwords are in the credentials Secret.
    type: User
  users.*.password:
    doc: The role's password, generated if unset. From 1.7 it is always generated, and this is ignored.
    sensitive: true
  users.*.replication: Lets the role open replication connections.
  users.*.bypassRls: Exempts the role from row-level security.
  users.*.createRole: Lets the role create other roles. It needs PostgreSQL 16 or later.
  databases:
    doc: Databases by name. Renaming a key drops the old database and makes an empty one.
    type: Database
    destroys: removed
    loses: the database and its data
  databases.*.extensions: Extensions to create in the database, by bare name.
  databases.*.roles: Which users may use the database. On 1.6 it must be present, even if empty, once there is a user.
  databases.*.roles.admin: Users who may read and change everything in it.
  databases.*.roles.readonly: Users who may only read it.
  backup: Backups to S3 storage. A restore reads from the same place.
  backup.enabled: Turns backups on. Without credentials or the platform's bucket, nothing is saved.
  backup.useSystemBucket: Uses the platform's bucket, so that no S3 settings are needed. It cannot be combined with `bootstrap`.
  backup.destinationPath: The `s3://` bucket and folder to write to.
  backup.endpointURL: The address of the S3 service, with its scheme.
  backup.endpointCA:
    doc: A private authority to trust for the S3 service.
    type: EndpointCa
  backup.endpointCA.key: Which entry of the Secret has the certificate.
  backup.endpointCA.name: The Secret, beside the application, that has the certificate.
  backup.retentionPolicy: How long backups are retained, such as `30d`.
  backup.s3AccessKey:
    doc: The id of the S3 key pair.
    sensitive: true
  backup.s3SecretKey:
    doc: The secret half of the S3 key pair.
    sensitive: true
  backup.s3CredentialsSecret: Takes the key pair from a Secret, which keeps it out of the spec.
  backup.s3CredentialsSecret.accessKeyIDKey: Which entry has the key pair's id.
  backup.s3CredentialsSecret.name: The Secret, beside the application. Tenants cannot create one themselves.
  backup.s3CredentialsSecret.secretAccessKeyKey: Which entry has the key pair's secret half.
  backup.schedule: When to take a backup, as a cron line of six fields, seconds first. Leave it empty when a backup Plan does the scheduling.
  bootstrap: Starts the cluster from an earlier one's backup.
  bootstrap.enabled: Restores instead of starting empty. On 1.6, `users` and `databases` are not created while it is on.
  bootstrap.oldName: The cluster that made the backup. It need not exist any more.
  bootstrap.recoveryTime: The moment to restore to, in RFC 3339 form. Empty replays everything.
  bootstrap.serverName: The folder that the old cluster archived to, where that differs from `oldName`.
  bootstrap.backupID: Which base backup the restore begins with.
  bootstrap.newServerName: The folder that the restored cluster archives to. It cannot be the one that it restores from.
  autoscaling: Adds and removes read replicas as load changes.
  autoscaling.enabled: Hands the instance count to the autoscaler. The platform must have KEDA.
  autoscaling.dryRun: Watches the load and leaves the instance count alone.
  autoscaling.maxReplicas: The most instances, the primary included. It must be at least 2, and above `quorum.maxSyncReplicas`.
  autoscaling.minReplicas: The fewest instances, the primary included.
  autoscaling.maxReplicationLagSeconds: Scaling waits while replicas are further behind than this. At 0 it never waits.
  autoscaling.metric:
    doc: Whether load means the replicas' connections or their CPU use.
    type: AutoscalingMetric
  autoscaling.serverAddress:
    doc: The URL to query for metrics, which must be a Service of this tenant or one above it. Empty uses the tenant's monitoring.
    sensitive: url
  autoscaling.target: 'The load that one replica should carry: connections or millicores, as `metric` says.'
  autoscaling.transition: Holds scaling still while a running cluster is handed over to the autoscaler. Turn it off afterwards.
retired:
  - path: users.*.password
    advice: passwords are generated; read this user's from the Secret `{release}-credentials`, and remove the field
    consequence: the user keeps this password, and from now on it is only in the Secret `{release}-credentials`

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, size, version, tls, postgresql, postgresql.parameters]
    - paths: [quorum, backup, bootstrap]
    - paths: [users, databases]
      when: not bootstrap.enabled
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [postgresql.parameters.*]
      keys: true
      at: [key]
    - paths: [bootstrap.oldName, bootstrap.serverName, bootstrap.recoveryTime]
      at: [plain]
      when: bootstrap.enabled
    - paths: [users.*, databases.*]
      keys: true
      at: [block]
      when: not bootstrap.enabled
    - paths: ["databases.*.extensions[]"]
      at: [block]
      when: not bootstrap.enabled
    - paths: [users.*.password]
      at: [block]
      when: not bootstrap.enabled
      releases: "..1.7"
  memory:
    - paths: [""]
      needs-more-than: 128Mi
      when: not postgresql.parameters.shared_buffers
      releases: "..1.6.5"

values:
  - object: Cluster
    required: [replicas]
    unquoted: [size, storageClass, postgresql.parameters.*]
    storage-classes: [storageClass]
    constraints:
      - {fields: [replicas], minimum: 1}
      - {fields: [quorum.minSyncReplicas, quorum.maxSyncReplicas], minimum: 0}
  - object: Cluster
    when: bootstrap.enabled
    required: [bootstrap.oldName]
    unquoted: [bootstrap.oldName, bootstrap.serverName, bootstrap.recoveryTime]
  - object: Secret
    data-keys: [users.*]
  - object: Service
    when: external
    names: ["{$release}-external-write"]
  # One store for backups, if they have a place and credentials, and one for a restore.
  - object: ObjectStore
    when: >-
      backup.enabled and not backup.useSystemBucket and backup.destinationPath != ""
      and backup.s3CredentialsSecret.name
      or backup.enabled and not backup.useSystemBucket and backup.destinationPath != ""
      and backup.s3AccessKey and backup.s3SecretKey
    required: [backup.destinationPath, backup.endpointURL]
    unquoted: &store
      - backup.destinationPath
      - backup.endpointURL
      - backup.endpointCA.name
      - backup.endpointCA.key
      - backup.s3CredentialsSecret.name
      - backup.s3CredentialsSecret.accessKeyIDKey
      - backup.s3CredentialsSecret.secretAccessKeyKey
    constraints:
      - fields: [backup.retentionPolicy]
        pattern:
          regex: "^([1-9][0-9]*[dwm])?$"
          expected: a number of days, weeks or months, such as 30d, 4w or 6m
  - object: ObjectStore
    when: bootstrap.enabled
    required: [backup.destinationPath, backup.endpointURL]
    unquoted: *store
  - object: Pod
    resources: [resources]

changes:
  read-when:
    databases: not bootstrap.enabled
    backup.retentionPolicy: backup.enabled and not backup.useSystemBucket
  volumes: [size]
  restarts:
    - resources
    - version
    - postgresql.sharedPreloadLibraries
    # PostgreSQL reads these only when it starts.
    - postgresql.parameters.autovacuum_freeze_max_age
    - postgresql.parameters.autovacuum_max_workers
    - postgresql.parameters.autovacuum_multixact_freeze_max_age
    - postgresql.parameters.autovacuum_worker_slots
    - postgresql.parameters.commit_timestamp_buffers
    - postgresql.parameters.dynamic_shared_memory_type
    - postgresql.parameters.huge_page_size
    - postgresql.parameters.huge_pages
    - postgresql.parameters.io_max_concurrency
    - postgresql.parameters.io_method
    - postgresql.parameters.max_active_replication_origins
    - postgresql.parameters.max_connections
    - postgresql.parameters.max_files_per_process
    - postgresql.parameters.max_locks_per_transaction
    - postgresql.parameters.max_logical_replication_workers
    - postgresql.parameters.max_notify_queue_pages
    - postgresql.parameters.max_pred_locks_per_transaction
    - postgresql.parameters.max_prepared_transactions
    - postgresql.parameters.max_replication_slots
    - postgresql.parameters.max_wal_senders
    - postgresql.parameters.max_worker_processes
    - postgresql.parameters.min_dynamic_shared_memory
    - postgresql.parameters.multixact_member_buffers
    - postgresql.parameters.multixact_offset_buffers
    - postgresql.parameters.notify_buffers
    - postgresql.parameters.old_snapshot_threshold
    - postgresql.parameters.reserved_connections
    - postgresql.parameters.serializable_buffers
    - postgresql.parameters.shared_buffers
    - postgresql.parameters.shared_memory_type
    - postgresql.parameters.subtransaction_buffers
    - postgresql.parameters.superuser_reserved_connections
    - postgresql.parameters.track_activity_query_size
    - postgresql.parameters.track_commit_timestamp
    - postgresql.parameters.transaction_buffers
    - postgresql.parameters.wal_buffers
    - postgresql.parameters.wal_decode_buffer_size
    - postgresql.parameters.wal_level
    - postgresql.parameters.wal_log_hints
  effects:
    - {field: flavor, refused: "this is fixed at creation; restore the old value, or create another application", rule: postgres.flavor-fixed}
    - field: version
      change: shrunk
      refused: the operator refuses a lower major version; keep it, or restore a dump into another application
    - {field: backup.retentionPolicy, change: shortened, risks: the older backups}
    - field: backup.enabled
      flips: >-
        backup.enabled and not backup.useSystemBucket and backup.destinationPath and backup.s3CredentialsSecret.name
        or backup.enabled and not backup.useSystemBucket and backup.destinationPath and backup.s3AccessKey and backup.s3SecretKey
      restarts: the instances, to add or remove the backup sidecar

footprint:
  parts:
    - name: instances
      count: [{when: autoscaling.enabled and not autoscaling.dryRun, value: .autoscaling.minReplicas}, .replicas]
      max-count: {when: autoscaling.enabled and not autoscaling.dryRun, value: .autoscaling.maxReplicas}
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
