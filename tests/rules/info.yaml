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
