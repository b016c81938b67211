kind: FoundationDB
doc: A FoundationDB cluster, an ordered key-value store with transactions.
deleting: its volumes, with every key
fields:
  version:
    doc: The version line to run. A `cluster.version` left over from 1.6 must be on the same line, or be removed.
    risks: shrunk
    loses: data that the older version cannot read
  cluster: How the cluster is laid out and how it stores data.
  cluster.faultDomain: What counts as failing together, so that copies stay apart.
  cluster.faultDomain.key: The node label that tells one such domain from another.
  cluster.faultDomain.valueFrom: Where a process finds out which domain it is in.
  cluster.processCounts: How many processes of each class run.
  cluster.processCounts.cluster_controller: Processes set aside for the role of cluster controller.
  cluster.processCounts.stateless: Processes that hold no data. With -1 none is started for this class, and the others take on its work.
  cluster.processCounts.storage: Processes that hold the data.
  cluster.redundancyMode: 'How many copies are stored: `single`, `double`, `triple` or another of FoundationDB''s modes. A misspelling is not caught.'
  cluster.storageEngine: The on-disk format, by FoundationDB's name for it.
  cluster.version:
    doc: The full version number to run. From 1.7 the top-level `version` decides.
    risks: shrunk
    loses: data that the older version cannot read
  storage: The processes' volumes.
  storage.size:
    doc: How large each volume is.
    risks: shrunk
    loses: data on the volumes
  storage.storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  resources:
    doc: CPU and memory of each process. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each process.
    type: ResourcesPreset
  backup: Continuous backup to your own S3 storage. Backup Plans supersede it.
  backup.enabled: Turns the backup on. Nothing checks that `s3` is filled in.
  backup.retentionPolicy: How long backups are meant to be retained. On 1.6 it is stored and never used.
  backup.s3:
    doc: Where the backup goes.
    type: BackupS3
  backup.s3.bucket: The bucket to write to.
  backup.s3.endpoint: The address of the S3 service.
  backup.s3.region: The bucket's region. On 1.6 it is stored and never used.
  backup.s3.credentials:
    doc: The key pair that may write to the bucket.
    type: S3Credentials
  backup.s3.credentials.accessKeyId:
    doc: The id of the key pair.
    sensitive: true
  backup.s3.credentials.secretAccessKey:
    doc: The secret half of the key pair.
    sensitive: true
  monitoring: Reporting of the cluster's health to the platform.
  monitoring.enabled: Turns that reporting on.
  customParameters: More settings for the server processes, each written `name=value`.
  imageType: Whether pods use one image for everything (`unified`) or separate ones for server and sidecar (`split`).
  securityContext: The identity that the processes run under.
  securityContext.runAsGroup: The numeric group.
  securityContext.runAsUser: The numeric user.
  automaticReplacements: Lets the operator swap out failed processes unasked.
retired:
  - path: cluster.version
    advice: use `version`
    consequence: '`version` picks the release line, and the platform its patch'
  - path: version
    advice: use `cluster.version`

chart:
  renders-in: any-namespace
  required:
    - paths: [resourcesPreset, cluster, storage, backup, monitoring, securityContext]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [cluster.redundancyMode, cluster.storageEngine, storage.storageClass]
      at: [plain]
    - paths: [cluster.faultDomain.key, cluster.faultDomain.valueFrom]
      at: [plain]
    - paths: ["customParameters[]"]
      at: [item]
    - paths: [backup.s3.bucket, backup.s3.endpoint]
      at: [plain]
      when: backup.enabled
  memory:
    - paths: [""]
      needs-more-than: 512Mi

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

changes:
  volumes: [storage.size]
  restarts: [resources, version, cluster.version, cluster.faultDomain, customParameters, imageType, securityContext]
  effects:
    - field: version
      change: shrunk
      refused: the operator refuses a lower release line; keep it, or create another application

footprint:
  undecidable: its operator derives the number of log and stateless processes
