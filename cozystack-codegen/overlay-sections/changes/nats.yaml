changes:
  read-when:
    jetstream: jetstream.enabled
    storageClass: jetstream.enabled
    config.resolver: config.resolver.enabled
  inherits:
    tls.enabled: .external
  volumes: [jetstream.size]
  restarts: [resources, replicas, users, config.merge, config.resolver, config.resolver.enabled]
  effects:
    - {field: tls.enabled, flips: tls.enabled, restarts: the servers}
    - field: replicas
      change: shrunk
      before: jetstream.enabled
      risks: the streams that only the removed servers hold, since their volumes are deleted
    - {field: jetstream.size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - {field: jetstream.enabled, flips: jetstream.enabled, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
