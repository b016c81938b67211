footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: not externalIPs, load-balancer: true}
