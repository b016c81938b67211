- rule: bucket.storage-pool-exists
  flags:
    spec.storagePool: {storagePool: fast, $facts: true}
  passes:
    - {storagePool: hot, $facts: true}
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
- rule: common.yaml-unsafe
  flags:
    spec.storagePool: {storagePool: "a: b"}
  passes:
    - {storagePool: hot}
- rule: set.nested-release-name
  flags:
    metadata.name: {$beside: [[Bucket, logs, {}]], $metadata: {name: logs-system}}
  passes:
    - {$beside: [[Bucket, logs, {}]], $metadata: {name: logs-archive}}
- rule: tenant.missing-module
  flags:
    metadata.namespace: {$facts: true}
  passes:
    - {}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.object-name
  flags:
    spec.users.Shop: {users: {Shop: {}}}
  passes:
    - {users: {app-user: {}}}
