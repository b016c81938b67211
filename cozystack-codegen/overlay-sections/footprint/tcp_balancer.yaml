footprint:
  parts:
    - name: HAProxy
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: external, load-balancer: true}
