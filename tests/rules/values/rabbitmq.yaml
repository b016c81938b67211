- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.duplicate
  flags:
    spec.users.a_b: {users: {a_b: {}, aB: {}}}
  passes:
    - {users: {app-user: {}, aB: {}}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 3}
- rule: value.object-name
  flags:
    spec.vhosts.prod/eu: {vhosts: {prod/eu: {roles: {}}}}
  passes:
    - {vhosts: {shop: {roles: {}}}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.size: {size: '1.5'}
  passes:
    - {size: 10Gi}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
