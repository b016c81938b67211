- rule: common.library-key
  flags:
    spec.cozy-lib: {cozy-lib: 1}
  passes:
    - {cozy-lib: {}}
- rule: common.namespace
  flags:
    metadata.namespace: {$metadata: {namespace: default}}
  passes:
    - {$metadata: {namespace: tenant-other}}
- rule: common.yaml-unsafe
  flags:
    spec.oidc.customConfig.secretRef.name: {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: "*a"}}}}
    spec.host: {host: "a\"b"}
  passes:
    - {host: example.org}
- rule: monitoring.agent-ignored
  flags:
    spec.vmagent.externalLabels.team: {vmagent: {externalLabels: {team: a}}}
  passes:
    - {vmagent: {externalLabels: {environment: a}}}
- rule: monitoring.agent-target
  flags:
    spec.metricsStorages: {metricsStorages: [{name: all, retentionPeriod: 1d, deduplicationInterval: 1s, storage: 1Gi}]}
  passes:
    - {metricsStorages: [{name: all, retentionPeriod: 1d, deduplicationInterval: 1s, storage: 1Gi}], vmagent: {remoteWrite: {urls: ["http://vminsert-all:8480"]}}}
- rule: monitoring.central-store
  flags:
    spec.tracingCentralHost: {tracingCentralHost: true}
  passes:
    - {tracingCentralHost: true, tracingStorages: [{name: generic, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
- rule: monitoring.collector-replicas
  flags:
    spec.tracingCollector.replicas: {tracingCollector: {replicas: 11}}
  passes:
    - {tracingCollector: {replicas: 10}}
- rule: monitoring.email
  flags:
    spec.alerta.alerts.email.smarthost: {alerta: {alerts: {email: {to: "a@example.org", smarthost: example.org}}}}
    spec.alerta.alerts.email.repeatInterval: {alerta: {alerts: {email: {to: "a@example.org", repeatInterval: "30m1h"}}}}
  passes:
    - {alerta: {alerts: {email: {to: "a@example.org", smarthost: "example.org:587"}}}}
    - {alerta: {alerts: {email: {to: "a@example.org", from: "b@example.org", smarthost: "example.org:25", repeatInterval: "1h30m"}}}}
- rule: monitoring.host-prefix
  flags:
    spec.host: {host: grafana.example.org}
  passes:
    - {host: example.org}
- rule: monitoring.inner-alerta-storage
  flags:
    spec.alerta.storage: {alerta: {storage: ""}}
  passes:
    - {alerta: {storage: 10Gi}}
- rule: monitoring.inner-logs-storages
  flags:
    spec.logsStorages: {logsStorages: []}
  passes:
    - {logsStorages: [{name: a, retentionPeriod: "1", storage: 1Gi, storageClassName: local}]}
- rule: monitoring.inner-oidc-custom-both
  flags:
    spec.oidc.customConfig: {oidc: {mode: CustomConfig, customConfig: {config: {a: b}, secretRef: {name: c}}}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: c}}}}
- rule: monitoring.inner-oidc-custom-missing
  flags:
    spec.oidc.customConfig: {oidc: {mode: CustomConfig}}
  passes:
    - {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: c}}}}
- rule: monitoring.inner-oidc-email
  flags:
    spec.oidc.users[0].email: {oidc: {users: [{email: "a@localhost", role: Admin}]}}
  passes:
    - {oidc: {users: [{email: "a@example.org", role: Admin}]}}
- rule: monitoring.inner-oidc-system
  flags:
    spec.oidc.mode: {oidc: {mode: System}, $facts: true}
  passes:
    - {oidc: {mode: System}}
- rule: monitoring.inner-oidc-users-with-secret
  flags:
    spec.oidc.users: {oidc: {users: [{email: "a@example.org", role: Admin}], customConfig: {secretRef: {name: c}}}}
  passes:
    - {oidc: {users: [{email: "a@example.org", role: Admin}]}}
- rule: monitoring.inner-remote-write-urls
  flags:
    spec.vmagent.remoteWrite.urls: {vmagent: {remoteWrite: {urls: a}}}
  passes:
    - {vmagent: {remoteWrite: {urls: ["http://vminsert:8480"]}}}
- rule: monitoring.name
  flags:
    metadata.name: {$metadata: {name: metrics}}
  passes:
    - {}
- rule: monitoring.trace-disk-unit
  flags:
    spec.tracingStorages[0].retentionDiskUsageBytes: {tracingStorages: [{name: a, retentionDiskUsageBytes: 8Gi, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
  passes:
    - {tracingStorages: [{name: a, retentionDiskUsageBytes: "8GiB", mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
- rule: monitoring.trace-store-name
  flags:
    spec.tracingStorages[0].name: {tracingStorages: [{name: A, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
  passes:
    - {tracingStorages: [{name: a, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
- rule: monitoring.trace-stores
  flags:
    spec.tracingStorages: {tracingStorages: [{name: a, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}, {name: b, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
  passes:
    - {tracingStorages: [{name: a, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}, {name: b, mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}], tracingCollector: {enabled: false}}
    - {tracingCentralHost: true, tracingStorages: [{name: generic, retentionDiskUsageBytes: "8GiB", mode: cluster, retentionPeriod: 1d, storage: 1Gi, storageClassName: local}]}
- rule: tenant.missing-module
  flags:
    metadata.namespace: {$metadata: {namespace: tenant-root}, $beside: [[Tenant, root, {$metadata: {namespace: tenant-root}}]]}
  passes:
    - {$metadata: {namespace: tenant-root}, $beside: [[Tenant, root, {ingress: true, $metadata: {namespace: tenant-root}}]]}
- rule: trap.yaml-altered
  flags:
    spec.logsStorages[0].name: {logsStorages: [{name: "&a", retentionPeriod: "1", storage: 1Gi, storageClassName: local}]}
  passes:
    - {}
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
