kind: OpenSearch
doc: An OpenSearch cluster for search and log analytics.
deleting: its volumes, with every index (releases before 1.6.4 leave the volumes behind)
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
    loses: indexes on the nodes' volumes
  storageClass: 'The storage class that provides the volumes. Name one if you will scale: empty means `replicated` for a single node and `local` for more.'
  external: Puts the cluster, and Dashboards if it runs, behind load balancers that outside clients can reach.
  topologySpreadPolicy: Whether keeping the nodes apart is a wish (`soft`) or a condition for starting them (`hard`).
  version:
    doc: The major version that the nodes run.
    risks: shrunk
    loses: indexes that the older version cannot read
  images: Replacements for the platform's images.
  images.opensearch: The image that the nodes run. Empty picks it by `version`.
  nodeRoles: What every node does. At least one role must be on.
  nodeRoles.data: Nodes hold indexes and search them.
  nodeRoles.ingest: Nodes run ingest pipelines.
  nodeRoles.master: Nodes may be elected to manage the cluster.
  nodeRoles.ml: Nodes run machine-learning tasks.
  users:
    doc: Accounts by name, besides `admin`.
    type: User
  users.*.password:
    doc: 'The account''s password. Set it yourself: a generated one goes to a Secret that tenants cannot read.'
    sensitive: true
  users.*.roles: The security roles that it holds. An empty list gives `readall`.
  dashboards: OpenSearch Dashboards, the web interface.
  dashboards.enabled: Runs Dashboards. From 1.7 the application's name may then have 41 characters, or 32 if it is external.
  dashboards.replicas: How many Dashboards pods run. A 0 counts as 1.
  dashboards.resources:
    doc: CPU and memory of each Dashboards pod. What is left out comes from the preset.
    type: Resources
  dashboards.resourcesPreset:
    doc: A named size for each Dashboards pod.
    type: ResourcesPreset
  tls: Encryption of client connections, which is always on.
  tls.issuer:
    doc: Who signs the certificate. Unset, that is `cert-manager` for an external cluster and the operator otherwise; version `v1` cannot name `cert-manager`.
    type: TlsIssuer
retired:
  - path: images
    consequence: the platform's image runs in place of this one, and may not read data that a newer one wrote

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset, images, nodeRoles, dashboards]
    - paths: [version]
      releases: "1.7.."
  resource-blocks:
    - paths: [resources]
    - paths: [dashboards.resources]
      when: dashboards.enabled
  interpolated:
    - paths: [storageClass]
      at: [plain]
    - paths: [users.*]
      keys: true
      at: [plain-end]
    - paths: [images.opensearch]
      at: [plain]
      releases: "..1.7"
  memory:
    - paths: [""]
      needs-more-than: 512Mi
    - paths: [dashboards]
      needs-more-than: 256Mi
      when: dashboards.enabled

values:
  - object: OpenSearchCluster
    required: [replicas, size]
    unquoted: [size, storageClass]
    storage-classes: [storageClass]
  - object: OpenSearchCluster
    releases: ..1.7
    unquoted: [images.opensearch]
  - object: Secret
    names: ["{$release}-user-{users.*}"]
  - object: Service
    when: external and dashboards.enabled
    names: ["{$release}-dashboards-external"]
  - object: WorkloadMonitor
    constraints:
      - {fields: [replicas], minimum: 0}
  - object: Pod
    resources: [resources]
  - object: Pod
    when: dashboards.enabled
    resources: [dashboards.resources]

changes:
  read-when:
    dashboards: dashboards.enabled
  inherits:
    storageClass: [{when: replicas == 1, value: replicated}, local]
    tls.issuer: [{versions: "1.7..", when: external, value: cert-manager}, operator]
  volumes: [size]
  restarts: [resources, dashboards.resources, version, images, nodeRoles, topologySpreadPolicy, tls.issuer]
  effects:
    - field: version
      change: shrunk
      refused: the operator refuses a lower version; keep it, or create another application
    - field: version
      before: version == v1
      after: version == v3
      refused: the operator moves one major version at a time; go to v2 first

footprint:
  not-counted: [the temporary bootstrap pod]
  parts:
    - name: nodes
      count: .replicas
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes:
        - size: .size
          class: [.storageClass, {when: replicas == 1, value: replicated}, local]
    - name: dashboards
      when: dashboards.enabled
      count: {when: dashboards.replicas, value: .dashboards.replicas}
      containers: [{preset: [.dashboards.resourcesPreset, c1.small], resources: .dashboards.resources}]
    - {name: external address, when: external, load-balancer: true}
    - {name: dashboards address, when: external and dashboards.enabled, load-balancer: true}
