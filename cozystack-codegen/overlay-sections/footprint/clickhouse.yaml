footprint:
  # The chart names no storage class, and gives the keepers the top-level `resources`.
  parts:
    - name: servers
      count: .replicas
      times: .shards
      containers:
        - {preset: .resourcesPreset, resources: .resources}
        - {when: backup.enabled, limits: {cpu: 500m, memory: 256Mi}, requests: {cpu: 10m, memory: 64Mi}}
      volumes: [{size: .size}, {size: .logStorageSize}]
    - name: keepers
      when: clickhouseKeeper.enabled
      count: .clickhouseKeeper.replicas
      containers: [{preset: .clickhouseKeeper.resourcesPreset, resources: .resources}]
      volumes: [{size: .clickhouseKeeper.size}]
