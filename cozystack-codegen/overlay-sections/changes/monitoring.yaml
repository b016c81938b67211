changes:
  read-when:
    alerta.alerts.telegram: alerta.alerts.telegram.token and alerta.alerts.telegram.chatID
    alerta.alerts.slack: alerta.alerts.slack.url
    oidc.customConfig: oidc.mode == CustomConfig
    tracingCollector: tracingCollector.enabled and tracingStorages
  volumes:
    - metricsStorages[].storage
    - logsStorages[].storage
    - tracingStorages[].storage
    - alerta.storage
    - grafana.db.size
  restarts:
    - host
    - alerta.resources
    - alerta.alerts.telegram
    - alerta.alerts.slack.url
    - alerta.alerts.slack.disabledSeverity
    - grafana.resources
    - oidc.mode
    - oidc.customConfig
    - vmagent.remoteWrite.urls
    - tracingCollector.resources
    - metricsStorages[].retentionPeriod
    - metricsStorages[].deduplicationInterval
    - logsStorages[].retentionPeriod
    - tracingStorages[].retentionPeriod
  effects:
    - field: alerta.alerts.telegram
      flips: alerta.alerts.telegram.token and alerta.alerts.telegram.chatID
      restarts: Alerta
    - {field: "metricsStorages[].retentionPeriod", change: shortened, risks: the older metrics}
    - {field: "logsStorages[].retentionPeriod", change: shortened, risks: the older logs}
    - {field: "tracingStorages[].retentionPeriod", change: shortened, risks: the older traces}
    - {field: "metricsStorages[].storageClassName", refused: "existing volumes cannot change their storage class; restore the old value"}
    - {field: "logsStorages[].storageClassName", refused: "existing volumes cannot change their storage class; restore the old value"}
    - {field: "tracingStorages[].storageClassName", refused: "existing volumes cannot change their storage class; restore the old value"}
