changes:
  read-when:
    dashboards: dashboards.enabled
  inherits:
    storageClass: [{when: replicas == 1, value: replicated}, local]
    tls.issuer: [{versions: "1.7..", when: external, value: cert-manager}, operator]
  volumes: [size]
  restarts: [resources, dashboards.resources, version, images, nodeRoles, topologySpreadPolicy, tls.issuer]
  effects:
    - field: version
      change: shrunk
      refused: the operator refuses a lower version; keep it, or create another application
    - field: version
      before: version == v1
      after: version == v3
      refused: the operator moves one major version at a time; go to v2 first
