footprint:
  parts:
    - name: instances
      count: [{when: autoscaling.enabled and not autoscaling.dryRun, value: .autoscaling.minReplicas}, .replicas]
      max-count: {when: autoscaling.enabled and not autoscaling.dryRun, value: .autoscaling.maxReplicas}
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
