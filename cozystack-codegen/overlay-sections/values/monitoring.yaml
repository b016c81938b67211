values:
  - object: Ingress
    when: host
    hosts: ["grafana.{host}"]
  - object: WorkloadMonitor
    names: ["{metricsStorages[].name}-vmstorage", "{logsStorages[].name}-vlstorage"]
    unquoted: ["metricsStorages[].name", "logsStorages[].name"]
  - object: Cluster
    unquoted: [grafana.db.size, alerta.storage, alerta.storageClassName]
    storage-classes: [alerta.storageClassName]
  - object: Cluster
    # The inner chart puts back a default that a null has removed.
    when: grafana.db.size == ""
    required: [grafana.db.size]
  - object: VMCluster
    storage-classes: ["metricsStorages[].storageClassName"]
  - object: VLCluster
    storage-classes: ["logsStorages[].storageClassName"]
  - object: Grafana
    when: oidc.mode == CustomConfig
    unquoted: [oidc.customConfig.secretRef.name]
    string-maps: [oidc.customConfig.config]
  - object: Deployment
    constraints:
      - {fields: [alerta.resources.limits.cpu, alerta.resources.limits.memory], minimum: 0}
      - {fields: [alerta.resources.requests.cpu], minimum: 0, at-most: alerta.resources.limits.cpu}
      - fields: [alerta.resources.requests.memory]
        minimum: 0
        at-most: alerta.resources.limits.memory
      - {fields: [grafana.resources.requests.cpu], at-most: grafana.resources.limits.cpu}
      - {fields: [grafana.resources.requests.memory], at-most: grafana.resources.limits.memory}
