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
- rule: common.yaml-unsafe
  flags:
    spec.subnets[0].name: {subnets: [{name: "a: b"}]}
  passes:
    - {subnets: [{name: a, cidr: "10.0.0.0/24"}]}
- rule: vpc.cidr
  flags:
    spec.subnets[0].cidr: {subnets: [{name: a, cidr: "10.0.0.0"}]}
  passes:
    - {subnets: [{name: a, cidr: "10.0.0.0/24"}]}
- rule: vpc.cidr-overlap
  flags:
    spec.subnets[0].cidr: {subnets: [{name: a, cidr: "10.0.1.0/24"}, {name: b, cidr: "10.0.0.0/16"}]}
  passes:
    - {subnets: [{name: a, cidr: "10.1.0.0/24"}, {name: b, cidr: "10.0.0.0/16"}]}
- rule: vpc.subnet-duplicate
  flags:
    spec.subnets[1].name: {subnets: [{name: a}, {name: a}], $allow: [value.duplicate]}
  passes:
    - {subnets: [{name: a, cidr: "10.0.0.0/24"}, {name: b, cidr: "10.0.1.0/24"}]}
    - {subnets: [{name: a, cidr: "10.0.0.0/24"}, {name: b, cidr: "10.0.1.0/24"}, {name: c, cidr: "fd00::/64"}]}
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
