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
