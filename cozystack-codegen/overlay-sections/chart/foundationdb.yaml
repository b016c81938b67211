chart:
  renders-in: any-namespace
  required:
    - paths: [resourcesPreset, cluster, storage, backup, monitoring, securityContext]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [cluster.redundancyMode, cluster.storageEngine, storage.storageClass]
      at: [plain]
    - paths: [cluster.faultDomain.key, cluster.faultDomain.valueFrom]
      at: [plain]
    - paths: ["customParameters[]"]
      at: [item]
    - paths: [backup.s3.bucket, backup.s3.endpoint]
      at: [plain]
      when: backup.enabled
  memory:
    - paths: [""]
      needs-more-than: 512Mi
