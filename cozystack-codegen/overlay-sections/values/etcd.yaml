values:
  - object: EtcdCluster
    required: [version, replicas]
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
    constraints:
      - {fields: [replicas], minimum: 0}
      - fields: [version]
        pattern:
          regex: '^[0-9]+\.[0-9]+\.[0-9]+$'
          expected: three numbers with no `v`, such as 3.6.11
  - object: Pod
    resources: [resources]
