values:
  - object: ClickHouseInstallation
    required: [replicas, shards]
  - object: ClickHouseInstallation
    when: clickhouseKeeper.enabled
    required: [clickhouseKeeper.replicas]
    constraints:
      - {fields: [clickhouseKeeper.replicas], minimum: 1}
  - object: WorkloadMonitor
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Secret
    data-keys: [users.*]
  - object: Secret
    when: &scheduled backup.enabled and backup.schedule and not backup.useSystemBucket
    unquoted: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword]
  - object: CronJob
    when: *scheduled
    schedules: [backup.schedule]
    unquoted: [backup.s3Region]
  - object: CronJob
    when: *scheduled
    releases: ..1.7.2
    names: ["{$release}-backup"]
  - object: Pod
    resources: [resources]
