values:
  - object: Secret
    data-keys: [users.*]
  - object: Service
    addresses: ["externalIPs[]"]
  - object: Deployment
    resources: [resources]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
