footprint:
  parts:
    - {name: controller, containers: [{preset: .resourcesPreset, resources: .resources}]}
