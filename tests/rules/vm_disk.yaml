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
    spec.source: {source: null}
  passes:
    - {source: {}}
- rule: common.yaml-unsafe
  flags:
    spec.storageClass: {storageClass: "*a"}
  passes:
    - {storageClass: local}
- rule: vm-disk.below-image
  flags:
    spec.storage: {source: {image: {name: debian}}}
  passes:
    - {source: {image: {name: debian}}, storage: 20Gi}
- rule: vm-disk.change-ignored
  flags:
    spec.storage: {storage: 1Gi, $old: {}}
  passes:
    - {storage: 50Gi, $old: {}}
- rule: vm-disk.change-ignored
  releases: ["1.6.2"]
  flags:
    spec.source: {source: {upload: {}}, $old: {}}
- rule: vm-disk.single-source
  flags:
    spec.source: {source: {upload: {}, image: {name: debian}}}
  passes:
    - {source: {upload: {}}}
- rule: vm-disk.source-fixed
  flags:
    spec.source: {source: {upload: {}}, $old: {}}
  passes:
    - {source: {upload: {}}, $old: {source: {upload: {}}}}
    - {storage: 30Gi, $old: {source: {upload: {}}}}
- rule: vm-disk.source-unseen
  flags:
    spec.source.disk.name: {source: {disk: {name: base}}}
  passes:
    - {source: {disk: {name: base}}, $beside: [[VMDisk, base, {}]]}
- rule: vm-disk.source-value
  flags:
    spec.source.http.url: {source: {http: {url: ""}}}
  passes:
    - {source: {http: {url: "https://example.org/a.img"}}}
- rule: vm-disk.storage-class-fixed
  flags:
    spec.storageClass: {storageClass: local, $old: {}}
  passes:
    - {storageClass: local, $old: {storageClass: local}}
- rule: vm-disk.storage-number
  flags:
    spec.storage: {storage: 5368709120}
  passes:
    - {storage: 5Gi}
- rule: vm-disk.storage-string-on-update
  flags:
    spec.storage: {storage: 5368709120, $old: {}}
  passes:
    - {storage: 5Gi, $old: {}}
- rule: value.enum
  flags:
    spec.source.url: {source: {url: x}}
  passes:
    - {source: {upload: {}}}
- rule: value.null
  flags:
    spec.storage: {storage: null}
  passes:
    - {storage: 5Gi}
- rule: value.storage-class
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.source.http.url: {source: {http: {url: '123'}}}
  passes:
    - {source: {http: {url: 'https://example.com/disk.img'}}}
