kind: Etcd
doc: The store behind a tenant's Kubernetes clusters, always named `etcd`. Clusters find it only if the Tenant's `etcd` switch made it.
deleting: its volumes, with the state of every Kubernetes cluster that uses it
stage: foundation
module: {name: etcd, switch: etcd}
fields:
  version:
    doc: The full version number to run, with no leading `v`.
    risks: shrunk
    loses: data that the older version cannot read
  size:
    doc: 'How large each member''s volume is. Write a string in `Ki`, `Mi` or `Gi`: a number fails, and any other unit sets the database''s quota to 0.'
    risks: shrunk
    loses: the state of every Kubernetes cluster that uses it
  storageClass:
    doc: The storage class that provides the volumes. Empty leaves the choice to the platform.
    immutable: true
  replicas: How many members run. Choose an odd number.
  resources:
    doc: CPU and memory of each member. There is no preset, so null lifts the limits altogether.
    type: Resources
  affinity: A pod affinity, in place of the rule that spreads members over nodes. Members that already exist keep theirs.

chart:
  renders-in: tenant
  required:
    - paths: [size]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
  quorums:
    - paths: [replicas]

values:
  - object: EtcdCluster
    required: [version, replicas]
    unquoted: [storageClass]
    unquoted-amounts: [size]
    storage-classes: [storageClass]
    constraints:
      - {fields: [replicas], minimum: 0}
      - fields: [version]
        pattern:
          regex: '^[0-9]+\.[0-9]+\.[0-9]+$'
          expected: three numbers with no `v`, such as 3.6.11
  - object: Pod
    resources: [resources]

changes:
  volumes: [size]
  restarts: [resources, version]

footprint:
  not-counted: [what an autoscaler changes when it sizes a new pod]
  parts:
    - name: members
      count: .replicas
      containers: [{resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
