- rule: api.memory-floor
  flags:
    spec.haproxy.resources.memory: {replicas: 2, haproxy: {resources: {memory: 512}}}
  passes:
    - {replicas: 2, haproxy: {resources: {memory: 2Gi}}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {replicas: 2, cozy-lib: 1}
  passes:
    - {replicas: 2, cozy-lib: {}}
- rule: common.null-key
  flags:
    spec.external: {replicas: 2, external: null}
  passes:
    - {replicas: 2, external: false}
- rule: common.resources-flat
  flags:
    spec.haproxy.resources.limits: {replicas: 2, haproxy: {resources: {limits: {cpu: 1}}}}
  passes:
    - {replicas: 2, haproxy: {resources: {cpu: 1}}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {replicas: 2, storageClass: "*a"}
  passes:
    - {replicas: 2, storageClass: local}
- rule: trap.outside-tenant
  flags:
    metadata.namespace: {replicas: 2, $metadata: {namespace: default}}
  passes:
    - {replicas: 2, $metadata: {namespace: tenant-other}}
- rule: value.bound
  flags:
    spec.size: {replicas: 2, size: '0'}
  passes:
    - {replicas: 2, size: 10Gi}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, replicas: 2}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, replicas: 2}
- rule: value.null
  flags:
    spec.replicas: {}
  passes:
    - {replicas: 2}
- rule: value.resources
  flags:
    spec.haproxy.resources.cpu: {replicas: 2, haproxy: {resources: {cpu: '-1'}}}
  passes:
    - {replicas: 2, haproxy: {resources: {cpu: 1}}}
- rule: value.storage-class
  flags:
    spec.storageClass: {replicas: 2, storageClass: Fast_SSD}
  passes:
    - {replicas: 2, storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.storageClass: {replicas: 2, storageClass: '123'}
  passes:
    - {replicas: 2, storageClass: local}
