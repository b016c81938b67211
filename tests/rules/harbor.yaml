- rule: api.memory-floor
  flags:
    spec.core.resources.memory: {core: {resources: {memory: 512}}}
  passes:
    - {core: {resources: {memory: 2Gi}}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.core: {core: null}
  passes:
    - {core: {}}
- rule: common.resources-flat
  flags:
    spec.core.resources.limits: {core: {resources: {limits: {cpu: 1}}}}
  passes:
    - {core: {resources: {cpu: 1}}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: harbor.whitelist-gateway
  flags:
    spec.managementWhitelist: {managementWhitelist: ["192.0.2.0/24"], $facts: true}
  passes:
    - {managementWhitelist: ["192.0.2.0/24"]}
    - {managementWhitelist: ["192.0.2.0/24", "2001:db8::1"]}
- rule: tenant.missing-module
  flags:
    metadata.namespace: {$facts: true}
  passes:
    - {}
- rule: whitelist.entry
  releases: ["1.7.3"]
  flags:
    spec.managementWhitelist[0]: {managementWhitelist: [office]}
  passes:
    - {managementWhitelist: ["192.0.2.1"]}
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
