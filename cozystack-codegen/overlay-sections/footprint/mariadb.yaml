footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - name: exporter
      containers: [{limits: {cpu: 300m, memory: 512Mi}, requests: {cpu: 50m, memory: 64Mi}}]
    - {name: external address, when: external, load-balancer: true}
