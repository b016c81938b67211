changes:
  read-when:
    backup: backup.enabled
  volumes: [size]
  restarts: [resources, version, tls.issuer]
  effects:
    - {field: replicas, flips: replicas > 1, restarts: "the servers, to switch replication"}
    - {field: databases, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: users, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: backup.cleanupStrategy, change: keeps-less, risks: the older backups}
