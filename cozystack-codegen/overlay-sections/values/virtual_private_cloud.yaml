values:
  - object: Subnet
    labels: ["subnets[].name"]
    required: ["subnets[].cidr"]
    unquoted: ["subnets[].name", "subnets[].cidr"]
    unique: ["subnets[].name"]
  - object: ConfigMap
    unquoted: [$name]
    data-keys:
      - "{subnets[].name}.CIDR"
      - "peer.{peers[].tenantNamespace}.{peers[].vpcName}.tenantNamespace"
