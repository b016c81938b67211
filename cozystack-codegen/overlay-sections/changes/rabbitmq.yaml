changes:
  volumes: [size]
  restarts: [resources, version, tls.disableNonTLSListeners]
  effects:
    - field: replicas
      change: shrunk
      refused: the operator does not scale a cluster down; keep the count, or create another application
    - {field: vhosts, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: tls.enabled, flips: tls.enabled, restarts: the brokers}
