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
    - {resourcesPreset: t1.micro}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {resources: {limits: {cpu: 1}}}
  passes:
    - {resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.whitelist[0]: {whitelist: ["a\"b"]}
  passes:
    - {whitelist: ["192.0.2.0/24"]}
- rule: ingress.cloudflare-trusts-all
  flags:
    spec.cloudflareProxy: {cloudflareProxy: true}
  passes:
    - {cloudflareProxy: false}
- rule: ingress.cloudflare-with-proxy-protocol
  flags:
    spec.cloudflareProxy: {proxyProtocol: true, cloudflareProxy: true}
  passes:
    - {proxyProtocol: false, cloudflareProxy: true}
- rule: ingress.name
  flags:
    metadata.name: {$metadata: {name: edge}}
  passes:
    - {}
    - {proxyProtocol: true}
- rule: ingress.proxy-protocol-on-host
  flags:
    spec.proxyProtocol: {proxyProtocol: true, $facts: true}
  passes:
    - {proxyProtocol: true, $facts: true, $metadata: {namespace: tenant-other}}
- rule: ingress.proxy-protocol-on-root
  flags:
    spec.proxyProtocol: {proxyProtocol: true, $metadata: {namespace: tenant-root}}
  passes:
    - {proxyProtocol: true, $metadata: {namespace: tenant-acme}}
- rule: whitelist.entry
  flags:
    spec.whitelist[0]: {whitelist: ["192.0.2.0/33"]}
  passes:
    - {whitelist: ["192.0.2.0/32"]}
- rule: value.bound
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {namespace: tenant-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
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
