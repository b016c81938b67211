values:
  - object: Deployment
    unquoted: ["extraArgs[]", "--domain-filter={domainFilters[]}"]
    resources: [resources]
  - object: Role
    unquoted: [$name]
