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
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.resourcesPreset: {resourcesPreset: null}
  passes:
    - {resourcesPreset: t1.nano}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.vhosts.a.roles.admin[0]: {vhosts: {a: {roles: {admin: ["app:"]}}}}
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: rabbitmq.object-name
  flags:
    spec.vhosts./: {vhosts: {"/": {roles: {}}}, $allow: [value.object-name]}
  passes:
    - {vhosts: {jobs: {roles: {}}}}
- rule: rabbitmq.plaintext-closed
  flags:
    spec.tls.disableNonTLSListeners: {users: {app: {}}, tls: {enabled: true, disableNonTLSListeners: true}}
  passes:
    - {tls: {enabled: true, disableNonTLSListeners: true}}
- rule: rabbitmq.plaintext-closed-early
  flags:
    spec.tls.disableNonTLSListeners: {tls: {enabled: true, disableNonTLSListeners: true}, $old: {users: {app: {}}}}
  passes:
    - {tls: {enabled: true, disableNonTLSListeners: true}, $old: {}}
- rule: replicas.even-quorum
  flags:
    spec.replicas: {replicas: 2}
  passes:
    - {replicas: 3}
- rule: resources.too-little-memory
  flags:
    spec.resourcesPreset: {resourcesPreset: t1.nano}
  passes:
    - {resourcesPreset: c1.medium}
- rule: roles.repeated-user
  flags:
    spec.vhosts.jobs.roles.readonly[0]: {vhosts: {jobs: {roles: {admin: [app], readonly: [app]}}}, $allow: [value.duplicate]}
  passes:
    - {vhosts: {jobs: {roles: {admin: [app], readonly: [reader]}}}}
- rule: roles.undeclared-user
  flags:
    spec.vhosts.jobs.roles.admin[0]: {vhosts: {jobs: {roles: {admin: [app]}}}}
  passes:
    - {vhosts: {jobs: {roles: {admin: [app]}}}, users: {app: {}}}
- rule: secret.encrypted
  flags:
    spec.users.web.password: {users: {web: {password: "ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]"}}}
  passes:
    - {users: {web: {password: "ENC[1]"}}}
- rule: trap.yaml-altered
  flags:
    spec.vhosts.a.roles.admin[0]: {vhosts: {a: {roles: {admin: ["a\nb"]}}}}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 3}
- rule: value.duplicate
  flags:
    spec.users.a_b: {users: {a_b: {}, aB: {}}}
  passes:
    - {users: {app-user: {}, aB: {}}}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 3}
- rule: value.object-name
  flags:
    spec.vhosts.prod/eu: {vhosts: {prod/eu: {roles: {}}}}
  passes:
    - {vhosts: {shop: {roles: {}}}}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.size: {size: '1.5'}
  passes:
    - {size: 10Gi}
- rule: value.resources
  flags:
    spec.resources.cpus: {resources: {cpus: 2}}
  passes:
    - {resources: {cpu: 2}}
