footprint:
  parts:
    - name: servers
      count: {when: replicas > 1, value: .replicas}
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
    - {name: UI address, when: external and ui, load-balancer: true}
    - {name: active and standby addresses, when: external and replicas > 1, count: 2, load-balancer: true}
