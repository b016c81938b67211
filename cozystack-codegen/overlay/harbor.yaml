kind: Harbor
doc: A registry for container images and Helm charts. It keeps them in the tenant's SeaweedFS.
deleting: its volumes, with the registry's projects, users and settings
needs-modules: [seaweedfs]
child-releases: [-system]
fields:
  host: The registry's public name. Empty gives a name under the tenant's domain.
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  managementWhitelist: Limits the portal and API to these addresses or CIDRs, and leaves pulls and pushes open. It is refused when the tenant publishes through a Gateway.
  core: The service behind the portal and the API.
  core.resources:
    doc: CPU and memory of the core service. What is left out comes from the preset.
    type: Resources
  core.resourcesPreset:
    doc: A named size for the core service.
    type: ResourcesPreset
  registry: The service that stores and serves images.
  registry.resources:
    doc: CPU and memory of the registry service. What is left out comes from the preset.
    type: Resources
  registry.resourcesPreset:
    doc: A named size for the registry service.
    type: ResourcesPreset
  jobservice:
    doc: The service that runs replication, clean-up and other background work.
    type: JobService
  jobservice.resources:
    doc: CPU and memory of the job service. What is left out comes from the preset.
    type: Resources
  jobservice.resourcesPreset:
    doc: A named size for the job service.
    type: ResourcesPreset
  trivy: The scanner that looks for known vulnerabilities in images.
  trivy.enabled: Runs the scanner.
  trivy.resources:
    doc: CPU and memory of the scanner. What is left out comes from the preset.
    type: Resources
  trivy.resourcesPreset:
    doc: A named size for the scanner.
    type: ResourcesPreset
  trivy.size:
    doc: How large the scanner's cache volume is.
    risks: shrunk
    loses: the scanner's cache
  database: The PostgreSQL cluster that holds projects, users and settings.
  database.replicas: How many instances run, the primary included.
  database.size:
    doc: How large each instance's volume is.
    risks: shrunk
    loses: the registry's projects, users and settings
  redis: The Redis that holds sessions and queued jobs.
  redis.replicas: How many servers run, the master included.
  redis.size:
    doc: How large each server's volume is.
    risks: shrunk
    loses: sessions and queued jobs
