- rule: value.bound
  flags:
    spec.cluster.processCounts.storage: {cluster: {processCounts: {storage: -1}}}
  passes:
    - {cluster: {processCounts: {storage: 3}}}
- rule: value.chart-fault
  flags:
    spec.backup.enabled: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: false}}
- rule: value.enum
  flags:
    spec.cluster.processCounts.foo: {cluster: {processCounts: {foo: 1}}}
  passes:
    - {cluster: {processCounts: {}}}
- rule: value.null
  flags:
    spec.cluster.faultDomain.key: {cluster: {faultDomain: {key: ''}}}
  passes:
    - {cluster: {faultDomain: {key: kubernetes.io/hostname}}}
- rule: value.pattern
  releases: ["1.6.6"]
  flags:
    spec.cluster.version: {cluster: {version: ''}}
  passes:
    - {cluster: {version: 7.3.63}}
- rule: value.storage-class
  flags:
    spec.storage.storageClass: {storage: {storageClass: Fast_SSD}}
  passes:
    - {storage: {storageClass: fast-ssd}}
- rule: value.type
  flags:
    spec.cluster.faultDomain.key: {cluster: {faultDomain: {key: '123'}}}
  passes:
    - {cluster: {faultDomain: {key: kubernetes.io/hostname}}}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
