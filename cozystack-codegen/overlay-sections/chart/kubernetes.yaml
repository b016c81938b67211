chart:
  renders-in: tenant
  required:
    - paths: [version, addons, controlPlane, oidc]
    - paths: [talos, images, nodeHealthCheck]
      releases: "..1.7"
  resource-blocks:
    - paths: [controlPlane.apiServer.resources, controlPlane.controllerManager.resources]
    - paths: [controlPlane.scheduler.resources, controlPlane.konnectivity.server.resources]
  interpolated:
    - paths: [host]
      at: [name-start]
    - paths: [oidc.customConfig.config]
      at: [indented]
      when: oidc.mode == CustomConfig
    - paths: [oidc.customConfig.secretRef.name]
      at: [plain]
      when: oidc.mode == CustomConfig
    - paths: [images.kubectl, images.talosCsrSigner, images.waitForKubeconfig]
      at: [quoted]
      releases: "..1.7"
  memory:
    - paths: [controlPlane.apiServer]
      needs-more-than: 512Mi
  modules:
    ingress:
      paths: [addons.ingressNginx.hosts]
      when: addons.ingressNginx.hosts and addons.ingressNginx.exposeMethod == Proxied
    monitoring:
      paths: [addons.monitoringAgents.enabled]
      when: addons.monitoringAgents.enabled
