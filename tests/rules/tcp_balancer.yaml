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
    - {resourcesPreset: t1.nano}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.httpAndHttps.endpoints[0]: {httpAndHttps: {endpoints: ["a\n#b"]}}
- rule: common.yaml-unsafe
  flags:
    spec.httpAndHttps.endpoints[0]: {httpAndHttps: {endpoints: ["a\nb"]}}
  passes:
    - {httpAndHttps: {endpoints: ["192.0.2.1"]}}
- rule: tcp-balancer.extra-backend-mode
  flags:
    spec.kubernetesAndTalos.mode: {kubernetesAndTalos: {mode: http}}
    spec.kubernetesAndTalos: {kubernetesAndTalos: true}
  passes:
    - {kubernetesAndTalos: {mode: tcp}}
- rule: tcp-balancer.haproxy-latest
  releases: ["1.6.6"]
  flags:
    kind: {}
- rule: tcp-balancer.haproxy-latest
  releases: ["1.7.0"]
  passes:
    - {}
- rule: tcp-balancer.port-zero
  flags:
    spec.httpAndHttps.targetPorts.http: {httpAndHttps: {targetPorts: {http: 0}}}
  passes:
    - {httpAndHttps: {targetPorts: {http: 8080}}}
- rule: tcp-balancer.whitelist-empty
  flags:
    spec.whitelist: {whitelistHTTP: true}
  passes:
    - {whitelistHTTP: true, whitelist: ["192.0.2.0/24"]}
- rule: tcp-balancer.whitelist-required
  flags:
    spec.whitelist: {whitelistHTTP: true}
  passes:
    - {whitelistHTTP: true, whitelist: ["192.0.2.0/24"]}
- rule: trap.outside-tenant
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: trap.yaml-altered
  flags:
    spec.httpAndHttps.endpoints[0]: {httpAndHttps: {endpoints: ["a\n#b"], targetPorts: {http: 0}}}
- rule: whitelist.entry
  flags:
    spec.whitelist[0]: {whitelist: [office]}
  passes:
    - {whitelist: ["2001:db8::/32"]}
- rule: whitelist.off
  flags:
    spec.whitelist: {whitelist: ["192.0.2.0/24"]}
  passes:
    - {whitelist: ["192.0.2.0/24"], whitelistHTTP: true}
- rule: value.bound
  flags:
    spec.replicas: {replicas: -1}
  passes:
    - {replicas: 2}
- rule: value.null
  flags:
    spec.replicas: {replicas: null}
  passes:
    - {replicas: 2}
- rule: value.resources
  flags:
    spec.resources.cpu: {resources: {cpu: '-1'}}
  passes:
    - {resources: {cpu: 1}}
