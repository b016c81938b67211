- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.chart-fault
  releases: ["1.6.2"]
  flags:
    spec.bootstrap.enabled: {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: false, backupName: b}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 3}
- rule: value.object-name
  flags:
    spec.users.app_user: {users: {app_user: {}}, databases: {shop: {roles: {admin: [app_user]}}}}
  passes:
    - {users: {app-user: {}}, databases: {shop: {roles: {admin: [app-user]}}}}
- rule: value.pattern
  flags:
    spec.bootstrap.recoveryTime: {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b, recoveryTime: '2026-01-15T10:30:00Z'}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s}, bootstrap: {enabled: true, backupName: b, recoveryTime: '2026-01-15 10:30:00'}}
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
