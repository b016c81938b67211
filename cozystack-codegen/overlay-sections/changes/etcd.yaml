changes:
  volumes: [size]
  restarts: [resources, version]
