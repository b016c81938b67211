- rule: value.bound
  flags:
    spec.nodeGroups.g.minReplicas: {nodeGroups: {g: {minReplicas: -1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: value.storage-class
  flags:
    spec.nodeGroups.g.storageClass: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], storageClass: Fast_SSD}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], storageClass: fast-ssd}}}
- rule: value.type
  flags:
    spec.nodeGroups.g.gpus[0].name: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: '[a]'}]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: nvidia.com/gpu}]}}}
