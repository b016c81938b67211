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
