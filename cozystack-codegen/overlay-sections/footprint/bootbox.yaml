footprint:
  parts:
    - name: Matchbox
      containers: [{limits: {cpu: 200m, memory: 256Mi}, requests: {cpu: 50m, memory: 128Mi}}]
