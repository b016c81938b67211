changes:
  read-when:
    storageClass: size
  volumes: [size]
  restarts: [resources, version, authEnabled]
  effects:
    - {field: size, change: disabled, destroys: "the keys saved on the volumes, since 0 or null turns persistence off"}
    - field: size
      change: enabled
      refused: the operator cannot add a volume to running servers; create another application
