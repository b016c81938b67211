- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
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
