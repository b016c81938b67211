chart:
  renders-in: tenant
  interpolated:
    - paths: ["subnets[].name"]
      at: [plain, key-start]
    - paths: ["subnets[].cidr"]
      at: [plain]
    - paths: ["peers[].tenantNamespace", "peers[].vpcName"]
      at: [key-middle]
