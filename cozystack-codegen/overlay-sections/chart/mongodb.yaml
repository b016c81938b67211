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
