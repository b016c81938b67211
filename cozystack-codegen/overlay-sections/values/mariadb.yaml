values:
  - object: MariaDB
    required: [replicas, size]
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
  - object: WorkloadMonitor
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Secret
    releases: ..1.7
    unquoted: [users.*, users.*.password]
    data-keys: [users.*]
  # From 1.7 the chart checks the names of users and databases itself.
  - object: User
    releases: ..1.7
    names: ["{$release}-{users.*|dashes}"]
    unquoted: [users.*]
    constraints:
      - {fields: [users.*], max-length: 80}
  - object: Database
    releases: ..1.7
    names: ["{$release}-{databases.*|dashes}"]
    unquoted: [databases.*]
    constraints:
      - {fields: [databases.*], max-length: 80}
  - object: Grant
    releases: ..1.7
    unquoted: ["databases.*.roles.admin[]", "databases.*.roles.readonly[]"]
  - object: Grant
    names:
      - "{$release}-{databases.*|dashes}-{databases.*.roles.admin[]|dashes}"
      - "{$release}-{databases.*|dashes}-{databases.*.roles.readonly[]|dashes}"
  - object: Secret
    when: backup.enabled
    unquoted: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword]
  - object: CronJob
    when: backup.enabled
    required: [backup.schedule]
    schedules: [backup.schedule]
    unquoted: [backup.s3Region]
  - object: CronJob
    when: backup.enabled
    releases: ..1.7.2
    names: ["{$release}-backup"]
  - object: Pod
    resources: [resources]
