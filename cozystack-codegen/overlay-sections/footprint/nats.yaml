footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}, {}, {}]
      volumes: [{when: jetstream.enabled, size: .jetstream.size, class: .storageClass}]
    - {name: tool pod, containers: [{}]}
    - {name: external address, when: external, load-balancer: true}
