kind: MariaDB
doc: A MariaDB primary with replicas.
deleting: its volumes, with every database
former-kinds:
  MySQL: it is now MariaDB
fields:
  replicas: How many servers run, the primary included. With only one there are no separate Services for writing and reading.
  resources:
    doc: CPU and memory of each server. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's volume is.
    risks: shrunk
    loses: data on the servers' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the primary behind a load balancer that outside clients can reach.
  version:
    doc: The version series that the servers run.
    risks: shrunk
    loses: data that the older version cannot read
  tls: Encryption of client connections, which the server always offers.
  tls.issuer:
    doc: Who signs the certificate; the external host name is in it only with `cert-manager`. Switching restarts the servers under a new authority.
    type: TlsIssuer
  tls.required: Turns away unencrypted clients.
  users:
    doc: Accounts by name. Their passwords, and that of `root`, are in the credentials Secret.
    type: User
  users.*.maxUserConnections: How many connections the account may hold at once. It has no effect on `root`.
  users.*.password:
    doc: 'The account''s password, which 1.6 pastes into YAML unquoted: avoid ` #`, `: `, leading punctuation and bare numbers. From 1.7 it is always generated, and this is ignored.'
    sensitive: true
  databases:
    doc: Databases by name. Renaming a key drops the old database and makes an empty one.
    type: Database
    destroys: removed
    loses: the database and its data
  databases.*.roles: Which users may use the database. On 1.6 it must be present, even if empty.
  databases.*.roles.admin: Users who may read and change everything in it. Each should be a key of `users`.
  databases.*.roles.readonly: Users who may only read it. Do not list them under `admin` too.
  backup: Scheduled dumps to your own S3 storage. Backup Plans supersede them.
  backup.enabled: Turns the dumps on. Give real S3 settings too, since the placeholders are taken at face value.
  backup.cleanupStrategy: The `restic forget` flags that say which dumps are retained.
  backup.resticPassword:
    doc: The password that encrypts the dumps. They cannot be restored without it.
    sensitive: true
  backup.s3AccessKey:
    doc: The id of the S3 key pair.
    sensitive: true
  backup.s3SecretKey:
    doc: The secret half of the S3 key pair.
    sensitive: true
  backup.s3Bucket: 'Where to write: the service''s host, a slash and the bucket.'
  backup.s3Region: The region that the bucket is in.
  backup.schedule: When to take a dump, as a cron line.
retired:
  - path: users.*.password
    advice: passwords are generated; read this user's from the Secret `{release}-credentials`, and remove the field
    consequence: the user keeps this password, and from now on it is only in the Secret `{release}-credentials`

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version, users, backup]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [users.*.password]
      at: [plain]
      releases: "..1.7"
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [key, plain]
    - paths: [databases.*]
      keys: true
      at: [plain]
    - paths: ["databases.*.roles.admin[]", "databases.*.roles.readonly[]"]
      at: [plain]
    - paths: [backup.s3AccessKey, backup.s3SecretKey, backup.resticPassword, backup.s3Region]
      at: [plain]
      when: backup.enabled
    - paths: [backup.schedule]
      at: [quoted]
      when: backup.enabled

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

changes:
  read-when:
    backup: backup.enabled
  volumes: [size]
  restarts: [resources, version, tls.issuer]
  effects:
    - {field: replicas, flips: replicas > 1, restarts: "the servers, to switch replication"}
    - {field: databases, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: users, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: backup.cleanupStrategy, change: keeps-less, risks: the older backups}

footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - name: exporter
      containers: [{limits: {cpu: 300m, memory: 512Mi}, requests: {cpu: 50m, memory: 64Mi}}]
    - {name: external address, when: external, load-balancer: true}
