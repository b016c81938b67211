kind: HTTPCache
doc: 'A caching proxy for HTTP servers: NGINX caches behind HAProxy.'
former-kinds:
  HTTPCache: it was removed in 1.7, with no replacement
fields:
  size:
    doc: How large each cache's volume is.
    risks: shrunk
    loses: the cached responses
  storageClass: The storage class that provides the volumes. Empty leaves the choice to the platform.
  external: Puts the proxy behind a load balancer that outside clients can reach.
  endpoints: The servers whose responses are cached, each as `address:port`.
  haproxy:
    doc: The front that spreads requests over the caches.
    type: HaProxy
  haproxy.replicas: How many HAProxy pods run.
  haproxy.resources:
    doc: CPU and memory of each HAProxy pod. What is left out comes from the preset.
    type: Resources
  haproxy.resourcesPreset:
    doc: A named size for each HAProxy pod.
    type: ResourcesPreset
  nginx: The caches.
  nginx.replicas: How many caches run, each with its own volume.
  nginx.resources:
    doc: CPU and memory of each cache. What is left out comes from the preset.
    type: Resources
  nginx.resourcesPreset:
    doc: A named size for each cache.
    type: ResourcesPreset

chart:
  renders-in: any-namespace
  required:
    - paths: [external, haproxy, nginx]
  resource-blocks:
    - paths: [haproxy.resources]
    - paths: [nginx.resources]
      when: nginx.replicas > 0
  interpolated:
    - paths: ["endpoints[]"]
      at: [block]
    - paths: [storageClass]
      at: [plain]
      when: nginx.replicas > 0

values:
  - object: WorkloadMonitor
    # The chart reads a top-level `replicas`, which neither its schema nor its defaults have.
    required: [replicas]
    constraints:
      - {fields: [replicas, haproxy.replicas, nginx.replicas], minimum: 0}
  - object: PodDisruptionBudget
    labels: ["{$release}-nginx-cache"]
  - object: Deployment
    resources: [haproxy.resources]
  - object: Deployment
    when: nginx.replicas > 0
    resources: [nginx.resources]
  - object: PersistentVolumeClaim
    when: nginx.replicas > 0
    required: [size]
    unquoted: [storageClass]
    storage-classes: [storageClass]
    constraints:
      - {fields: [size], exclusive-minimum: 0}
  - object: Service
    when: nginx.replicas > 0
    names: ["{$release}-nginx-cache-0"]
  - object: Service
    when: nginx.replicas > 10
    names: ["{$release}-nginx-cache-10"]

changes:
  volumes: [size]
  restarts: [haproxy.resources, nginx.resources, nginx.replicas, endpoints]
  effects:
    - {field: nginx.replicas, change: shrunk, destroys: the cached responses of the replicas that go}

footprint:
  parts:
    - name: HAProxy
      count: .haproxy.replicas
      containers: [{preset: .haproxy.resourcesPreset, resources: .haproxy.resources}]
    - name: nginx
      count: .nginx.replicas
      containers:
        - {preset: .nginx.resourcesPreset, resources: .nginx.resources}
        - {limits: {cpu: 50m, memory: 50Mi}}
      volumes: [{size: .size, class: .storageClass}]
    - {name: external address, when: external, load-balancer: true}
