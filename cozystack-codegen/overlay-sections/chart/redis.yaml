chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
    - paths: [sentinel.resources]
      releases: "1.7.."
  interpolated:
    - paths: [storageClass]
      at: [plain]
      when: size
