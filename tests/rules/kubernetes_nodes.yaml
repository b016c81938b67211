- rule: common.library-key
  flags:
    spec.cozy-lib: {cluster: prod, cozy-lib: 1}
  passes:
    - {cluster: prod, cozy-lib: {}}
- rule: common.name-override
  flags:
    spec.nameOverride: {cluster: prod, nameOverride: 1}
  passes:
    - {cluster: prod, nameOverride: web}
- rule: common.namespace
  flags:
    metadata.namespace: {cluster: prod, $metadata: {namespace: default}}
  passes:
    - {cluster: prod, $metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.version: {cluster: prod, version: null}
  passes:
    - {cluster: prod, version: v1.35}
- rule: common.yaml-unsafe
  flags:
    spec.gpus[0].name: {cluster: prod, gpus: [{name: "a: b"}]}
  passes:
    - {cluster: prod, gpus: [{name: nvidia.com/L40S}]}
- rule: group.cpu-budget
  flags:
    spec.kubelet.systemReservedCpu: {cluster: prod, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.57", kubeReservedCpu: 430m}}
  passes:
    - {cluster: prod, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.56", kubeReservedCpu: 430m}}
    - {cluster: prod, resources: {cpu: 1, memory: 4Gi}, kubelet: {kubeReservedCpu: 949m}}
- rule: group.eviction-format
  flags:
    spec.kubelet.evictionHardMemory: {cluster: prod, kubelet: {evictionHardMemory: "-1%"}}
  passes:
    - {cluster: prod, kubelet: {evictionHardMemory: 1%}}
- rule: group.eviction-order
  flags:
    spec.kubelet.evictionHardMemory: {cluster: prod, kubelet: {evictionHardMemory: 10%}}
  passes:
    - {cluster: prod, kubelet: {evictionHardMemory: 9%}}
    - {cluster: prod, kubelet: {evictionHardMemory: "0", evictionSoftMemory: 1Mi}}
- rule: group.eviction-range
  flags:
    spec.kubelet.evictionSoftMemory: {cluster: prod, kubelet: {evictionSoftMemory: "100.1%"}}
  passes:
    - {cluster: prod, kubelet: {evictionSoftMemory: 100%}}
- rule: group.eviction-units
  flags:
    spec.kubelet.evictionSoftMemory: {cluster: prod, kubelet: {evictionSoftMemory: 1Gi}}
  passes:
    - {cluster: prod, kubelet: {evictionSoftMemory: 1Gi, evictionHardMemory: 500Mi}}
- rule: group.gpu-type-without-gpus
  flags:
    spec.gpus: {cluster: prod, instanceType: gn1.xlarge}
  passes:
    - {cluster: prod, instanceType: gn1.xlarge, gpus: [{name: nvidia.com/L40S}]}
- rule: group.instance-type-exists
  flags:
    spec.instanceType: {cluster: prod, $facts: true}
  passes:
    - {cluster: prod, $facts: true, instanceType: u1.large}
- rule: group.instance-type-ignored
  flags:
    spec.instanceType: {cluster: prod, instanceType: m1.large, resources: {cpu: 2, memory: 4Gi}}
  passes:
    - {cluster: prod, instanceType: "", resources: {cpu: 2, memory: 4Gi}}
- rule: group.kubelet-needs-cpu
  flags:
    spec.kubelet.kubeReservedCpu: {cluster: prod, instanceType: "", kubelet: {kubeReservedCpu: 50m}}
  passes:
    - {cluster: prod, instanceType: "", kubelet: {kubeReservedCpu: 50m}, resources: {cpu: 2, memory: 4Gi}}
- rule: group.kubelet-needs-memory
  flags:
    spec.kubelet.evictionHardMemory: {cluster: prod, instanceType: "", kubelet: {evictionHardMemory: 7%}}
  passes:
    - {cluster: prod, instanceType: "", kubelet: {evictionHardMemory: 7%}, resources: {memory: 4Gi}}
- rule: group.leading-zero
  flags:
    spec.maxUnhealthy: {cluster: prod, maxUnhealthy: "010"}
  passes:
    - {cluster: prod, maxUnhealthy: "10"}
- rule: group.max-unhealthy
  flags:
    spec.maxUnhealthy: {cluster: prod, maxUnhealthy: "1.5%"}
  passes:
    - {cluster: prod, maxUnhealthy: 15%}
- rule: group.max-unhealthy
  flags:
    spec.maxUnhealthy: {cluster: prod, maxUnhealthy: null}
- rule: group.memory-budget
  flags:
    spec.resources.memory: {cluster: prod, resources: {cpu: 1, memory: 577280550}}
    spec.kubelet.systemReservedMemory: {cluster: prod, resources: {cpu: 1, memory: 1000Mi}, kubelet: {systemReservedMemory: 465Mi, kubeReservedMemory: 465Mi}}
    spec.instanceType: {cluster: prod, instanceType: u1.nano, $facts: true}
  passes:
    - {cluster: prod, resources: {cpu: 1, memory: 577280551}}
    - {cluster: prod, resources: {cpu: 1, memory: 1000Mi}, kubelet: {systemReservedMemory: 465Mi, kubeReservedMemory: "487587839"}}
- rule: group.memory-budget
  flags:
    spec.kubelet.systemReservedMemory: {cluster: prod, resources: {cpu: 1, memory: 1Gi}, kubelet: {systemReservedMemory: "0.7Gi", kubeReservedMemory: "0.2Gi", evictionHardMemory: "0.1Gi", evictionSoftMemory: 1Gi}}
- rule: group.pod-cpu-needs-resources
  flags:
    spec.podCpuLimit: {cluster: prod, podCpuLimit: 1}
  passes:
    - {cluster: prod, podCpuLimit: 1, resources: {cpu: 2, memory: 4Gi}}
- rule: group.pod-cpu-range
  flags:
    spec.podCpuLimit: {cluster: prod, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 0}
    spec.podCpuRequest: {cluster: prod, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 500m, podCpuRequest: 1}
  passes:
    - {cluster: prod, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 0, podCpuRequest: 0}
- rule: group.replica-bounds
  flags:
    spec.minReplicas: {cluster: prod, minReplicas: 12}
  passes:
    - {cluster: prod, minReplicas: 12, maxReplicas: 12}
- rule: group.reserved-cpu-format
  flags:
    spec.kubelet.kubeReservedCpu: {cluster: prod, kubelet: {kubeReservedCpu: "1.5m"}}
  passes:
    - {cluster: prod, kubelet: {kubeReservedCpu: 15m}}
- rule: group.reserved-memory-format
  flags:
    spec.kubelet.kubeReservedMemory: {cluster: prod, kubelet: {kubeReservedMemory: ".5Gi"}}
  passes:
    - {cluster: prod, kubelet: {kubeReservedMemory: "0.5Gi"}}
- rule: group.reserved-positive
  flags:
    spec.kubelet.kubeReservedCpu: {cluster: prod, kubelet: {kubeReservedCpu: "0.0009"}}
  passes:
    - {cluster: prod, kubelet: {kubeReservedCpu: "0.001"}}
    - {cluster: prod, kubelet: {kubeReservedCpu: "0.001", kubeReservedMemory: "1e8", systemReservedCpu: ""}}
- rule: group.resources-pair
  flags:
    spec.resources.memory: {cluster: prod, resources: {cpu: 2}}
  passes:
    - {cluster: prod, resources: {cpu: 2, memory: 4Gi}}
    - {cluster: prod, instanceType: "", resources: {memory: 4Gi}}
- rule: group.shipped-type-budget
  flags:
    spec.instanceType: {cluster: prod, instanceType: u1.nano}
  passes:
    - {cluster: prod, instanceType: u1.small}
- rule: group.startup-timeout-empty
  flags:
    spec.nodeStartupTimeout: {cluster: prod, nodeStartupTimeout: "", $allow: [value.null]}
  passes:
    - {cluster: prod, nodeStartupTimeout: 10m}
- rule: group.timer-format
  flags:
    spec.readyFalseTimeout: {cluster: prod, readyFalseTimeout: "1.5h"}
  passes:
    - {cluster: prod, readyFalseTimeout: "1h30m"}
    - {cluster: prod, readyFalseTimeout: "1h30m05s"}
- rule: later.cpu-whole
  flags:
    spec.resources.cpu: {cluster: prod, resources: {cpu: 4000m, memory: 4Gi}}
  passes:
    - {cluster: prod, resources: {cpu: 4, memory: 4Gi}}
    - {cluster: prod, resources: {cpu: "2.0", memory: 4Gi}}
- rule: later.disk-size
  flags:
    spec.diskSize: {cluster: prod, diskSize: "0"}
  passes:
    - {cluster: prod, diskSize: 20Gi}
- rule: later.gpu-name
  flags:
    spec.gpus[0].name: {cluster: prod, gpus: [{name: ""}]}
  passes:
    - {cluster: prod, gpus: [{name: nvidia.com/L40S}]}
- rule: later.replicas-annotation
  flags:
    spec.maxReplicas: {cluster: prod, maxReplicas: 1000000}
  passes:
    - {cluster: prod, maxReplicas: 999999}
- rule: later.reserved-not-quantity
  flags:
    spec.kubelet.kubeReservedMemory: {cluster: prod, kubelet: {kubeReservedMemory: "2e2Mi"}}
  passes:
    - {cluster: prod, kubelet: {kubeReservedMemory: 200Mi}}
- rule: later.role-duplicate
  flags:
    spec.roles[2]: {cluster: prod, roles: [a, b, a]}
  passes:
    - {cluster: prod, roles: [a, b, c]}
- rule: later.role-label
  flags:
    spec.roles[1]: {cluster: prod, roles: [web, db-]}
  passes:
    - {cluster: prod, roles: [web, db]}
- rule: later.scalar-retyped
  flags:
    spec.gpus[0].name: {cluster: prod, gpus: [{name: "4090"}]}
  passes:
    - {cluster: prod, gpus: [{name: nvidia.com/4090}]}
- rule: later.startup-timeout
  flags:
    spec.nodeStartupTimeout: {cluster: prod, nodeStartupTimeout: 1d}
  passes:
    - {cluster: prod, nodeStartupTimeout: 24h}
    - {cluster: prod, nodeStartupTimeout: 0s}
    - {cluster: prod, nodeStartupTimeout: "0.5m"}
- rule: later.unsized-vm
  flags:
    spec.instanceType: {cluster: prod, instanceType: ""}
  passes:
    - {cluster: prod, instanceType: "", resources: {cpu: 2, memory: 4Gi}}
- rule: nodes.below-image
  flags:
    spec.diskSize: {cluster: prod, diskSize: 5Gi, osImage: {builtin: {}}}
  passes:
    - {cluster: prod, diskSize: 6Gi, osImage: {builtin: {}}}
- rule: nodes.cluster-fixed
  flags:
    spec.cluster: {cluster: prod, $old: {cluster: stage}}
  passes:
    - {cluster: prod, $old: {cluster: prod}}
- rule: nodes.cluster-required
  flags:
    spec.cluster: {}
  passes:
    - {cluster: prod}
- rule: nodes.factory-ca
  flags:
    spec.talos.imageFactoryCA: {cluster: prod, talos: {imageFactoryCA: "-----BEGIN CERTIFICATE-----\nAA=="}}
  passes:
    - {cluster: prod, talos: {imageFactoryCA: "-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n"}}
- rule: nodes.kernel-module
  flags:
    spec.kernelModules[0].parameters[0]: {cluster: prod, kernelModules: [{name: nbd, parameters: ["a b"]}]}
  passes:
    - {cluster: prod, kernelModules: [{name: nbd, parameters: [a=b]}]}
- rule: nodes.name-prefix
  flags:
    metadata.name: {cluster: pro}
  passes:
    - {cluster: prod}
- rule: nodes.os-image-both
  flags:
    spec.osImage: {cluster: prod, osImage: {builtin: {}, factory: {}}}
  passes:
    - {cluster: prod, osImage: {builtin: {}}}
- rule: nodes.os-image-format
  flags:
    spec.talos.version: {cluster: prod, talos: {version: v1.13}}
    spec.osImage.factory.imageFactoryURL: {cluster: prod, osImage: {factory: {imageFactoryURL: example.org}}}
  passes:
    - {cluster: prod, talos: {version: v1.13.6}}
    - {cluster: prod, talos: {version: old, imageFactoryURL: ""}, osImage: {builtin: {version: v1.13.0-beta.1}}}
- rule: nodes.parent-missing
  flags:
    spec.cluster: {cluster: prod, $beside: [[Kubernetes, stage, {}]], $metadata: {name: prod-a}}
  passes:
    - {cluster: prod, $beside: [[Kubernetes, prod, {}]], $metadata: {name: prod-a}}
- rule: nodes.pool-collision
  flags:
    metadata.name: {cluster: prod, $beside: [[Kubernetes, prod, {nodeGroups: {a: {}}}]], $metadata: {name: prod-a}}
  passes:
    - {cluster: prod, $beside: [[Kubernetes, prod, {nodeGroups: {b: {}}}]], $metadata: {name: prod-a}}
- rule: nodes.substrate-parent
  flags:
    spec.substrate: {cluster: prod, $beside: [[Kubernetes, prod, {substrate: proxmox}]], $metadata: {name: prod-a}}
  passes:
    - {cluster: prod, $beside: [[Kubernetes, prod, {substrate: kubevirt}]], $metadata: {name: prod-a}}
- rule: nodes.version-newer
  flags:
    spec.version: {cluster: prod, $beside: [[Kubernetes, prod, {version: v1.33}]], $metadata: {name: prod-a}}
  passes:
    - {cluster: prod, $beside: [[Kubernetes, prod, {version: v1.33}]], $metadata: {name: prod-a}, version: v1.33}
- rule: nodes.version-skew
  flags:
    spec.version: {cluster: prod, version: v1.31, $beside: [[Kubernetes, prod, {version: v1.35}]], $metadata: {name: prod-a}}
  passes:
    - {cluster: prod, version: v1.32, $beside: [[Kubernetes, prod, {version: v1.35}]], $metadata: {name: prod-a}}
- rule: nodes.version-skew
  releases: ["1.6.2"]
  flags:
    spec.version: {cluster: prod, $beside: [[Kubernetes, prod, {version: v1.33}]], $metadata: {name: prod-a}}
- rule: proxmox.dns-server
  flags:
    spec.proxmox.dnsServers[0]: {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {dnsServers: ["192.0.02.1"]}}
  passes:
    - {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {templateTags: [a], network: {bridge: vmbr0}, dnsServers: ["192.0.2.1"]}}
- rule: proxmox.required
  flags:
    spec.proxmox.templateTags: {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}}
  passes:
    - {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {templateTags: [a], network: {bridge: vmbr0}, dnsServers: ["192.0.2.1"]}}
- rule: proxmox.storage-needs-full
  flags:
    spec.proxmox.storage: {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {storage: local}}
  passes:
    - {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {templateTags: [a], network: {bridge: vmbr0}, dnsServers: ["192.0.2.1"], storage: local, full: true}}
- rule: proxmox.unsupported
  flags:
    spec.podCpuRequest: {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, podCpuRequest: 0}
    spec.osImage: {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, osImage: {builtin: {}}}
  passes:
    - {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {templateTags: [a], network: {bridge: vmbr0}, dnsServers: ["192.0.2.1"]}}
- rule: release.foreign-field
  releases: ["1.6.6", "1.7.3"]
  flags:
    spec.talos.sysctls: {cluster: prod, talos: {sysctls: {a: "1"}}}
  passes:
    - {cluster: prod, talos: {}}
- rule: substrate.fixed
  flags:
    spec.substrate: {cluster: prod, substrate: kubevirt, $old: {cluster: prod, substrate: proxmox}}
  passes:
    - {cluster: prod, substrate: kubevirt, $old: {cluster: prod}}
    - {cluster: prod, substrate: "", $old: {cluster: prod}}
    - {cluster: prod, substrate: proxmox, resources: {cpu: 1500m, memory: 4Gi}, proxmox: {templateTags: [a], network: {bridge: vmbr0}, dnsServers: ["192.0.2.1"]}}
- rule: substrate.unknown
  flags:
    spec.substrate: {cluster: prod, substrate: vmware}
  passes:
    - {cluster: prod, substrate: kubevirt}
- rule: talos.version-format
  flags:
    spec.talos.version: {cluster: prod, talos: {version: "1.13.6"}}
  passes:
    - {cluster: prod, talos: {version: v1.13.6}}
- rule: value.bound
  flags:
    spec.minReplicas: {cluster: prod, minReplicas: -1}
  passes:
    - {cluster: prod, minReplicas: 0}
- rule: value.null
  flags:
    spec.nodeStartupTimeout: {cluster: prod, nodeStartupTimeout: ''}
  passes:
    - {cluster: prod, nodeStartupTimeout: 10m}
- rule: value.pattern
  releases: ["1.6.6"]
  flags:
    spec.images.kubectl: {cluster: prod, images: {kubectl: 'a '}}
  passes:
    - {cluster: prod, images: {kubectl: other}}
- rule: value.storage-class
  flags:
    spec.storageClass: {cluster: prod, storageClass: Fast_SSD}
  passes:
    - {cluster: prod, storageClass: fast-ssd}
- rule: value.type
  flags:
    spec.gpus[0].name: {cluster: prod, gpus: [{name: '[a]'}]}
  passes:
    - {cluster: prod, gpus: [{name: n.com/g}]}
