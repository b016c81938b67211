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
