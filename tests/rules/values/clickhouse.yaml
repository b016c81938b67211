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
- rule: value.data-key
  flags:
    spec.users["bob@example.com"]: {users: {bob@example.com: {}}}
  passes:
    - {users: {app-user: {}}}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true, schedule: 0 2 * * *}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, backup: {enabled: true, schedule: 0 2 * * *}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.type
  flags:
    spec.backup.resticPassword: {backup: {enabled: true, schedule: 0 2 * * *, resticPassword: '123'}}
  passes:
    - {backup: {enabled: true, schedule: 0 2 * * *, resticPassword: p}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
