chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, tls, jetstream, config]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*.password]
      at: [quoted]
    - paths: [users.*]
      keys: true
      at: [quoted]
