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
