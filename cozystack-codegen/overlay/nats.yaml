kind: NATS
doc: A cluster of NATS message servers.
deleting: its volumes, with every JetStream stream
child-releases: [-system]
fields:
  replicas: How many servers run.
  resources:
    doc: CPU and memory of each server. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  storageClass: The storage class that provides JetStream's volumes. Empty leaves the choice to the platform.
  external: Puts the servers behind a load balancer that outside clients can reach.
  tls: Encryption of connections.
  tls.enabled: Makes the servers use TLS. Unset, it follows `external`.
  users:
    doc: Accounts by name. Their passwords are in the credentials Secret.
    type: User
  users.*.password:
    doc: The account's password, generated if unset. Avoid `"` and backslashes, which are not escaped on the way to the server.
    sensitive: true
  jetstream:
    doc: JetStream, which keeps messages on disk.
    type: JetStream
  jetstream.enabled:
    doc: Runs JetStream, with a volume for each server.
    risks: disabled
    loses: every stream and its messages
  jetstream.size:
    doc: How large each of those volumes is.
    risks: shrunk
    loses: streams and their messages
  config: Server settings that have no field of their own. Nothing checks them before they are used.
  config.merge:
    doc: Settings laid over the generated configuration. Before 1.6.4, `accounts` here clashes with `users`.
    sensitive: true
  config.resolver:
    doc: Settings of the account resolver, for logins by JWT.
    sensitive: true

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, tls, jetstream, config]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*.password]
      at: [quoted]
    - paths: [users.*]
      keys: true
      at: [quoted]

values:
  - object: StatefulSet
    names: [$release]
    resources: [resources]
  - object: StatefulSet
    when: jetstream.enabled
    storage-classes: [storageClass]
    constraints:
      - {fields: [jetstream.size], exclusive-minimum: 0}
  - object: Secret
    data-keys: [users.*]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}

changes:
  read-when:
    jetstream: jetstream.enabled
    storageClass: jetstream.enabled
    config.resolver: config.resolver.enabled
  inherits:
    tls.enabled: .external
  volumes: [jetstream.size]
  restarts: [resources, replicas, users, config.merge, config.resolver, config.resolver.enabled]
  effects:
    - {field: tls.enabled, flips: tls.enabled, restarts: the servers}
    - field: replicas
      change: shrunk
      before: jetstream.enabled
      risks: the streams that only the removed servers hold, since their volumes are deleted
    - {field: jetstream.size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - {field: jetstream.enabled, flips: jetstream.enabled, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}

footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}, {}, {}]
      volumes: [{when: jetstream.enabled, size: .jetstream.size, class: .storageClass}]
    - {name: tool pod, containers: [{}]}
    - {name: external address, when: external, load-balancer: true}
