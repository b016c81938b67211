footprint:
  not-counted: [what an autoscaler changes when it sizes a new pod]
  parts:
    - name: members
      count: .replicas
      containers: [{resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
