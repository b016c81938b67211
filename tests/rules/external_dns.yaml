- rule: api.memory-floor
  flags:
    spec.resources.memory: {provider: inmemory, resources: {memory: 512}}
  passes:
    - {provider: inmemory, resources: {memory: 2Gi}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {provider: inmemory, cozy-lib: 1}
  passes:
    - {provider: inmemory, cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {provider: inmemory, $metadata: {namespace: default}}
  passes:
    - {provider: inmemory, $metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.aws: {provider: aws, aws: null}
    spec.resourcesPreset: {provider: inmemory, resourcesPreset: null}
  passes:
    - {provider: inmemory, resourcesPreset: t1.nano}
- rule: common.resources-flat
  flags:
    spec.resources.limits: {provider: inmemory, resources: {limits: {cpu: 1}}}
  passes:
    - {provider: inmemory, resources: {cpu: 1}}
- rule: common.yaml-unsafe
  flags:
    spec.annotationPrefix: {provider: inmemory, annotationPrefix: "a: b: c"}
  passes:
    - {provider: inmemory, annotationPrefix: a/}
- rule: external-dns.inner-extra-args-unique
  flags:
    spec.extraArgs: {provider: godaddy, godaddy: {apiKey: a}, extraArgs: ["--godaddy-api-key=a"]}
  passes:
    - {provider: godaddy, godaddy: {apiKey: a}, extraArgs: ["--txt-prefix=a"]}
- rule: external-dns.provider-block
  flags:
    spec.cloudflare.proxied: {provider: cloudflare, cloudflare: {proxied: "false"}}
    spec.cloudflare.apiKey: {provider: cloudflare, cloudflare: {apiKey: a}}
    spec.aws.region: {provider: cloudflare, aws: {region: a}}
  passes:
    - {provider: cloudflare, cloudflare: {proxied: false}}
- rule: external-dns.provider-required
  flags:
    spec.provider: {}
  passes:
    - {provider: inmemory}
    - {provider: cloudflare, cloudflare: {apiToken: a, proxied: true}}
- rule: value.resources
  flags:
    spec.resources.cpu: {provider: aws, resources: {cpu: '-1'}}
  passes:
    - {provider: aws, resources: {cpu: 1}}
- rule: value.type
  flags:
    metadata.name: {$metadata: {name: 'true'}, provider: aws}
  passes:
    - {$metadata: {name: app}, provider: aws}
