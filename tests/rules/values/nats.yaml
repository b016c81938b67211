- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.data-key
  flags:
    spec.users["bob@example.com"]: {users: {bob@example.com: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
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
