chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version, users, backup]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [users.*.password]
      at: [plain]
      releases: "..1.7"
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [key, plain]
    - paths: [databases.*]
      keys: true
      at: [plain]
    - paths: ["databases.*.roles.admin[]", "databases.*.roles.readonly[]"]
      at: [plain]
    - paths: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword, backup.s3Region]
      at: [plain]
      when: backup.enabled
    - paths: [backup.schedule]
      at: [quoted]
      when: backup.enabled
