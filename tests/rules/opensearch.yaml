- rule: api.memory-floor
  flags:
    spec.resources.memory: {resources: {memory: 512}}
  passes:
    - {resources: {memory: 2Gi}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  releases: ["1.7.3"]
  flags:
    spec.version: {version: null}
- rule: common.null-key
  flags:
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: c1.medium}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: opensearch.dashboards-name
  flags:
    metadata.name: {external: true, dashboards: {enabled: true}, $metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddd}}
  passes:
    - {external: false, dashboards: {enabled: true}, $metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddd}}
- rule: opensearch.empty-replaced
  flags:
    spec.users.app.roles: {users: {app: {roles: []}}}
  passes:
    - {users: {app: {roles: [readall]}}}
- rule: opensearch.issuer-version
  flags:
    spec.tls.issuer: {version: v1, tls: {issuer: cert-manager}}
  passes:
    - {version: v2, tls: {issuer: cert-manager}}
- rule: opensearch.missing-role
  flags:
    spec.nodeRoles.master: {nodeRoles: {master: false}}
  passes:
    - {nodeRoles: {ingest: false}}
- rule: opensearch.node-roles
  flags:
    spec.nodeRoles: {nodeRoles: {master: false, data: false, ingest: false}}
  passes:
    - {nodeRoles: {master: true, data: false, ingest: false}}
- rule: resources.too-little-memory
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true, dashboards: {enabled: true}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true, dashboards: {enabled: true}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 3}
- rule: value.object-name
  flags:
    spec.users.Shop: {users: {Shop: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.size: {size: '0'}
  passes:
    - {size: 10Gi}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
