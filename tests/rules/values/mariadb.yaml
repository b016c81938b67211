- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.cron
  flags:
    spec.backup.schedule: {backup: {enabled: true, schedule: 0 2 * * 7}}
  passes:
    - {backup: {enabled: true, schedule: 0 2 * * 0}}
- rule: value.duplicate
  flags:
    spec.databases.d.roles.admin[1]: {databases: {d: {roles: {admin: [u, u]}}}}
  passes:
    - {databases: {d: {roles: {admin: [u, other]}}}}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.object-name
  releases: ["1.6.6"]
  flags:
    spec.databases.Shop: {databases: {Shop: {roles: {}}}}
  passes:
    - {databases: {shop: {roles: {}}}}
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
- rule: value.data-key
  releases: ["1.6.6"]
  flags:
    spec.users.app user: {users: {app user: {password: s3cret, maxUserConnections: 1}}}
  passes:
    - {users: {app_user: {password: s3cret, maxUserConnections: 1}}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
