chart:
  renders-in: tenant
  required:
    - paths: [core, registry, jobservice, trivy, database, redis]
    - paths: [core.resourcesPreset, registry.resourcesPreset, jobservice.resourcesPreset]
    - paths: [trivy.resourcesPreset]
      when: trivy.enabled
  resource-blocks:
    - paths: [core.resources, registry.resources, jobservice.resources]
    - paths: [trivy.resources]
      when: trivy.enabled
  modules:
    ingress:
      paths: [""]
