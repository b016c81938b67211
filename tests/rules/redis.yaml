- rule: api.label
  flags:
    metadata.labels.team: {$metadata: {labels: {team: "two words"}}}
    metadata.annotations.aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeee: {$metadata: {annotations: {aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeee: a}}}
  passes:
    - {$metadata: {labels: {team: two-words}}}
    - {$metadata: {labels: {app.kubernetes.io/name: a, empty: ""}, annotations: {aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeee: "two words"}}}
- rule: api.memory-floor
  flags:
    spec.resources.memory: {resources: {memory: 512}}
  passes:
    - {resources: {memory: 2Gi}}
    - {resources: {memory: 512}, $old: {resources: {memory: 512}}}
- rule: api.name-format
  flags:
    metadata.name: {$metadata: {name: "1cache"}}
  passes:
    - {$metadata: {name: cache1}}
- rule: api.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeee}}
  passes:
    - {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeee}}
- rule: api.reserved-key
  flags:
    spec._cluster: {_cluster: {}}
  passes:
    - {cluster_: {}}
- rule: cluster.unknown-option
  flags:
    spec.storageClass: {storageClass: fast, $facts: true}
  passes:
    - {storageClass: replicated, $facts: true}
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
    spec.version: {version: null}
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: t1.nano}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*"}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: redis.external-fixed
  flags:
    spec.external: {external: true, tls: {enabled: true}, $old: {tls: {enabled: true}}}
  passes:
    - {external: true, tls: {enabled: true}, $old: {tls: {enabled: true}, external: true}}
- rule: redis.external-needs-tls
  flags:
    spec.external: {external: true}
  passes:
    - {external: true, tls: {enabled: true}}
    - {external: true, replicas: 3, $old: {external: true}}
- rule: redis.no-password
  flags:
    spec.authEnabled: {authEnabled: null}
  passes:
    - {authEnabled: false}
- rule: redis.no-volume
  flags:
    spec.size: {size: 0}
  passes:
    - {size: 1Gi}
- rule: redis.tls-fixed
  flags:
    spec.tls.enabled: {tls: {enabled: true}, $old: {}}
  passes:
    - {tls: {enabled: true}, $old: {tls: {enabled: true}}}
- rule: redis.write-quorum
  flags:
    spec.minReplicasToWrite: {minReplicasToWrite: 2}
  passes:
    - {minReplicasToWrite: 1}
- rule: secret.masked
  flags:
    spec.storageClass: {storageClass: "(sensitive)"}
  passes:
    - {storageClass: local}
- rule: trap.dropped-metadata
  flags:
    metadata.finalizers: {$metadata: {finalizers: [example.org/keep]}}
  passes:
    - {$metadata: {finalizers: []}}
- rule: trap.legacy-preset
  flags:
    spec.resourcesPreset: {resourcesPreset: large}
  passes:
    - {resourcesPreset: t1.large}
- rule: trap.negative
  flags:
    spec.replicas: {replicas: -1, $allow: [value.bound]}
  passes:
    - {replicas: 1}
- rule: trap.null
  flags:
    spec.storageClass: {storageClass: null}
  passes:
    - {storageClass: ""}
- rule: trap.read-written-back
  flags:
    metadata.resourceVersion: {$metadata: {uid: abc}}
  passes:
    - {$metadata: {generateName: abc}}
- rule: trap.tiny-cpu
  flags:
    spec.resources.cpu: {resources: {cpu: "500u"}}
  passes:
    - {resources: {cpu: 500m}}
- rule: trap.tiny-size
  releases: ["1.6.5"]
  flags:
    spec.size: {size: 10}
    spec.resources.memory: {resources: {memory: 512m}}
  passes:
    - {size: 10Gi}
- rule: trap.unknown-key
  flags:
    spec.replica: {replica: 3}
  passes:
    - {replicas: 3}
- rule: trap.yaml-altered
  flags:
    spec.storageClass: {storageClass: "fast #1"}
  passes:
    - {storageClass: fast-1}
- rule: trap.zero-amount
  flags:
    spec.resources.cpu: {resources: {cpu: 0}}
  passes:
    - {resources: {cpu: 1}}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.name-length
  releases: ["1.6.2"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, external: true}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.storageClass: {storageClass: '1'}
  passes:
    - {storageClass: local}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
