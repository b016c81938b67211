chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, images, nodeRoles, dashboards]
    - paths: [version]
      releases: "1.7.."
  resource-blocks:
    - paths: [resources]
    - paths: [dashboards.resources]
      when: dashboards.enabled
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [plain-end]
    - paths: [images.opensearch]
      at: [plain]
      releases: "..1.7"
  memory:
    - paths: [""]
      needs-more-than: 512Mi
    - paths: [dashboards]
      needs-more-than: 256Mi
      when: dashboards.enabled
