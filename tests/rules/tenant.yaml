- rule: api.tenant-host-caller
  flags:
    spec.host: {host: dev.example.org, $old: {}}
  passes:
    - {host: dev.example.org, $old: {host: dev.example.org}}
- rule: api.tenant-host-forbidden
  flags:
    spec.host: {host: dev.example.org, $facts: true}
  passes:
    - {host: dev.example.org, $facts: true, $old: {host: dev.example.org}}
- rule: api.tenant-name
  flags:
    metadata.name: {$metadata: {name: my-team}}
  passes:
    - {$metadata: {name: myteam2}}
    - {resourceQuotas: {cpu: 4, memory: 16Gi}}
- rule: api.tenant-namespace-length
  flags:
    metadata.name: {$metadata: {namespace: tenant-aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeefff}}
  passes:
    - {$metadata: {namespace: tenant-aaaaaaaaaabbbbbbbbbb}}
- rule: api.tenant-quota-budget
  flags:
    spec.resourceQuotas.cpu: {resourceQuotas: {cpu: 5}, $beside: [[Tenant, acme, {resourceQuotas: {cpu: 4}, $metadata: {namespace: tenant-root}}]]}
    spec.resourceQuotas.memory: {resourceQuotas: {memory: 9Gi}, $facts: true}
  passes:
    - {resourceQuotas: {cpu: 4}, $beside: [[Tenant, acme, {resourceQuotas: {cpu: 4}, $metadata: {namespace: tenant-root}}]]}
    - {resourceQuotas: {memory: 8Gi}, $facts: true}
- rule: api.tenant-quota-quantity
  flags:
    spec.resourceQuotas.cpu: {resourceQuotas: {cpu: "1e1.5"}}
  passes:
    - {resourceQuotas: {cpu: "1e1"}}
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
- rule: common.resources-flat
  flags:
    spec.resourceQuotas.limits: {resourceQuotas: {limits: 1}}
  passes:
    - {resourceQuotas: {cpu: 1}}
- rule: tenant.quota-key
  flags:
    spec.resourceQuotas["requests.cpu"]: {resourceQuotas: {requests.cpu: 4}, $allow: [value.quota]}
    spec.resourceQuotas["count/jobs.batch"]: {resourceQuotas: {count/jobs.batch: 20}}
  passes:
    - {resourceQuotas: {cpu: 4, services.loadbalancers: 2, nvidia.com/gpu: 1}}
    - {resourceQuotas: {pods: 20}}
- rule: tenant.scheduling-class-ignored
  flags:
    spec.schedulingClass: {schedulingClass: fast, $beside: [[Tenant, acme, {schedulingClass: slow, $metadata: {namespace: tenant-root}}]]}
  passes:
    - {schedulingClass: slow, $beside: [[Tenant, acme, {schedulingClass: slow, $metadata: {namespace: tenant-root}}]]}
    - {schedulingClass: fast, $beside: [[Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
- rule: tenant.tracing-needs-monitoring
  flags:
    spec.tracingCentral: {tracingCentral: true}
  passes:
    - {tracingCentral: true, monitoring: true}
- rule: value.label
  flags:
    spec.host: {host: 'https://shop.example.com'}
  passes:
    - {host: shop.example.com}
- rule: value.name-length
  releases: ["1.6.6"]
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- rule: value.quota
  flags:
    spec.resourceQuotas.gpu: {resourceQuotas: {gpu: 1}}
  passes:
    - {resourceQuotas: {nvidia.com/gpu: 1}}
