- rule: value.label
  flags:
    spec.host: {host: 'https://shop.example.com'}
  passes:
    - {host: shop.example.com}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.quota
  flags:
    spec.resourceQuotas.gpu: {resourceQuotas: {gpu: 1}}
  passes:
    - {resourceQuotas: {nvidia.com/gpu: 1}}
