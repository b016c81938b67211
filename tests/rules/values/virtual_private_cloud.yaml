- rule: value.data-key
  flags:
    spec.peers[0].vpcName: {peers: [{tenantNamespace: tenant-x, vpcName: a/b}]}
  passes:
    - {peers: [{tenantNamespace: tenant-x, vpcName: v}]}
- rule: value.duplicate
  flags:
    spec.subnets[1].name: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: a, cidr: 10.0.0.0/24}]}
  passes:
    - {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: other, cidr: 10.0.0.0/24}]}
- rule: value.label
  flags:
    spec.subnets[0].name: {subnets: [{name: _web, cidr: 10.0.0.0/24}]}
  passes:
    - {subnets: [{name: web, cidr: 10.0.0.0/24}]}
- rule: value.null
  flags:
    spec.subnets[0].cidr: {subnets: [{name: a}]}
  passes:
    - {subnets: [{name: a, cidr: 10.0.0.0/24}]}
- rule: value.type
  flags:
    metadata.name: {$metadata: {name: 'true'}}
  passes:
    - {$metadata: {name: app}}
