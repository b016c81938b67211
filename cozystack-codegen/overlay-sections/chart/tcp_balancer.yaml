chart:
  renders-in: any-namespace
  required:
    - paths: [resourcesPreset, external]
  resource-blocks:
    - paths: [resources]
