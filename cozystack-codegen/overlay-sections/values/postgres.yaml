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
