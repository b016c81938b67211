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

values:
  - object: Ingress
    hosts: [host]
  - object: Service
    names: ["{$release}-jobservice"]
  - object: Deployment
    resources: [core.resources, registry.resources, jobservice.resources]
  - object: StatefulSet
    when: trivy.enabled
    names: ["{$release}-trivy"]
    resources: [trivy.resources]
    constraints:
      - {fields: [trivy.size], exclusive-minimum: 0}
  - object: PersistentVolumeClaim
    unquoted: [storageClass]
    storage-classes: [storageClass]
  - object: Cluster
    unquoted: [database.size]
    constraints:
      - {fields: [database.replicas], minimum: 1}
  - object: RedisFailover
    unquoted-amounts: [redis.size]

changes:
  read-when:
    trivy: trivy.enabled
  volumes: [trivy.size, database.size, redis.size]
  restarts: [host, core.resources, registry.resources, jobservice.resources, trivy.enabled, trivy.resources]
  effects:
    - {field: trivy.size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - {field: trivy.enabled, change: disabled, risks: the scanner's cache}

footprint:
  not-counted: [the images in its bucket]
  parts:
    - {name: core, containers: [{preset: .core.resourcesPreset, resources: .core.resources}]}
    - {name: portal, containers: [{preset: t1.nano}]}
    - name: registry
      containers:
        - {preset: .registry.resourcesPreset, resources: .registry.resources}
        - {preset: .registry.resourcesPreset, resources: .registry.resources}
    - name: job service
      containers: [{preset: .jobservice.resourcesPreset, resources: .jobservice.resources}]
      volumes: [{size: 1Gi, class: .storageClass}]
    - name: Trivy
      when: trivy.enabled
      containers: [{preset: .trivy.resourcesPreset, resources: .trivy.resources}]
      volumes: [{size: .trivy.size, class: .storageClass}]
    - {name: nginx, containers: [{}]}
    - {name: exporter, containers: [{}]}
    - name: database
      count: .database.replicas
      containers: [{limits: {cpu: 1, memory: 2Gi}, requests: {cpu: 100m, memory: 512Mi}}]
      volumes: [{size: .database.size, class: .storageClass}]
    - name: Redis
      count: .redis.replicas
      containers: [{limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 100m, memory: 256Mi}}]
      volumes: [{size: .redis.size, class: .storageClass}]
    - name: sentinels
      count: 3
      containers: [{limits: {cpu: 100m, memory: 128Mi}, requests: {cpu: 50m, memory: 64Mi}}]
