chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass, users.*.password]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [plain]
  memory:
    - paths: [""]
      needs-more-than: 128Mi
  quorums:
    - paths: [replicas]
