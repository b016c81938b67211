footprint:
  not-counted: [the temporary bootstrap pod]
  parts:
    - name: nodes
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes:
        - size: .size
          class: [.storageClass, {when: replicas == 1, value: replicated}, local]
    - name: dashboards
      when: dashboards.enabled
      count: {when: dashboards.replicas, value: .dashboards.replicas}
      containers: [{preset: [.dashboards.resourcesPreset, c1.small], resources: .dashboards.resources}]
    - {name: external address, when: external, load-balancer: true}
    - {name: dashboards address, when: external and dashboards.enabled, load-balancer: true}
