footprint:
  parts:
    - name: provisioner
      containers: [{limits: {cpu: 500m, memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}, {}]
    - name: masters
      when: topology != Client
      count: .master.replicas
      containers: [{preset: .master.resourcesPreset, resources: .master.resources}]
    - name: filers
      when: topology != Client
      count: .filer.replicas
      containers: [{preset: .filer.resourcesPreset, resources: .filer.resources}]
    - name: S3 gateways
      when: topology != Client
      count: .s3.replicas
      containers: [{preset: .s3.resourcesPreset, resources: .s3.resources}]
    - name: database
      when: topology != Client
      count: .db.replicas
      containers: [{preset: .db.resourcesPreset, resources: .db.resources}]
      volumes: [{size: .db.size, class: .db.storageClass}]
    - name: volume servers
      when: topology == Simple
      count: .volume.replicas
      containers: [{preset: .volume.resourcesPreset, resources: .volume.resources}]
      volumes: [{size: .volume.size, class: .volume.storageClass}]
    # A pool inherits the preset, and not `volume.resources`.
    - name: pool
      for-each: volume.pools.*
      when: topology == Simple
      count: [.volume.pools.*.replicas, .volume.replicas]
      containers:
        - preset: [.volume.pools.*.resourcesPreset, .volume.resourcesPreset]
          resources: .volume.pools.*.resources
      volumes:
        - size: [.volume.pools.*.size, .volume.size]
          class: [.volume.pools.*.storageClass, .volume.storageClass]
    - name: zone
      for-each: volume.zones.*
      when: topology == MultiZone
      count: [.volume.zones.*.replicas, .volume.replicas]
      containers: [{preset: .volume.resourcesPreset, resources: .volume.resources}]
      volumes:
        - size: [.volume.zones.*.size, .volume.size]
          class: [.volume.zones.*.storageClass, .volume.storageClass]
    - name: zone pool
      for-each: volume.zones.*.pools.*
      when: topology == MultiZone
      count: [.volume.zones.*.pools.*.replicas, .volume.zones.*.replicas, .volume.replicas]
      containers:
        - preset: [.volume.zones.*.pools.*.resourcesPreset, .volume.resourcesPreset]
          resources: .volume.zones.*.pools.*.resources
      volumes:
        - size: [.volume.zones.*.pools.*.size, .volume.zones.*.size, .volume.size]
          class: [.volume.zones.*.pools.*.storageClass, .volume.zones.*.storageClass, .volume.storageClass]
