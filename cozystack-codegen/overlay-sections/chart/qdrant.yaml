chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, tls]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
