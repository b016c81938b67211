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
