- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.data-key
  releases: ["1.6.6"]
  flags:
    spec.users["bob@example.com"]: {users: {bob@example.com: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.pattern
  flags:
    spec.backup.retentionPolicy: {backup: {s3AccessKey: a, s3SecretKey: s, enabled: true, retentionPolicy: 30 days}}
  passes:
    - {backup: {s3AccessKey: a, s3SecretKey: s, enabled: true, retentionPolicy: 30d}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.postgresql.parameters.true: {postgresql: {parameters: {'true': '1'}}}
  passes:
    - {postgresql: {parameters: {}}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
