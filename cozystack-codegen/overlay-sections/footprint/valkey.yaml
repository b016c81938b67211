footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{when: size, size: .size, class: .storageClass}]
    - name: sentinels
      count: 3
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: external, load-balancer: true}
