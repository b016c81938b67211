changes:
  inherits:
    tls.enabled: .external
  volumes: [size]
  restarts: [resources]
  effects:
    - {field: tls.enabled, flips: tls.enabled, restarts: the peers}
    - {field: size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
