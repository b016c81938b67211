footprint:
  not-counted: [the objects in the bucket]
  parts:
    - name: web interface
      containers: [{limits: {cpu: 500m, memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}]
