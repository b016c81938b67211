kind: Redis
doc: A replicated Redis, with Sentinel for failover.
deleting: its volumes, with every key
fields:
  replicas: How many servers run, the master included.
  resources:
    doc: CPU and memory of each server, and of the Sentinels unless they have their own. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's volume is. The number 0, or null, means no volume and nothing saved.
    risks: shrunk
    loses: the keys saved on the volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the master behind a load balancer that outside clients can reach. From 1.7 it needs TLS, and can only be turned on at creation.
  version:
    doc: The major version that the servers run.
    risks: shrunk
    loses: saved data that the older version cannot read
  authEnabled: Makes clients log in with a generated password. Null turns that off, although a read shows it on.
  tls: Encryption of connections. It is not implied by `external`.
  tls.authClients:
    doc: Whether clients must show a certificate. The platform issues none for them.
    type: TlsAuthClients
  tls.enabled: 'Makes the servers and Sentinels speak TLS and nothing else. Choose at creation: a later change is refused or fails the Helm release.'
  minReplicasToWrite: The master refuses writes while fewer replicas than this keep up with it. It must be below `replicas`.
  minReplicasMaxLag: How many seconds a replica may be behind and still count as keeping up. It cannot be 0 beside `minReplicasToWrite`.
  sentinel: The size of the Sentinels, where it should differ from the servers'.
  sentinel.resources:
    doc: CPU and memory of each Sentinel.
    type: Resources
  sentinel.resourcesPreset:
    doc: A named size for each Sentinel. Unset, it is the servers'.
    type: ResourcesPreset

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, version]
  resource-blocks:
    - paths: [resources]
    - paths: [sentinel.resources]
      releases: "1.7.."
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
  restarts: [resources, sentinel.resources, version, authEnabled, tls.authClients]
  effects:
    - {field: size, change: disabled, destroys: "the keys saved on the volumes, since 0 or null turns persistence off"}
    - field: size
      change: enabled
      refused: the operator cannot add a volume to running servers; create another application
    - {field: tls.enabled, flips: tls.enabled, refused: "this is fixed at creation; restore the old value, or create another application", rule: redis.tls-fixed}
    - field: external
      change: enabled
      after: tls.enabled
      versions: "1.7.."
      refused: this can only be turned on at creation; make a new Redis
      rule: redis.external-fixed
    - field: external
      change: enabled
      versions: "1.7.."
      refused: this can only be turned on at creation, together with `tls.enabled`; make a new Redis
      rule: redis.external-needs-tls

footprint:
  parts:
    - name: servers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{when: size, size: .size, class: .storageClass}]
    - name: sentinels
      count: [{versions: "1.7.1..", when: replicas == 1, value: 1}, 3]
      containers:
        - preset: [.sentinel.resourcesPreset, .resourcesPreset]
          resources: [.sentinel.resources, {when: not sentinel.resourcesPreset, value: .resources}]
    - {name: external address, when: external, load-balancer: true}
