values:
  - object: HelmRelease
    releases: ..1.7
    names: ["{$release}-prometheus-operator-crds"]
  - object: HelmRelease
    when: addons.monitoringAgents.enabled
    names: ["{$release}-cozy-victoria-metrics-operator"]
  - object: Ingress
    when: addons.ingressNginx.exposeMethod == Proxied
    hosts: ["addons.ingressNginx.hosts[]"]
  - object: KamajiControlPlane
    constraints:
      - {fields: [controlPlane.replicas], minimum: 0}
  - object: KubevirtMachineTemplate
    releases: ..1.7
    unquoted: ["nodeGroups.*.gpus[].name"]
    storage-classes: [nodeGroups.*.storageClass]
  - object: KubevirtMachineTemplate
    when: not nodeGroups.*.storageClass
    releases: ..1.7
    storage-classes: [storageClass]
  - object: MachineHealthCheck
    when: nodeGroups.*.nodeStartupTimeout == ""
    releases: ..1.7
    required: [nodeGroups.*.nodeStartupTimeout]
  - object: MachineHealthCheck
    when: not nodeGroups.*.nodeStartupTimeout
    releases: ..1.7
    required: [nodeHealthCheck.nodeStartupTimeout]
  - object: WorkloadMonitor
    releases: ..1.7
    constraints:
      - {fields: [nodeGroups.*.minReplicas], minimum: 0}
  - object: Pod
    releases: ..1.7
    constraints:
      - fields: [images.kubectl, images.talosCsrSigner, images.waitForKubeconfig]
        pattern: {regex: '^([^ ](.*[^ ])?)?$', expected: the image with no space around it}
