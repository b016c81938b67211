values:
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Deployment
    resources: [resources]
  - object: Service
    # It is named after the namespace, less `tenant-`, and `-ingress-controller-metrics`.
    constraints:
      - {fields: [$namespace], max-length: 43}
