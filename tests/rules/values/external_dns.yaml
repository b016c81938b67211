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
