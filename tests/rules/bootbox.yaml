- rule: bootbox.name
  flags:
    metadata.name: {$metadata: {name: pxe}}
  passes:
    - {}
    - {whitelist: ["192.0.2.0/24"], $metadata: {namespace: tenant-root}}
- rule: bootbox.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-acme}}
  passes:
    - {}
- rule: bootbox.whitelist-empty
  flags:
    spec.whitelist: {}
  passes:
    - {whitelist: ["192.0.2.0/24"]}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {}
- rule: common.yaml-unsafe
  flags:
    spec.whitelist[0]: {whitelist: ["a\"b"]}
  passes:
    - {whitelist: ["192.0.2.0/24"]}
- rule: whitelist.entry
  flags:
    spec.whitelist[0]: {whitelist: [office]}
  passes:
    - {whitelist: ["192.0.2.1"]}
- rule: whitelist.off
  flags:
    spec.whitelist: {whitelist: ["192.0.2.0/24"], whitelistHTTP: false}
  passes:
    - {whitelist: ["192.0.2.0/24"], whitelistHTTP: true}
