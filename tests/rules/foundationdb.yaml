- rule: api.memory-floor
  flags:
    spec.resources.memory: {resources: {memory: 512}}
  passes:
    - {resources: {memory: 2Gi}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.null-key
  flags:
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: c1.small}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.storage.storageClass: {storage: {storageClass: "*a"}}
  passes:
    - {storage: {storageClass: local}}
- rule: foundationdb.backup-fields
  flags:
    spec.backup.s3.bucket: {backup: {enabled: true}}
  passes:
    - {backup: {enabled: true, s3: {bucket: a, endpoint: "https://s3.example.org", credentials: {accessKeyId: a, secretAccessKey: b}}}, $allow: [value.chart-fault]}
- rule: foundationdb.backup-ignored
  flags:
    spec.backup.retentionPolicy: {backup: {retentionPolicy: 30d}}
  passes:
    - {backup: {retentionPolicy: 7d}}
- rule: foundationdb.leftover-version
  flags:
    spec.cluster.version: {version: v7.4, cluster: {version: "7.3.63"}, $old: {cluster: {version: "7.3.63"}}}
  passes:
    - {version: v7.3, cluster: {version: "7.3.63"}, $old: {cluster: {version: "7.3.63"}}}
- rule: foundationdb.redundancy-mode
  flags:
    spec.cluster.redundancyMode: {cluster: {redundancyMode: quadruple}, $allow: [value.enum]}
  passes:
    - {cluster: {redundancyMode: triple}}
- rule: foundationdb.storage-processes
  flags:
    spec.cluster.processCounts.storage: {cluster: {processCounts: {storage: 1}}}
  passes:
    - {cluster: {processCounts: {storage: 1}, redundancyMode: single}}
- rule: release.leftover-field
  releases: ["1.7.3"]
  flags:
    spec.cluster.version: {cluster: {version: "7.3.63"}, $old: {cluster: {version: "7.3.63"}}}
- rule: resources.too-little-memory
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
- rule: trap.outside-tenant
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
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
