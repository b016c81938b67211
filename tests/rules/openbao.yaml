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
  flags:
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: t1.small}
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
- rule: openbao.inner-size-unit
  flags:
    spec.storageClass: {storageClass: "[local]"}
    spec.size: {size: "1e10"}
  passes:
    - {storageClass: local}
- rule: openbao.seal-change
  flags:
    spec.seal.type: {seal: {type: static, secretName: key, keyId: v1.0}, $old: {}}
  passes:
    - {seal: {type: static, secretName: key, keyId: v1.0, allowMigration: true}, $old: {}}
- rule: openbao.seal-change
  flags:
    spec.seal.type: {seal: {type: shamir, allowMigration: true}, $old: {seal: {type: static}}}
- rule: openbao.seal-fields
  flags:
    spec.seal.keyId: {seal: {type: static, secretName: key}}
  passes:
    - {seal: {type: static, secretName: key, keyId: v1.0}}
- rule: replicas.even-quorum
  flags:
    spec.replicas: {replicas: 2}
  passes:
    - {replicas: 3}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 1}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 1}
- rule: value.resources
  flags:
    spec.resources.cpu: {resources: {cpu: '-1'}}
  passes:
    - {resources: {cpu: 1}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
