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
    spec.nodeGroups.a.gpus[0].name: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: "a: b"}]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: nvidia.com/L40S}]}}}
- rule: computeplane.group-name
  flags:
    spec.nodeGroups.aaaaaaaaaabbbbbb: {nodeGroups: {aaaaaaaaaabbbbbb: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}}
  passes:
    - {nodeGroups: {aaaaaaaaaabbbbb: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: computeplane.ingress-group
  flags:
    spec.nodeGroups: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: computeplane.name
  flags:
    metadata.name: {$metadata: {name: sandbox}}
  passes:
    - {}
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: group.cpu-budget
  flags:
    spec.nodeGroups.a.kubelet.systemReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.57", kubeReservedCpu: 430m}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.56", kubeReservedCpu: 430m}, roles: [ingress-nginx]}}}
- rule: group.eviction-format
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: "-1%"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 1%}, roles: [ingress-nginx]}}}
- rule: group.eviction-order
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 10%}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 9%}, roles: [ingress-nginx]}}}
- rule: group.eviction-range
  flags:
    spec.nodeGroups.a.kubelet.evictionSoftMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: "100.1%"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 100%}, roles: [ingress-nginx]}}}
- rule: group.eviction-units
  flags:
    spec.nodeGroups.a.kubelet.evictionSoftMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 1Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 1Gi, evictionHardMemory: 500Mi}, roles: [ingress-nginx]}}}
- rule: group.gpu-type-without-gpus
  flags:
    spec.nodeGroups.a.gpus: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: gn1.xlarge, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: gn1.xlarge, diskSize: 20Gi, gpus: [{name: nvidia.com/L40S}], roles: [ingress-nginx]}}}
- rule: group.instance-type-exists
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi}}, $facts: true}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}, $facts: true}
- rule: group.instance-type-ignored
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: m1.large, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: group.kubelet-needs-cpu
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {kubeReservedCpu: 50m}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {kubeReservedCpu: 50m}, resources: {cpu: 2, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: group.kubelet-needs-memory
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {evictionHardMemory: 7%}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {evictionHardMemory: 7%}, resources: {memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: group.leading-zero
  flags:
    spec.nodeGroups.a.maxUnhealthy: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "010"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "10", roles: [ingress-nginx]}}}
- rule: group.max-unhealthy
  flags:
    spec.nodeGroups.a.maxUnhealthy: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "1.5%"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: 15%, roles: [ingress-nginx]}}}
- rule: group.memory-budget
  flags:
    spec.nodeGroups.a.resources.memory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 577280550}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 577280551}, roles: [ingress-nginx]}}}
- rule: group.pod-cpu-needs-resources
  flags:
    spec.nodeGroups.a.podCpuLimit: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, podCpuLimit: 1}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, podCpuLimit: 1, resources: {cpu: 2, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: group.pod-cpu-range
  flags:
    spec.nodeGroups.a.podCpuLimit: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 0}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 0, podCpuRequest: 0, roles: [ingress-nginx]}}}
- rule: group.replica-bounds
  flags:
    spec.nodeGroups.a.minReplicas: {nodeGroups: {a: {minReplicas: 12, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 12, maxReplicas: 12, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: group.reserved-cpu-format
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "1.5m"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: 15m}, roles: [ingress-nginx]}}}
- rule: group.reserved-memory-format
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: ".5Gi"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: "0.5Gi"}, roles: [ingress-nginx]}}}
- rule: group.reserved-positive
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "0.0009"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "0.001"}, roles: [ingress-nginx]}}}
- rule: group.resources-pair
  flags:
    spec.nodeGroups.a.resources.memory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: group.shipped-type-budget
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.nano, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.small, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: group.startup-timeout-empty
  flags:
    spec.nodeGroups.a.nodeStartupTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: ""}}, $allow: [value.null]}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 10m, roles: [ingress-nginx]}}}
- rule: group.timer-format
  flags:
    spec.nodeGroups.a.readyFalseTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, readyFalseTimeout: 0s}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, readyFalseTimeout: 5m, roles: [ingress-nginx]}}}
- rule: group.timer-format
  flags:
    spec.nodeGroups.a.readyFalseTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, readyFalseTimeout: "1.5h"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, readyFalseTimeout: "1h30m", roles: [ingress-nginx]}}}
- rule: k8s.no-etcd
  flags:
    metadata.namespace: {$facts: true}
  passes:
    - {$beside: [[Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
- rule: later.cpu-whole
  flags:
    spec.nodeGroups.a.resources.cpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 4000m, memory: 4Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 4, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: later.disk-size
  flags:
    spec.nodeGroups.a.diskSize: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: "0"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: later.gpu-name
  flags:
    spec.nodeGroups.a.gpus[0].name: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: ""}]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: nvidia.com/L40S}], roles: [ingress-nginx]}}}
- rule: later.replicas-annotation
  flags:
    spec.nodeGroups.a.maxReplicas: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 1000000, instanceType: u1.medium, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 999999, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: later.reserved-not-quantity
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: "2e2Mi"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: 200Mi}, roles: [ingress-nginx]}}}
- rule: later.role-duplicate
  flags:
    spec.nodeGroups.a.roles[2]: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [a, b, a]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [a, b, c, ingress-nginx]}}}
- rule: later.role-label
  flags:
    spec.nodeGroups.a.roles[1]: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [web, db-]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [web, db, ingress-nginx]}}}
- rule: later.scalar-retyped
  flags:
    spec.nodeGroups.a.gpus[0].name: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: "4090"}]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: nvidia.com/4090}], roles: [ingress-nginx]}}}
- rule: later.startup-timeout
  flags:
    spec.nodeGroups.a.nodeStartupTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 1d}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 24h, roles: [ingress-nginx]}}}
- rule: later.unsized-vm
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}, roles: [ingress-nginx]}}}
- rule: value.bound
  flags:
    spec.nodeGroups.g.minReplicas: {nodeGroups: {g: {minReplicas: -1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx]}}}
- rule: value.storage-class
  flags:
    spec.nodeGroups.g.storageClass: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], storageClass: Fast_SSD}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], storageClass: fast-ssd}}}
- rule: value.type
  flags:
    spec.nodeGroups.g.gpus[0].name: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: '[a]'}]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [ingress-nginx], gpus: [{name: nvidia.com/gpu}]}}}
