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
    spec.users.ana.password: {users: {ana: {password: "a\nb"}}}
  passes:
    - {users: {ana: {password: ab}}}
- rule: vpn.always-external
  flags:
    spec.external: {}
  passes:
    - {external: true}
- rule: vpn.password-json
  flags:
    spec.users.ana.password: {users: {ana: {password: "a\"b"}}}
  passes:
    - {users: {ana: {password: ab}}}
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
