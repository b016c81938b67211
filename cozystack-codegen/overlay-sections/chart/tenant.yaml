chart:
  renders-in: tenant
  resource-blocks:
    - paths: [resourceQuotas]
