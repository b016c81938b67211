footprint:
  parts:
    - name: HAProxy
      count: .haproxy.replicas
      containers: [{preset: .haproxy.resourcesPreset, resources: .haproxy.resources}]
    - name: nginx
      count: .nginx.replicas
      containers:
        - {preset: .nginx.resourcesPreset, resources: .nginx.resources}
        - {limits: {cpu: 50m, memory: 50Mi}}
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
