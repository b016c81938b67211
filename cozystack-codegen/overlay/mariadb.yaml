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
