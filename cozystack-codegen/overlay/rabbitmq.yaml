kind: RabbitMQ
doc: A cluster of RabbitMQ message brokers.
deleting: its volumes, with every queue and message
fields:
  replicas: How many brokers run. Choose an odd number.
  resources:
    doc: CPU and memory of each broker. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each broker.
    type: ResourcesPreset
  size:
    doc: How large each broker's volume is.
    risks: shrunk
    loses: messages on the brokers' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the brokers, with their management port, behind a load balancer that outside clients can reach.
  version:
    doc: The version series that the brokers run.
    risks: shrunk
    loses: queues and messages that the older version cannot read
  users:
    doc: Accounts by name, each with a credentials Secret of its own.
    type: User
  users.*.password:
    doc: 'The account''s password, generated if unset. On 1.6 it is pasted into YAML unquoted: avoid ` #`, `: `, leading punctuation and bare numbers.'
    sensitive: true
  vhosts:
    doc: Virtual hosts by name; `/` does not work as a key. Renaming a key drops the old host and makes an empty one.
    type: VirtualHost
    destroys: removed
    loses: the virtual host, with its queues and messages
  vhosts.*.roles: Which users may use the virtual host.
  vhosts.*.roles.admin: Users who may configure it, publish and consume. Each should be a key of `users`.
  vhosts.*.roles.readonly: Users who may only consume. Do not list them under `admin` too.
  tls: Encryption of connections. It is not implied by `external`.
  tls.enabled: Opens encrypted ports, 5671 and 15671, beside the plain ones.
  tls.disableNonTLSListeners: Shuts the plain ports. It is refused beside `users` or `vhosts`, which have to be emptied in an update of their own first.
patches:
  - {field: resourcesPreset, versions: '1.6.4..1.7', from: '1.7'}

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass, users.*.password]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [plain]
  memory:
    - paths: [""]
      needs-more-than: 128Mi
  quorums:
    - paths: [replicas]

values:
  - object: RabbitmqCluster
    required: [replicas]
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: User
    names: ["{$release}-{users.*|kebabcase}"]
  - object: Secret
    unquoted: [users.*, users.*.password]
  - object: Vhost
    names: ["{$release}-{vhosts.*|kebabcase}"]
    unquoted: [vhosts.*]
  - object: Permission
    names:
      - "{$release}-{vhosts.*|kebabcase}-{vhosts.*.roles.admin[]|kebabcase}"
      - "{$release}-{vhosts.*|kebabcase}-{vhosts.*.roles.readonly[]|kebabcase}"
  - object: Pod
    resources: [resources]

changes:
  volumes: [size]
  restarts: [resources, version, tls.disableNonTLSListeners]
  effects:
    - field: replicas
      change: shrunk
      refused: the operator does not scale a cluster down; keep the count, or create another application
    - {field: vhosts, change: respelled, refused: "the new name gives the same object as the old one, whose name the operator will not change; keep the old spelling"}
    - {field: tls.enabled, flips: tls.enabled, restarts: the brokers}

footprint:
  parts:
    - name: brokers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
