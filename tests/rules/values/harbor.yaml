- rule: value.bound
  flags:
    spec.trivy.size: {trivy: {size: '0'}}
  passes:
    - {trivy: {size: 5Gi}}
- rule: value.host
  flags:
    spec.host: {host: Registry.example.com}
  passes:
    - {host: app.example.com}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.resources
  flags:
    spec.core.resources.cpu: {core: {resources: {cpu: '-1'}}}
  passes:
    - {core: {resources: {cpu: 1}}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.storageClass: {storageClass: '123'}
  passes:
    - {storageClass: local}
