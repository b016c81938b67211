kind: Valkey
doc: A replicated Valkey, which speaks Redis's protocol, with Sentinel for failover.
deleting: its volumes, with every key
fields:
  replicas: How many servers run, the master included.
  resources:
    doc: CPU and memory of each server. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's volume is.
    risks: shrunk
    loses: the keys saved on the volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the master behind a load balancer that outside clients can reach. That traffic is not encrypted.
  version:
    doc: The major version that the servers run.
    risks: shrunk
    loses: saved data that the older version cannot read
  authEnabled: 'Makes clients log in with a generated password. Never send null: it removes the default, although a read shows it on.'

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
      when: size

values:
  - object: RedisFailover
    when: size
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
  - object: Service
    when: external
    names: ["{$release}-external-lb"]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Pod
    resources: [resources]

changes:
  read-when:
    storageClass: size
  volumes: [size]
  restarts: [resources, version, authEnabled]
  effects:
    - {field: size, change: disabled, destroys: "the keys saved on the volumes, since 0 or null turns persistence off"}
    - field: size
      change: enabled
      refused: the operator cannot add a volume to running servers; create another application

footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{when: size, size: .size, class: .storageClass}]
    - name: sentinels
      count: 3
      containers: [{preset: .resourcesPreset, resources: .resources}]
    - {name: external address, when: external, load-balancer: true}
