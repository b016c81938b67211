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
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 1}
- rule: value.name-length
  releases: ["1.6.6", "1.7.1"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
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
- rule: value.type
  flags:
    spec.storageClass: {storageClass: '123'}
  passes:
    - {storageClass: local}
