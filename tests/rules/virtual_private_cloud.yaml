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
