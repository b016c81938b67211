changes:
  read-when:
    nodeGroups.*.instanceType: not nodeGroups.*.resources.cpu or not nodeGroups.*.resources.memory
    oidc.customConfig: oidc.mode == CustomConfig
  inherits:
    substrate: kubevirt
    nodeGroups.*.storageClass: .storageClass
    nodeGroups.*.kubelet.evictionHardMemory: 7%
    nodeGroups.*.kubelet.evictionSoftMemory: 10%
  restarts:
    - version
    - controlPlane.apiServer.resources
    - controlPlane.apiServer.extraArgs
    - controlPlane.apiServer.extraVolumes
    - controlPlane.apiServer.extraVolumeMounts
    - controlPlane.apiServer.admissionControllers
    - controlPlane.controllerManager.resources
    - controlPlane.scheduler.resources
    - controlPlane.konnectivity.server.resources
    - controlPlane.kubelet
    - oidc.customConfig.secretRef
    - images.talosCsrSigner
    - images.waitForKubeconfig
  effects:
    - {field: substrate, refused: "this is fixed at creation; restore the old value, or create another application", rule: substrate.fixed}
    - {field: oidc.mode, flips: oidc.mode == None, restarts: the control plane}
    - {field: talos.installerRepository, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - {field: nodeGroups.*.kubelet, versions: "..1.7", refused: "before 1.7 a changed Talos configuration never reaches the workers; restore the old value, or create another group or pool"}
    - field: addons.gatewayAPI.enabled
      change: disabled
      destroys: every Gateway and route in the cluster, with their definitions
    - field: addons.monitoringAgents.enabled
      change: disabled
      risks: the cluster's VerticalPodAutoscalers, with their definition
