chart:
  renders-in: tenant
  required:
    - paths: [size]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
  quorums:
    - paths: [replicas]
