- rule: api.memory-floor
  flags:
    spec.controlPlane.apiServer.resources.memory: {controlPlane: {apiServer: {resources: {memory: 512}}}}
  passes:
    - {controlPlane: {apiServer: {resources: {memory: 2Gi}}}}
- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.name-override
  flags:
    spec.nameOverride: {nameOverride: 1}
  passes:
    - {nameOverride: web}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.null-key
  flags:
    spec.version: {version: null}
  passes:
    - {version: v1.35}
- rule: common.resources-flat
  flags:
    spec.controlPlane.scheduler.resources.requests: {controlPlane: {scheduler: {resources: {requests: {}}}}}
    spec.controlPlane.apiServer.resources.limits: {controlPlane: {apiServer: {resources: {limits: {cpu: 1}}}}}
  passes:
    - {controlPlane: {apiServer: {resources: {cpu: 1}}}}
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: common.yaml-unsafe
  flags:
    spec.host: {host: "*.example.org"}
  passes:
    - {host: k8s.example.org}
- rule: group.cpu-budget
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.systemReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.57", kubeReservedCpu: 430m}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 4Gi}, kubelet: {systemReservedCpu: "0.56", kubeReservedCpu: 430m}}}}
- rule: group.eviction-format
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: "-1%"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 1%}}}}
- rule: group.eviction-order
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 10%}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionHardMemory: 9%}}}}
- rule: group.eviction-range
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.evictionSoftMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: "100.1%"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 100%}}}}
- rule: group.eviction-units
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.evictionSoftMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 1Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {evictionSoftMemory: 1Gi, evictionHardMemory: 500Mi}}}}
- rule: group.gpu-type-without-gpus
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.gpus: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: gn1.xlarge, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: gn1.xlarge, diskSize: 20Gi, gpus: [{name: nvidia.com/L40S}]}}}
- rule: group.instance-type-exists
  releases: ["1.6.2"]
  flags:
    spec.nodeGroups: {$facts: true}
  passes:
    - {}
- rule: group.instance-type-exists
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi}}, $facts: true}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}, $facts: true}
- rule: group.instance-type-ignored
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: m1.large, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
- rule: group.kubelet-needs-cpu
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {kubeReservedCpu: 50m}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {kubeReservedCpu: 50m}, resources: {cpu: 2, memory: 4Gi}}}}
- rule: group.kubelet-needs-memory
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.evictionHardMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {evictionHardMemory: 7%}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, kubelet: {evictionHardMemory: 7%}, resources: {memory: 4Gi}}}}
- rule: group.leading-zero
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.maxUnhealthy: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "010"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "10"}}}
- rule: group.max-unhealthy
  releases: ["1.6.2"]
  flags:
    spec.nodeHealthCheck.maxUnhealthy: {nodeHealthCheck: {maxUnhealthy: some}}
  passes:
    - {nodeHealthCheck: {maxUnhealthy: 50%}}
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, maxUnhealthy: "1"}}, nodeHealthCheck: {maxUnhealthy: some}}
- rule: group.max-unhealthy
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.maxUnhealthy: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: "1.5%"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, maxUnhealthy: 15%}}}
- rule: group.memory-budget
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.resources.memory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 577280550}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 1, memory: 577280551}}}}
- rule: group.replica-bounds
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.minReplicas: {nodeGroups: {a: {minReplicas: 12, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 12, maxReplicas: 12, instanceType: u1.medium, diskSize: 20Gi}}}
- rule: group.reserved-cpu-format
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "1.5m"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: 15m}}}}
- rule: group.reserved-memory-format
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: ".5Gi"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: "0.5Gi"}}}}
- rule: group.reserved-positive
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedCpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "0.0009"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedCpu: "0.001"}}}}
- rule: group.resources-pair
  releases: ["1.6.2"]
  flags:
    spec.nodeGroups.a.resources.memory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, resources: {cpu: 2}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
- rule: group.resources-pair
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.resources.memory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
- rule: group.shipped-type-budget
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.nano, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.small, diskSize: 20Gi}}}
- rule: group.startup-timeout-empty
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.nodeStartupTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: ""}}, $allow: [value.null]}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 10m}}}
- rule: k8s.ephemeral-storage
  flags:
    spec.nodeGroups.a.ephemeralStorage: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, ephemeralStorage: null}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}}
- rule: k8s.flag-moved
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {controlPlane: {apiServer: {extraArgs: ["--enable-admission-plugins"]}}}
  passes:
    - {controlPlane: {apiServer: {extraArgs: ["--enable-admission-plugins=NodeRestriction"]}}}
- rule: k8s.flag-owned
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {controlPlane: {apiServer: {extraArgs: ["--secure-port=1"]}}}
  passes:
    - {controlPlane: {apiServer: {extraArgs: ["--max-requests-inflight=800"]}}}
- rule: k8s.group-takes-pool
  flags:
    spec.nodeGroups.a: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}, $beside: [[KubernetesNodes, prod-a, {cluster: prod}]], $metadata: {name: prod}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}, $beside: [[KubernetesNodes, prod-b, {cluster: prod}]], $metadata: {name: prod}}
- rule: k8s.hami-needs-gpu-operator
  flags:
    spec.addons.hami.enabled: {addons: {hami: {enabled: true}}}
  passes:
    - {addons: {hami: {enabled: true}, gpuOperator: {enabled: true}}}
- rule: k8s.host-required
  flags:
    spec.host: {$facts: true}
  passes:
    - {$facts: true, host: k8s.example.com}
- rule: k8s.ingress-hosts-ignored
  flags:
    spec.addons.ingressNginx.hosts: {addons: {ingressNginx: {hosts: [a.example.org]}}}
  passes:
    - {addons: {ingressNginx: {hosts: [a.example.org], enabled: true}}}
- rule: k8s.ingress-role
  flags:
    spec.addons.ingressNginx.enabled: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}, addons: {ingressNginx: {enabled: true}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi, roles: [ingress-nginx]}}, addons: {ingressNginx: {enabled: true}}}
- rule: k8s.mount-name
  flags:
    spec.controlPlane.apiServer.extraVolumeMounts[0].name: {controlPlane: {apiServer: {extraVolumeMounts: [{mountPath: "/a"}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.mount-undeclared
  flags:
    spec.controlPlane.apiServer.extraVolumeMounts[0].name: {controlPlane: {apiServer: {extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.name-across-tenants
  flags:
    metadata.name: {$beside: [[Kubernetes, prod, {$metadata: {namespace: tenant-other}}]], $metadata: {name: prod}}
  passes:
    - {$beside: [[Kubernetes, prod, {$metadata: {namespace: tenant-other}}]], $metadata: {name: stage}}
    - {controlPlane: {apiServer: {extraArgs: ["--secure-port=1"]}}}
- rule: k8s.no-etcd
  flags:
    metadata.namespace: {$facts: true}
  passes:
    - {}
- rule: k8s.no-etcd
  flags:
    metadata.namespace: {$beside: [[Tenant, root, {$metadata: {namespace: tenant-root}}], [Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
  passes:
    - {$beside: [[Tenant, root, {etcd: true, $metadata: {namespace: tenant-root}}], [Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
- rule: k8s.oidc-custom-both
  flags:
    spec.oidc.customConfig: {oidc: {mode: CustomConfig, customConfig: {config: a, secretRef: {name: b}}}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: b}}}}
- rule: k8s.oidc-custom-missing
  flags:
    spec.oidc.customConfig: {oidc: {mode: CustomConfig}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: b}}}}
- rule: k8s.oidc-emulated-patch
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--emulated-version=kube=1.33.1"]}}}
  passes:
    - {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--emulated-version=kube=1.33"]}}}
- rule: k8s.oidc-flag-bare
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--feature-gates"]}}}
  passes:
    - {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--feature-gates=AllBeta=true"]}}}
- rule: k8s.oidc-flag-conflict
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--oidc-client-id=a"]}}}
  passes:
    - {controlPlane: {apiServer: {extraArgs: ["--oidc-client-id=a"]}}}
- rule: k8s.oidc-ignored
  flags:
    spec.oidc.users: {oidc: {users: [{email: a, role: view}]}}
  passes:
    - {oidc: {users: [{email: a, role: view}], mode: System}}
- rule: k8s.oidc-platform
  flags:
    spec.oidc.mode: {oidc: {mode: System}, $facts: true}
  passes:
    - {oidc: {mode: System}}
- rule: k8s.oidc-uid-headers
  flags:
    spec.controlPlane.apiServer.extraArgs[0]: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--requestheader-uid-headers=A", "--feature-gates=AllBeta=false"]}}}
  passes:
    - {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--requestheader-uid-headers=A", "--feature-gates=AllBeta=true"]}}}
    - {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: ["--requestheader-uid-headers=A", "--feature-gates=AllBeta=false", "--emulated-version=1.32"]}}}
- rule: k8s.oidc-volume-reserved
  flags:
    spec.controlPlane.apiServer.extraVolumes[0].name: {oidc: {mode: System}, controlPlane: {apiServer: {extraVolumes: [{name: authentication-config, secret: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: authentication-config, secret: {}}]}}}
- rule: k8s.ouroboros-gateway
  flags:
    spec.addons.ouroboros.valuesOverride.ouroboros.controller.gatewayApi.enabled: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "On"}}}}}}}
  passes:
    - {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "On"}}}}}, gatewayAPI: {enabled: true}}}
- rule: k8s.ouroboros-needs-ingress
  flags:
    spec.addons.ouroboros.enabled: {addons: {ouroboros: {enabled: true}}}
  passes:
    - {addons: {ouroboros: {enabled: true}, ingressNginx: {enabled: true}}}
- rule: k8s.ouroboros-override-shape
  flags:
    spec.addons.ouroboros.valuesOverride.ouroboros: {addons: {ouroboros: {valuesOverride: {ouroboros: a}}}}
  passes:
    - {addons: {ouroboros: {valuesOverride: {ouroboros: {}}}}}
- rule: k8s.override-ignored
  flags:
    spec.addons.cilium.valuesOverride: {addons: {cilium: {valuesOverride: {MTU: 1400}}}}
    spec.addons.velero.valuesOverride: {addons: {velero: {valuesOverride: {velero: {}}}}}
  passes:
    - {addons: {cilium: {valuesOverride: {cilium: {MTU: 1400}}}}}
- rule: k8s.talos-ignored
  flags:
    spec.talos.version: {talos: {version: v1.13.1}}
  passes:
    - {talos: {}}
- rule: k8s.volume-duplicate
  flags:
    spec.controlPlane.apiServer.extraVolumes[1].name: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}}, {name: a, secret: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.volume-name
  flags:
    spec.controlPlane.apiServer.extraVolumes[0].name: {controlPlane: {apiServer: {extraVolumes: [{secret: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.volume-one-source
  flags:
    spec.controlPlane.apiServer.extraVolumes[0]: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}, configMap: null}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.volume-reserved
  flags:
    spec.controlPlane.apiServer.extraVolumes[0].name: {controlPlane: {apiServer: {extraVolumes: [{name: talos-ca, secret: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: k8s.volume-source-kind
  flags:
    spec.controlPlane.apiServer.extraVolumes[0].emptyDir: {controlPlane: {apiServer: {extraVolumes: [{name: a, emptyDir: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: later.address-type-duplicate
  flags:
    spec.controlPlane.kubelet.preferredAddressTypes[1]: {controlPlane: {kubelet: {preferredAddressTypes: [Hostname, Hostname]}}}
  passes:
    - {controlPlane: {kubelet: {preferredAddressTypes: [Hostname, InternalIP]}}}
- rule: later.api-host
  flags:
    spec.host: {host: "https://k8s.example.org"}
  passes:
    - {host: k8s.example.org}
- rule: later.cluster-name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaabbbbbbbbbbcccccccc}}
  passes:
    - {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccc}}
- rule: later.cp-replicas
  flags:
    spec.controlPlane.replicas: {controlPlane: {replicas: 0}}
  passes:
    - {controlPlane: {replicas: 1}}
- rule: later.cp-resource-key
  flags:
    spec.controlPlane.apiServer.resources.gpu: {controlPlane: {apiServer: {resources: {gpu: many}}}}
  passes:
    - {controlPlane: {apiServer: {resources: {ephemeral-storage: 1Gi}}}}
- rule: later.cpu-whole
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.resources.cpu: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 4000m, memory: 4Gi}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, resources: {cpu: 4, memory: 4Gi}}}}
- rule: later.disk-size
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.diskSize: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: "0"}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi}}}
- rule: later.gpu-name
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.gpus[0].name: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: ""}]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: nvidia.com/L40S}]}}}
- rule: later.group-name
  flags:
    spec.nodeGroups.Big: {nodeGroups: {Big: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {big: {minReplicas: 1, maxReplicas: 2, instanceType: u1.large, diskSize: 20Gi}}}
- rule: later.ingress-host
  flags:
    spec.addons.ingressNginx.hosts[0]: {addons: {ingressNginx: {enabled: true, hosts: [a_b.example.org]}}, $allow: [value.host]}
  passes:
    - {addons: {ingressNginx: {enabled: true, hosts: [a-b.example.org]}}}
- rule: later.ingress-host-policy
  flags:
    spec.addons.ingressNginx.hosts[0]: {addons: {ingressNginx: {hosts: [a.example.org]}}, $facts: true}
  passes:
    - {addons: {ingressNginx: {hosts: [a.example.org]}}, host: k8s.example.com}
    - {addons: {ingressNginx: {enabled: true, hosts: ["*.example.org"]}}}
- rule: later.name-yaml-word
  flags:
    metadata.name: {$metadata: {name: "no"}, addons: {ingressNginx: {enabled: true, hosts: [a.example.org]}}}
  passes:
    - {$metadata: {name: north}, addons: {ingressNginx: {enabled: true, hosts: [a.example.org]}}}
- rule: later.oidc-user-conflict
  flags:
    spec.oidc.users[1]: {oidc: {mode: System, users: [{email: a, role: view}, {email: a, role: admin}]}}
  passes:
    - {oidc: {mode: System, users: [{email: a, role: view}, {email: b, role: admin}]}}
- rule: later.replicas-annotation
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.maxReplicas: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 1000000, instanceType: u1.medium, diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 999999, instanceType: u1.medium, diskSize: 20Gi}}}
- rule: later.reserved-not-quantity
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.kubelet.kubeReservedMemory: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: "2e2Mi"}}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, kubelet: {kubeReservedMemory: 200Mi}}}}
- rule: later.role-duplicate
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.roles[2]: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [a, b, a]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [a, b, c]}}}
- rule: later.role-label
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.roles[1]: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [web, db-]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, roles: [web, db]}}}
- rule: later.scalar-retyped
  flags:
    spec.oidc.customConfig.secretRef.name: {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: "2026"}}}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: auth-2026}}}}
- rule: later.scalar-retyped
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.gpus[0].name: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: "4090"}]}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: nvidia.com/4090}]}}}
- rule: later.startup-timeout
  releases: ["1.6.2"]
  flags:
    spec.nodeHealthCheck.nodeStartupTimeout: {nodeHealthCheck: {nodeStartupTimeout: "600"}}
  passes:
    - {nodeHealthCheck: {nodeStartupTimeout: 600s}}
- rule: later.startup-timeout
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.nodeStartupTimeout: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 1d}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, nodeStartupTimeout: 24h}}}
- rule: later.unsized-vm
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.a.instanceType: {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi}}}
  passes:
    - {nodeGroups: {a: {minReplicas: 1, maxReplicas: 2, instanceType: "", diskSize: 20Gi, resources: {cpu: 2, memory: 4Gi}}}}
- rule: later.volume-field
  flags:
    spec.controlPlane.apiServer.extraVolumes[0].secret.secretName: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}]}}}
- rule: later.volume-shape
  flags:
    spec.controlPlane.apiServer.extraVolumeMounts[0].mountPath: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}}], extraVolumeMounts: [{name: a}]}}}
    spec.controlPlane.apiServer.extraVolumes[0].configMap: {controlPlane: {apiServer: {extraVolumes: [{name: a, configMap: b}]}}}
    spec.controlPlane.apiServer.extraVolumes[0].secret.name: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {name: b}}]}}}
  passes:
    - {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {secretName: b}}], extraVolumeMounts: [{name: a, mountPath: "/a"}]}}}
- rule: proxmox.dns-server
  flags:
    spec.proxmox.dnsServers[0]: {substrate: proxmox, proxmox: {dnsServers: [dns.example.org]}}
  passes:
    - {substrate: proxmox, proxmox: {ipv4Config: {addresses: ["192.0.2.10-192.0.2.20"], gateway: "192.0.2.1"}, dnsServers: ["192.0.2.1"], ccm: {credentialsSecretName: a}, csi: {credentialsSecretName: b}}}
- rule: proxmox.required
  flags:
    spec.proxmox.csi.credentialsSecretName: {substrate: proxmox}
  passes:
    - {substrate: proxmox, proxmox: {ipv4Config: {addresses: ["192.0.2.10-192.0.2.20"], gateway: "192.0.2.1"}, dnsServers: ["192.0.2.1"], ccm: {credentialsSecretName: a}, csi: {credentialsSecretName: b}}}
    - {$metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccdd}}
- rule: resources.too-little-memory
  flags:
    spec.controlPlane.apiServer.resourcesPreset: {controlPlane: {apiServer: {resourcesPreset: t1.nano}}}
  passes:
    - {controlPlane: {apiServer: {resourcesPreset: c1.medium}}}
- rule: set.release-name
  flags:
    metadata.name: {$beside: [[KubernetesNodes, prod-a, {cluster: prod}]], $metadata: {name: nodes-prod-a}}
  passes:
    - {$beside: [[KubernetesNodes, prod-a, {cluster: prod}]], $metadata: {name: nodes-prod-b}}
- rule: substrate.fixed
  flags:
    spec.substrate: {substrate: kubevirt, $old: {substrate: proxmox}}
  passes:
    - {substrate: kubevirt, $old: {}}
- rule: substrate.unknown
  flags:
    spec.substrate: {substrate: vmware}
  passes:
    - {substrate: kubevirt}
- rule: talos.version-format
  flags:
    spec.talos.version: {talos: {version: "1.13.6"}}
  passes:
    - {talos: {version: v1.13.6}}
- rule: tenant.missing-module
  flags:
    spec.addons.monitoringAgents.enabled: {addons: {monitoringAgents: {enabled: true}}, $beside: [[Tenant, root, {$metadata: {namespace: tenant-root}}], [Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
  passes:
    - {addons: {monitoringAgents: {enabled: false}}, $beside: [[Tenant, root, {$metadata: {namespace: tenant-root}}], [Tenant, acme, {$metadata: {namespace: tenant-root}}]]}
- rule: trap.yaml-altered
  flags:
    spec.host: {host: "&a"}
  passes:
    - {}
- rule: value.bound
  flags:
    spec.controlPlane.replicas: {controlPlane: {replicas: -1}}
  passes:
    - {controlPlane: {replicas: 2}}
- rule: value.host
  flags:
    spec.addons.ingressNginx.hosts[0]: {addons: {ingressNginx: {hosts: [192.0.2.1]}}}
  passes:
    - {addons: {ingressNginx: {hosts: [app.example.com]}}}
- rule: value.name-length
  flags:
    metadata.name: {$metadata: {name: aaaaaaaaaaaaaaaaaaaaaa}, addons: {monitoringAgents: {enabled: true}}}
  passes:
    - {$metadata: {name: aaaaaaaaaaaaaaaaaaaaa}, addons: {monitoringAgents: {enabled: true}}}
- rule: value.null
  releases: ["1.6.6"]
  flags:
    spec.nodeHealthCheck.nodeStartupTimeout: {nodeHealthCheck: {nodeStartupTimeout: ''}}
  passes:
    - {nodeHealthCheck: {nodeStartupTimeout: 10m}}
- rule: value.pattern
  releases: ["1.6.6"]
  flags:
    spec.images.waitForKubeconfig: {images: {waitForKubeconfig: ' a'}}
  passes:
    - {images: {waitForKubeconfig: other}}
- rule: value.storage-class
  releases: ["1.6.6"]
  flags:
    spec.storageClass: {storageClass: Fast_SSD}
  passes:
    - {storageClass: fast-ssd}
- rule: value.type
  releases: ["1.6.6"]
  flags:
    spec.nodeGroups.g.gpus[0].name: {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: '[a]'}]}}}
  passes:
    - {nodeGroups: {g: {minReplicas: 0, maxReplicas: 2, instanceType: u1.medium, diskSize: 20Gi, gpus: [{name: n.com/g}]}}}
