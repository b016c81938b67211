changes:
  volumes: [size]
  restarts: [haproxy.resources, nginx.resources, nginx.replicas, endpoints]
  effects:
    - {field: nginx.replicas, change: shrunk, destroys: the cached responses of the replicas that go}
