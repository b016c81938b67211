footprint:
  parts:
    - name: controllers
      count: .replicas
      containers:
        - {preset: .resourcesPreset, resources: .resources}
        - {limits: {cpu: 100m, memory: 90Mi}}
    - {name: default backend, containers: [{limits: {cpu: 10m, memory: 20Mi}}]}
    - {name: external address, load-balancer: true}
