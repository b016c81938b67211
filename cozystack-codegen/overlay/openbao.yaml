kind: OpenBAO
doc: An OpenBao server, which keeps secrets. The platform publishes neither a root token nor unseal keys.
deleting: its volumes, with every stored secret
child-releases: [-system]
fields:
  replicas:
    doc: How many servers run. One stores its data in files and several use Raft, so the two layouts differ.
    risks: crosses-one
    loses: every stored secret
  resources:
    doc: CPU and memory of each server. What is left out comes from the preset.
    type: Resources
  resourcesPreset:
    doc: A named size for each server.
    type: ResourcesPreset
  size:
    doc: How large each server's volume is. Write it with a unit, since a bare number fails the Helm release.
    risks: shrunk
    loses: the stored secrets
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the server behind load balancers that outside clients can reach. On 1.6 it speaks plain HTTP there.
  ui: Serves the web interface.
  seal: How the server unlocks its data after a start.
  seal.type:
    doc: With `shamir` people unseal it; with `static` it does so itself, from a key in a Secret. There is no way back from `static`.
    type: SealType
  seal.allowMigration: Permits moving a running server from `shamir` to `static`.
  seal.secretName: The Secret that has the static key. It takes a platform administrator to create one.
  seal.keyId: A name for the static key. Give each new key a new one.
  seal.previousSecretName: While keys are rotated, the Secret that has the old one. It needs `previousKeyId`.
  seal.previousKeyId: While keys are rotated, the name of the old one.
patches:
  - {field: seal, versions: '1.6.5..1.7', from: '1.7'}

chart:
  renders-in: tenant
  required:
    - paths: [resourcesPreset]
  resource-blocks:
    - paths: [resources]
  interpolated:
    - paths: [storageClass]
      at: [plain]
  quorums:
    - paths: [replicas]

values:
  - object: StatefulSet
    names: [$release]
    required: [size]
    resources: [resources]
    storage-classes: [storageClass]
    constraints:
      - {fields: [size], exclusive-minimum: 0}
  - object: WorkloadMonitor
    required: [replicas]
    constraints:
      - {fields: [replicas], minimum: 0}

changes:
  volumes: [size]
  restarts: [resources, seal.type, seal.secretName, seal.previousSecretName]
  effects:
    - {field: replicas, flips: replicas > 1, restarts: "the servers, with another storage backend"}
    - {field: size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - field: seal.type
      before: seal.type == static
      refused: a static seal cannot go back to shamir; keep it
      rule: openbao.seal-change

footprint:
  parts:
    - name: servers
      count: {when: replicas > 1, value: .replicas}
      containers: [{preset: .resourcesPreset, resources: .resources}]
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
    - {name: UI address, when: external and ui, load-balancer: true}
    - {name: active and standby addresses, when: external and replicas > 1, count: 2, load-balancer: true}
