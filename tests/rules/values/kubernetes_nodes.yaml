- rule: value.bound
  flags:
    spec.minReplicas: {cluster: prod, minReplicas: -1}
  passes:
    - {cluster: prod, minReplicas: 0}
- rule: value.null
  flags:
    spec.nodeStartupTimeout: {cluster: prod, nodeStartupTimeout: ''}
  passes:
    - {cluster: prod, nodeStartupTimeout: 10m}
- rule: value.pattern
  releases: ["1.6.6"]
  flags:
    spec.images.kubectl: {cluster: prod, images: {kubectl: 'a '}}
  passes:
    - {cluster: prod, images: {kubectl: other}}
- rule: value.storage-class
  flags:
    spec.storageClass: {cluster: prod, storageClass: Fast_SSD}
  passes:
    - {cluster: prod, storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.gpus[0].name: {cluster: prod, gpus: [{name: '[a]'}]}
  passes:
    - {cluster: prod, gpus: [{name: n.com/g}]}
