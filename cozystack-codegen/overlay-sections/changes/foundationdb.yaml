changes:
  volumes: [storage.size]
  restarts: [resources, version, cluster.version, cluster.faultDomain, customParameters, imageType, securityContext]
  effects:
    - field: version
      change: shrunk
      refused: the operator refuses a lower release line; keep it, or create another application
