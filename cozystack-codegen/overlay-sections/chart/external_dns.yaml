chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: ["domainFilters[]", annotationPrefix]
      at: [item-end]
