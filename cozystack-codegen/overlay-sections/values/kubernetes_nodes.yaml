values:
  - object: KubevirtMachineTemplate
    when: substrate != proxmox
    unquoted: ["gpus[].name"]
    storage-classes: [storageClass]
  - object: MachineDeployment
    releases: ..1.7
    required: [maxReplicas]
  - object: MachineHealthCheck
    required: [nodeStartupTimeout]
  - object: WorkloadMonitor
    constraints:
      - {fields: [minReplicas], minimum: 0}
  - object: Pod
    releases: ..1.7
    constraints:
      - fields: [images.kubectl]
        pattern: {regex: '^([^ ](.*[^ ])?)?$', expected: the image with no space around it}
