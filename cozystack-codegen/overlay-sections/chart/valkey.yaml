chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
      when: size
