chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
  quorums:
    - paths: [replicas]
