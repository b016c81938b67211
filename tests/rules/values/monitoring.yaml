- rule: value.bound
  flags:
    spec.alerta.resources.requests.cpu: {alerta: {resources: {requests: {cpu: '-1'}}}}
  passes:
    - {alerta: {resources: {requests: {cpu: 100m}}}}
- rule: value.duplicate
  flags:
    spec.metricsStorages[1].name: {metricsStorages: [{name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}, {name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}]}
  passes:
    - {metricsStorages: [{name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}, {name: other, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}]}
- rule: value.host
  flags:
    spec.host: {host: '*.a.b'}
  passes:
    - {host: app.example.com}
- rule: value.null
  flags:
    spec.grafana.db.size: {grafana: {db: {size: ''}}}
  passes:
    - {grafana: {db: {size: 10Gi}}}
- rule: value.object-name
  flags:
    spec.metricsStorages[0].name: {metricsStorages: [{name: '', retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}]}
  passes:
    - {metricsStorages: [{name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi}]}
- rule: value.storage-class
  flags:
    spec.metricsStorages[0].storageClassName: {metricsStorages: [{name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi, storageClassName: Fast_SSD}]}
  passes:
    - {metricsStorages: [{name: m, retentionPeriod: 3d, deduplicationInterval: 15s, storage: 10Gi, storageClassName: fast-ssd}]}
- rule: value.type
  flags:
    spec.oidc.customConfig.config.enabled: {oidc: {mode: CustomConfig, customConfig: {config: {enabled: true}}}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {config: {enabled: 'true'}}}}
