changes:
  read-when:
    storageClass: size
  volumes: [size]
  restarts: [resources, sentinel.resources, version, authEnabled, tls.authClients]
  effects:
    - {field: size, change: disabled, destroys: "the keys saved on the volumes, since 0 or null turns persistence off"}
    - field: size
      change: enabled
      refused: the operator cannot add a volume to running servers; create another application
    - {field: tls.enabled, flips: tls.enabled, refused: "this is fixed at creation; restore the old value, or create another application", rule: redis.tls-fixed}
    - field: external
      change: enabled
      after: tls.enabled
      versions: "1.7.."
      refused: this can only be turned on at creation; make a new Redis
      rule: redis.external-fixed
    - field: external
      change: enabled
      versions: "1.7.."
      refused: this can only be turned on at creation, together with `tls.enabled`; make a new Redis
      rule: redis.external-needs-tls
