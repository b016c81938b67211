footprint:
  not-counted: [the images in its bucket]
  parts:
    - {name: core, containers: [{preset: .core.resourcesPreset, resources: .core.resources}]}
    - {name: portal, containers: [{preset: t1.nano}]}
    - name: registry
      containers:
        - {preset: .registry.resourcesPreset, resources: .registry.resources}
        - {preset: .registry.resourcesPreset, resources: .registry.resources}
    - name: job service
      containers: [{preset: .jobservice.resourcesPreset, resources: .jobservice.resources}]
      volumes: [{size: 1Gi, class: .storageClass}]
    - name: Trivy
      when: trivy.enabled
      containers: [{preset: .trivy.resourcesPreset, resources: .trivy.resources}]
      volumes: [{size: .trivy.size, class: .storageClass}]
    - {name: nginx, containers: [{}]}
    - {name: exporter, containers: [{}]}
    - name: database
      count: .database.replicas
      containers: [{limits: {cpu: 1, memory: 2Gi}, requests: {cpu: 100m, memory: 512Mi}}]
      volumes: [{size: .database.size, class: .storageClass}]
    - name: Redis
      count: .redis.replicas
      containers: [{limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 100m, memory: 256Mi}}]
      volumes: [{size: .redis.size, class: .storageClass}]
    - name: sentinels
      count: 3
      containers: [{limits: {cpu: 100m, memory: 128Mi}, requests: {cpu: 50m, memory: 64Mi}}]
