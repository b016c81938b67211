values:
  - object: Namespace
    labels: [host, schedulingClass]
  - object: Namespace
    when: not host
    labels: ["{$name}.{$domain}"]
  - object: ResourceQuota
    quotas: [resourceQuotas]
  - object: Job
    releases: ..1.7.2
    names: ["{$tenant}-cleanup"]
