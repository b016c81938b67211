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
    spec.size: {size: null}
  passes:
    - {size: 4Gi}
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
- rule: etcd.name
  flags:
    metadata.name: {$metadata: {name: main}}
  passes:
    - {}
    - {size: 8Gi}
- rule: etcd.size-string
  flags:
    spec.size: {size: 4294967296}
  passes:
    - {size: 4Gi}
- rule: etcd.size-unit
  flags:
    spec.size: {size: "4G"}
  passes:
    - {size: 4Gi}
- rule: replicas.even-quorum
  flags:
    spec.replicas: {replicas: 2}
  passes:
    - {replicas: 3}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.null
  flags:
    spec.version: {version: ''}
  passes:
    - {version: 3.6.11}
- rule: value.pattern
  flags:
    spec.version: {version: v3.6.11}
  passes:
    - {version: 3.6.11}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.size: {size: '1.5'}
  passes:
    - {size: 4Gi}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
