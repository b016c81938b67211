- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.object-name
  flags:
    spec.users.Shop: {users: {Shop: {}}}
  passes:
    - {users: {app-user: {}}}
