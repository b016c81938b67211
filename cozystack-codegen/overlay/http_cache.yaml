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
