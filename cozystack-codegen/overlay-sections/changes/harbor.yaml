changes:
  read-when:
    trivy: trivy.enabled
  volumes: [trivy.size, database.size, redis.size]
  restarts: [host, core.resources, registry.resources, jobservice.resources, trivy.enabled, trivy.resources]
  effects:
    - {field: trivy.size, change: grown, refused: "a StatefulSet's volume claims cannot change; restore the old value, or create another application"}
    - {field: trivy.enabled, change: disabled, risks: the scanner's cache}
