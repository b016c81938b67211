- rule: value.address
  flags:
    spec.externalIPs[0]: {externalIPs: [127.0.0.1]}
  passes:
    - {externalIPs: [192.0.2.1]}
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
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.resources
  flags:
    spec.resources.gpu: {resources: {gpu: 1}}
  passes:
    - {resources: {nvidia.com/gpu: 1}}
