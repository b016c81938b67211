kind: VirtualPrivateCloud
doc: A private network, made of subnets that virtual machines attach to.
stage: storage
unmonitored: true
fields:
  subnets:
    doc: The subnets. Machines refer to one by an id derived from its name, so renaming it cuts them off.
    type: Subnet
    risks: removed
    loses: the subnet, with the addresses of the machines attached to it
  subnets[].name: What the subnet is called. Use each name once.
  subnets[].cidr: Its address range. Nothing checks that it is well formed or clear of the others.
  subnets[].allowSubnets: Other ranges, as CIDRs, whose traffic may enter it.
  peers:
    doc: Other private networks to connect to. Each of them must list this one too.
    type: Peer
  peers[].tenantNamespace: The namespace that the other network is in.
  peers[].vpcName: The name of the other network's application.
  routes:
    doc: Fixed routes for the network's router.
    type: Route
  routes[].cidr: The range that the route leads to.
  routes[].nextHopIP: The address that such traffic is handed to.

chart:
  renders-in: tenant
  interpolated:
    - paths: ["subnets[].name"]
      at: [plain, key-start]
    - paths: ["subnets[].cidr"]
      at: [plain]
    - paths: ["peers[].tenantNamespace", "peers[].vpcName"]
      at: [key-middle]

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

footprint:
  parts: []
