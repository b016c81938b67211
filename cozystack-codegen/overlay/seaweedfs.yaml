kind: SeaweedFS
doc: The S3 storage behind a tenant's buckets. The Tenant's `seaweedfs` switch makes it.
deleting: its volumes, with every bucket
stage: foundation
module: {name: seaweedfs, switch: seaweedfs}
child-releases: [-system]
fields:
  cosi: The driver that gives each Bucket its S3 identities. The `Client` topology ignores it.
  cosi.orphanIdentities: What happens to an S3 identity that no Bucket uses any more. `auto` deletes it, unless `filer.grpcHost` is set, and `report` only reports it.
  lifecycle: Enforces the buckets' rules for expiry. The `Client` topology ignores it.
  lifecycle.enabled: Deletes objects once they expire. Turning it on deletes those that have expired already.
  lifecycle.storageClass: The storage class for its volume. Changing it while `enabled` is on makes every later update fail.
  host: The public name of the S3 service. Empty gives `s3.` under the tenant's domain.
  topology:
    doc: One set of volume servers (`Simple`), a set in each zone (`MultiZone`), or only a link to a SeaweedFS elsewhere (`Client`).
    immutable: true
  replicationFactor: How many copies of the data are stored, from 1 up. With `MultiZone` there must be as many zones.
  db:
    doc: The PostgreSQL cluster that holds the names and metadata of objects.
    type: Database
  db.replicas: How many instances run, the primary included.
  db.resources:
    doc: CPU and memory of each instance. What is left out comes from the preset.
    type: Resources
  db.resourcesPreset:
    doc: A named size for each instance.
    type: ResourcesPreset
  db.size:
    doc: How large each instance's volume is.
    risks: shrunk
    loses: the names and metadata of every object
  db.storageClass:
    doc: The storage class that provides those volumes. Empty leaves the choice to the platform.
    immutable: true
  master: The servers that keep track of where data lies.
  master.replicas: How many masters run. Choose an odd number.
  master.resources:
    doc: CPU and memory of each master. What is left out comes from the preset.
    type: Resources
  master.resourcesPreset:
    doc: A named size for each master.
    type: ResourcesPreset
  master.volumeSizeLimitMB: A data file is closed to writes once it has this many megabytes.
  filer: The servers that map names to stored data.
  filer.grpcHost: The name under which the filer is published. With `Client` it is needed, and names the remote filer.
  filer.grpcPort: The port that goes with `grpcHost`.
  filer.replicas: How many filers run.
  filer.resources:
    doc: CPU and memory of each filer. What is left out comes from the preset.
    type: Resources
  filer.resourcesPreset:
    doc: A named size for each filer.
    type: ResourcesPreset
  filer.whitelist: The networks that may reach the published filer. Empty lets nobody in.
  volume:
    doc: The servers that hold the data.
    type: VolumeServers
  volume.diskType: A label for the main servers' disks, in lower-case letters and digits. Pools must use other labels.
  volume.replicas: How many main servers run. Nothing checks that they are enough for `replicationFactor`.
  volume.resources:
    doc: CPU and memory of each main server. Pools inherit the preset, and not these amounts.
    type: Resources
  volume.resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  volume.size:
    doc: How large each server's disk is.
    risks: shrunk
    loses: objects on the servers' disks
  volume.storageClass:
    doc: The storage class that provides the disks. Empty leaves the choice to the platform.
    immutable: true
  volume.pools:
    doc: More sets of servers by name, for a Bucket's `storagePool` to pick. Only `Simple` allows them here.
    type: StoragePool
    risks: removed
    loses: the objects in that pool
  volume.pools.*.size:
    risks: shrunk
    loses: the objects in that pool
  volume.pools.*.storageClass:
    immutable: true
  volume.zones:
    doc: The zones by name. `MultiZone` needs them, and `Simple` ignores them.
    type: Zone
    risks: removed
    loses: the objects in that zone
  volume.zones.*.dataCenter: What SeaweedFS calls the zone. Unset, it is the zone's key.
  volume.zones.*.nodeSelector: The node labels that place the zone's servers, as YAML text. Unset, nodes are picked by their zone label.
  volume.zones.*.replicas: How many main servers run in the zone.
  volume.zones.*.size:
    doc: How large each of their disks is.
    risks: shrunk
    loses: the objects in that zone
  volume.zones.*.storageClass:
    doc: The storage class that provides their disks.
    immutable: true
  volume.zones.*.pools:
    doc: More sets of servers in this zone, by name. Pools of one name must have the same `diskType` in every zone.
    type: StoragePool
    risks: removed
    loses: the objects in that pool
  volume.zones.*.pools.*.size:
    risks: shrunk
    loses: the objects in that pool
  volume.zones.*.pools.*.storageClass:
    immutable: true
  s3:
    doc: The servers that speak the S3 protocol.
    type: S3Gateway
  s3.replicas: How many S3 servers run.
  s3.resources:
    doc: CPU and memory of each S3 server. What is left out comes from the preset.
    type: Resources
  s3.resourcesPreset:
    doc: A named size for each S3 server.
    type: ResourcesPreset
types:
  StoragePool:
    doc: A set of volume servers with its own kind of disk. Its name may not end in `-lock` or `-readonly`.
    fields:
      diskType: A label for the pool's disks, in lower-case letters and digits. It must differ from the main servers'.
      replicas: How many servers the pool has.
      resources:
        doc: CPU and memory of each server. What is left out comes from the preset.
        type: Resources
      resourcesPreset:
        doc: A named size for each server. Unset, it is the main servers'.
        type: ResourcesPreset
      size: How large each server's disk is. Unset, it is the zone's or else the main servers'.
      storageClass: The storage class that provides the disks. Unset, it is inherited in the same way.
patches:
  - field: cosi
    versions: '1.6.6..1.7, 1.7.2..'
    schema:
      type: object
      default: {}
      properties:
        orphanIdentities: {type: string, default: auto, enum: [auto, report, delete]}
  - field: lifecycle
    versions: '1.7.2..'
    schema:
      type: object
      default: {}
      properties:
        enabled: {type: boolean, default: false}
        storageClass:
          type: string
          default: ''
          maxLength: 253
          pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$'

chart:
  renders-in: tenant
  quorums:
    - paths: [master.replicas]
      when: topology != Client
  modules:
    ingress:
      paths: [""]
      when: topology != Client

values:
  - object: Ingress
    when: &hosted topology != Client
    hosts: [host, filer.grpcHost]
    unquoted: [host, filer.grpcHost]
  - object: Service
    when: topology != Client and filer.grpcHost
    names: ["{$release}-filer-external"]
  - object: Cluster
    when: *hosted
    required: [db.replicas, db.size]
    unquoted: [db.size, db.storageClass]
    storage-classes: [db.storageClass]
    constraints:
      - {fields: [db.replicas], minimum: 1}
  - object: WorkloadMonitor
    when: *hosted
    required: [master.replicas, filer.replicas, s3.replicas]
    constraints:
      - {fields: [master.replicas, filer.replicas, s3.replicas], minimum: 0}
  - object: Deployment
    when: *hosted
    resources: [s3.resources]
  - object: StatefulSet
    when: *hosted
    resources: [master.resources, filer.resources, volume.resources]
  - object: StatefulSet
    when: topology == Simple
    names: ["seaweedfs-volume-{volume.pools.*}"]
    required: [volume.replicas, volume.size]
    resources: [volume.pools.*.resources]
    unquoted: [volume.pools.*, volume.storageClass, volume.pools.*.storageClass]
    storage-classes: [volume.storageClass, volume.pools.*.storageClass]
    constraints:
      - {fields: [volume.replicas, volume.pools.*.replicas], minimum: 0}
      - {fields: [volume.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == Simple and volume.pools.*.size
    constraints:
      - {fields: [volume.pools.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: &zoned topology == MultiZone
    names:
      - "seaweedfs-volume-{volume.zones.*}"
      - "seaweedfs-volume-{volume.zones.*}-{volume.zones.*.pools.*}"
    node-selectors: [volume.zones.*.nodeSelector]
    resources: [volume.zones.*.pools.*.resources]
    unquoted: [volume.zones.*, volume.zones.*.storageClass, volume.zones.*.pools.*.storageClass]
    storage-classes: [volume.zones.*.storageClass, volume.zones.*.pools.*.storageClass]
    constraints:
      - {fields: [volume.zones.*.replicas, volume.zones.*.pools.*.replicas], minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and volume.zones.*.size
    constraints:
      - {fields: [volume.zones.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and volume.zones.*.pools.*.size
    constraints:
      - {fields: [volume.zones.*.pools.*.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.nodeSelector
    labels: [volume.zones.*]
  # A zone inherits from `volume` what it does not set.
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.size
    required: [volume.size]
    constraints:
      - {fields: [volume.size], exclusive-minimum: 0}
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.storageClass
    unquoted: [volume.storageClass]
    storage-classes: [volume.storageClass]
  - object: StatefulSet
    when: topology == MultiZone and not volume.zones.*.replicas > -1
    required: [volume.replicas]
    constraints:
      - {fields: [volume.replicas], minimum: 0}
  - object: BucketClass
    when: *hosted
    unquoted: [volume.pools.*.diskType]
  - object: BucketClass
    when: *zoned
    unquoted: [volume.zones.*.pools.*.diskType]
  - object: ServiceAccount
    labels: [$name]
    unquoted: [$name]
  - object: StatefulSet
    when: *hosted
    # It names a volume `data-<namespace>`.
    constraints:
      - {fields: [$namespace], max-length: 58}
  - object: Pod
    when: *hosted
    resources: [db.resources]

changes:
  read-when:
    replicationFactor: topology != Client
    db: topology != Client
    master: topology != Client
    s3: topology != Client
    volume: topology != Client
    filer.resources: topology != Client
    filer.grpcHost: topology == Client
    filer.grpcPort: topology == Client
    volume.size: topology == Simple
    volume.storageClass: topology == Simple
    volume.pools: topology == Simple
    volume.zones: topology == MultiZone
    lifecycle: topology != Client
  inherits:
    volume.pools.*.size: .volume.size
    volume.pools.*.storageClass: .volume.storageClass
    volume.pools.*.resourcesPreset: .volume.resourcesPreset
    volume.zones.*.size: .volume.size
    volume.zones.*.storageClass: .volume.storageClass
    volume.zones.*.pools.*.size: [.volume.zones.*.size, .volume.size]
    volume.zones.*.pools.*.storageClass: [.volume.zones.*.storageClass, .volume.storageClass]
    volume.zones.*.pools.*.resourcesPreset: .volume.resourcesPreset
  volumes: [db.size, volume.size, volume.pools.*.size, volume.zones.*.size, volume.zones.*.pools.*.size]
  restarts:
    - host
    - replicationFactor
    - db.resources
    - master.replicas
    - master.resources
    - master.volumeSizeLimitMB
    - filer.resources
    - filer.grpcHost
    - filer.grpcPort
    - s3.resources
    - volume.resources
    - volume.diskType
    - volume.pools.*.resources
    - volume.pools.*.diskType
    - volume.zones.*.dataCenter
    - volume.zones.*.nodeSelector
    - volume.zones.*.pools.*.resources
    - volume.zones.*.pools.*.diskType
  effects:
    - {field: topology, refused: "this is fixed at creation; restore the old value, or create another application", rule: seaweedfs.topology-fixed}
    - {field: lifecycle.enabled, change: enabled, risks: the objects that have already expired}
    - {field: lifecycle.storageClass, before: lifecycle.enabled, after: lifecycle.enabled, refused: "existing volumes cannot change their storage class; restore the old value"}

footprint:
  parts:
    - name: provisioner
      containers: [{limits: {cpu: 500m, memory: 512Mi}, requests: {cpu: 100m, memory: 128Mi}}, {}]
    - name: masters
      when: topology != Client
      count: .master.replicas
      containers: [{preset: .master.resourcesPreset, resources: .master.resources}]
    - name: filers
      when: topology != Client
      count: .filer.replicas
      containers: [{preset: .filer.resourcesPreset, resources: .filer.resources}]
    - name: S3 gateways
      when: topology != Client
      count: .s3.replicas
      containers: [{preset: .s3.resourcesPreset, resources: .s3.resources}]
    - name: database
      when: topology != Client
      count: .db.replicas
      containers: [{preset: .db.resourcesPreset, resources: .db.resources}]
      volumes: [{size: .db.size, class: .db.storageClass}]
    - name: volume servers
      when: topology == Simple
      count: .volume.replicas
      containers: [{preset: .volume.resourcesPreset, resources: .volume.resources}]
      volumes: [{size: .volume.size, class: .volume.storageClass}]
    # A pool inherits the preset, and not `volume.resources`.
    - name: pool
      for-each: volume.pools.*
      when: topology == Simple
      count: [.volume.pools.*.replicas, .volume.replicas]
      containers:
        - preset: [.volume.pools.*.resourcesPreset, .volume.resourcesPreset]
          resources: .volume.pools.*.resources
      volumes:
        - size: [.volume.pools.*.size, .volume.size]
          class: [.volume.pools.*.storageClass, .volume.storageClass]
    - name: zone
      for-each: volume.zones.*
      when: topology == MultiZone
      count: [.volume.zones.*.replicas, .volume.replicas]
      containers: [{preset: .volume.resourcesPreset, resources: .volume.resources}]
      volumes:
        - size: [.volume.zones.*.size, .volume.size]
          class: [.volume.zones.*.storageClass, .volume.storageClass]
    - name: zone pool
      for-each: volume.zones.*.pools.*
      when: topology == MultiZone
      count: [.volume.zones.*.pools.*.replicas, .volume.zones.*.replicas, .volume.replicas]
      containers:
        - preset: [.volume.zones.*.pools.*.resourcesPreset, .volume.resourcesPreset]
          resources: .volume.zones.*.pools.*.resources
      volumes:
        - size: [.volume.zones.*.pools.*.size, .volume.zones.*.size, .volume.size]
          class: [.volume.zones.*.pools.*.storageClass, .volume.zones.*.storageClass, .volume.storageClass]
