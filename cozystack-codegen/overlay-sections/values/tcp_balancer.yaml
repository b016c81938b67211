values:
  - object: Deployment
    resources: [resources]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Service
    releases: ..1.6.6, 1.7..1.7.2
    required: [httpAndHttps]
