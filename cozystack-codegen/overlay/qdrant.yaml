kind: Qdrant
doc: A Qdrant vector database. Its API key is generated and put in a Secret.
deleting: its volumes, with every collection
child-releases: [-system]
fields:
  replicas: How many nodes run.
  resources:
    doc: CPU and memory of each node. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each node.
    type: ResourcesPreset
  size:
    doc: How large each node's volume is.
    risks: shrunk
    loses: collections on the nodes' volumes
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the nodes behind a load balancer that outside clients can reach.
  tls: Encryption of connections.
  tls.enabled: Makes the nodes use TLS. Unset, it follows `external`.

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, tls]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]

values:
  - object: StatefulSet
    names: [$release]
    required: [size]
    resources: [resources]
    unquoted: [storageClass]
    storage-classes: [storageClass]
    constraints:
      - {fields: [size], exclusive-minimum: 0}
  - object: Job
    releases: ..1.7.2
    names: ["{$release}-qdrant-cleanup"]
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}

changes:
  inherits:
    tls.enabled: .external
  volumes: [size]
  restarts: [resources]
  effects:
    - {field: tls.enabled, flips: tls.enabled, restarts: the peers}
    - {field: size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}

footprint:
  parts:
    - name: peers
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
