values:
  - object: FoundationDBCluster
    required:
      - automaticReplacements
      - cluster.faultDomain.key
      - cluster.redundancyMode
      - customParameters[]
    unquoted:
      - cluster.faultDomain.key
      - cluster.faultDomain.valueFrom
      - cluster.redundancyMode
      - customParameters[]
      - storage.storageClass
    unquoted-amounts: [storage.size]
    storage-classes: [storage.storageClass]
    constraints:
      - {fields: [cluster.redundancyMode], enum: [single, double, triple, three_data_hall]}
      - {fields: ["customParameters[]"], max-length: 100}
      - {fields: [customParameters], max-items: 100}
      # The chart passes these two blocks on whole.
      - fields: [cluster.processCounts.*]
        enum: [backup, cluster_controller, commit_proxy, coordinator, data_distributor,
          fast_restore, grv_proxy, log, master, proxy, ratekeeper, resolution, router, stateless,
          storage, storage_cache, test, tester, transaction, unset]
      - fields: [securityContext.*]
        enum: [allowPrivilegeEscalation, appArmorProfile, capabilities, privileged, procMount,
          readOnlyRootFilesystem, runAsGroup, runAsNonRoot, runAsUser, seLinuxOptions,
          seccompProfile, windowsOptions]
  - object: FoundationDBCluster
    when: cluster.storageEngine
    unquoted: [cluster.storageEngine]
    constraints:
      - fields: [cluster.storageEngine]
        enum: [ssd, ssd-1, ssd-2, ssd-redwood-1, ssd-redwood-1-experimental, ssd-rocksdb-v1,
          ssd-rocksdb-experimental, ssd-sharded-rocksdb, memory, memory-1, memory-2,
          memory-radixtree-beta, custom]
  - object: FoundationDBCluster
    releases: ..1.7
    constraints:
      - fields: [cluster.version]
        pattern:
          regex: '[0-9]+\.[0-9]+\.[0-9]+'
          expected: a version of three numbers, such as 7.3.63
  - object: FoundationDBBackup
    broken: {field: backup.enabled, advice: turn it off}
  - object: WorkloadMonitor
    when: monitoring.enabled
    constraints:
      - {fields: [cluster.processCounts.storage], minimum: 0}
  - object: Pod
    resources: [resources]
