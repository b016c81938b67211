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
