chart:
  renders-in: tenant
  interpolated:
    - paths: ["metricsStorages[].name", "logsStorages[].name"]
      at: [plain, name-start]
    - paths: ["metricsStorages[].storage", "metricsStorages[].storageClassName"]
      at: [plain]
    - paths: ["logsStorages[].storage", "logsStorages[].storageClassName"]
      at: [plain]
    - paths: [alerta.storage, alerta.storageClassName, grafana.db.size]
      at: [plain]
    - paths: [host, alerta.alerts.slack.url]
      at: [quoted]
    - paths: [alerta.alerts.telegram.token, alerta.alerts.telegram.chatID]
      at: [quoted]
      when: alerta.alerts.telegram.token and alerta.alerts.telegram.chatID
    - paths: [oidc.customConfig.secretRef.name]
      at: [plain]
      when: oidc.mode == CustomConfig
  modules:
    ingress:
      paths: [""]
