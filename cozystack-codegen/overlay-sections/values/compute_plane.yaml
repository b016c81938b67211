values:
  - object: KubevirtMachineTemplate
    unquoted: ["nodeGroups.*.gpus[].name"]
    storage-classes: [nodeGroups.*.storageClass]
  - object: WorkloadMonitor
    constraints:
      - {fields: [nodeGroups.*.minReplicas], minimum: 0}
