footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{when: size, size: .size, class: .storageClass}]
    - name: sentinels
      count: [{versions: "1.7.1..", when: replicas == 1, value: 1}, 3]
      containers:
        - preset: [.sentinel.resourcesPreset, .resourcesPreset]
          resources: [.sentinel.resources, {when: not sentinel.resourcesPreset, value: .resources}]
    - {name: external address, when: external, load-balancer: true}
