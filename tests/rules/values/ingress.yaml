- rule: value.bound
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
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
