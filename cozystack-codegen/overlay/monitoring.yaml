kind: Monitoring
doc: A tenant's metrics, logs, dashboards and alerts, always named `monitoring`. The Tenant's `monitoring` switch makes it.
deleting: its volumes, with all metrics, logs, traces and dashboards
stage: foundation
module: {name: monitoring, switch: monitoring}
child-releases: [-system]
fields:
  host: The domain under which `grafana.` and `alerta.` are published. Empty is the tenant's.
  metricsStorages:
    doc: The metrics stores. The agent writes to `shortterm` and `longterm`, so other names need `vmagent.remoteWrite` too.
    type: MetricsStorage
    risks: removed
    loses: the metrics in that store
  metricsStorages[].name: What the store is called. Its Services are named after it.
  metricsStorages[].deduplicationInterval: Only one sample of a series is retained in each span of this length, such as `15s`.
  metricsStorages[].retentionPeriod: How long samples are retained, such as `14d`. A bare number counts months.
  metricsStorages[].storage:
    doc: How large each of the store's volumes is.
    risks: shrunk
    loses: the metrics in that store
  metricsStorages[].storageClassName:
    doc: The storage class that provides those volumes.
    risks: changed
    loses: the metrics in that store
  metricsStorages[].vminsert:
    doc: How far the pods that take in samples may be resized.
    type: ResourceRange
  metricsStorages[].vmselect:
    doc: How far the pods that answer queries may be resized.
    type: ResourceRange
  metricsStorages[].vmstorage:
    doc: How far the pods that hold the samples may be resized.
    type: ResourceRange
  logsStorages:
    doc: The log stores. An empty list fails the Helm release.
    type: LogsStorage
    risks: removed
    loses: the logs in that store
  logsStorages[].name: What the store is called. Its Services are named after it.
  logsStorages[].retentionPeriod: How long logs are retained, such as `14d`. A bare number counts months.
  logsStorages[].storage:
    doc: How large each of the store's volumes is.
    risks: shrunk
    loses: the logs in that store
  logsStorages[].storageClassName:
    doc: The storage class that provides those volumes.
    risks: changed
    loses: the logs in that store
  tracingStorages:
    doc: The trace stores; with none there is no tracing. The collector can feed only one.
    type: TracingStorage
    risks: removed
    loses: the traces in that store
  tracingStorages[].name: 'What the store is called: a DNS label of up to 42 characters. A new name is a new, empty store.'
  tracingStorages[].mode:
    doc: Whether the store is a cluster or a single server. After a switch it begins empty.
    type: TracingMode
    risks: changed
    loses: the traces in that store
  tracingStorages[].retentionDiskUsageBytes: Old traces are dropped to stay under this much disk. Write `8GB` or `8GiB`; `8Gi` is not understood.
  tracingStorages[].retentionPeriod: How long traces are retained, such as `7d`.
  tracingStorages[].storage:
    doc: How large each of the store's volumes is.
    risks: shrunk
    loses: the traces in that store
  tracingStorages[].storageClassName:
    doc: The storage class that provides those volumes.
    risks: changed
    loses: the traces in that store
  tracingCentralHost: In `tenant-root`, also takes in the traces of other tenants. It needs a clustered store called `generic`.
  tracingCollector: The service that applications send OTLP traces to.
  tracingCollector.enabled: Runs the collector.
  tracingCollector.redactAttributes: Attributes to strip from spans before they are stored.
  tracingCollector.replicas: How many collector pods run. Central tracing allows up to 10.
  tracingCollector.resources:
    doc: CPU and memory of each collector pod.
    type: ResourceRequirements
  tracingCollector.samplingPercentage: How many traces in a hundred are retained.
  alerta: Alerta, which gathers alerts and passes them on.
  alerta.resources:
    doc: CPU and memory of Alerta.
    type: ResourceRequirements
  alerta.storage:
    doc: How large the volume of Alerta's database is. It must not be empty.
    risks: shrunk
    loses: the history of alerts
  alerta.storageClassName:
    doc: The storage class that provides that volume. Empty leaves the choice to the platform.
    immutable: true
  alerta.alerts: Where people are told about alerts.
  alerta.alerts.slack:
    doc: Messages to a Slack channel.
    type: SlackAlerts
  alerta.alerts.slack.disabledSeverity: Alerts of these severities are not posted.
  alerta.alerts.slack.url:
    doc: The channel's incoming webhook. Anyone who has it can post there.
    sensitive: true
  alerta.alerts.telegram:
    doc: Messages to Telegram chats.
    type: TelegramAlerts
  alerta.alerts.telegram.chatID: The chats to post in, as one comma-separated string of ids.
  alerta.alerts.telegram.disabledSeverity: Alerts of these severities are not posted.
  alerta.alerts.telegram.token:
    doc: The token of the bot that posts.
    sensitive: true
  alerta.alerts.email:
    doc: Messages by mail. The mail server's password goes in the Secret `alertmanager-email-password`.
    type: EmailAlerts
  alerta.alerts.email.alertnames: Picks alerts to mail by their names.
  alerta.alerts.email.severities: Picks alerts to mail by their severities.
  alerta.alerts.email.authUsername: The login at the mail server.
  alerta.alerts.email.from: The sender's address.
  alerta.alerts.email.to: The recipient's address.
  alerta.alerts.email.repeatInterval: How soon an alert that still fires is mailed again, such as `4h`. It cannot be zero.
  alerta.alerts.email.smarthost: The mail server, as `host:port`. The port cannot be left out.
  grafana: Grafana, which shows the dashboards.
  grafana.db:
    doc: The database that holds Grafana's dashboards and accounts.
    type: GrafanaDatabase
  grafana.db.size:
    doc: How large its volume is.
    risks: shrunk
    loses: Grafana's dashboards and accounts
  grafana.resources:
    doc: CPU and memory of Grafana.
    type: ResourceRequirements
  vmagent:
    doc: The agent that scrapes metrics. In `tenant-root` these settings are ignored.
    type: VmAgent
  vmagent.externalLabels: Labels put on every sample. Only `cluster` and `environment` are used.
  vmagent.remoteWrite:
    doc: Where samples are sent, as a list under `urls`.
    sensitive: true
  oidc: Single sign-on to Grafana.
  oidc.mode:
    doc: 'Whose logins are accepted: nobody''s, the platform''s (`System`, which needs its OIDC on) or those of your own provider.'
    type: OidcMode
  oidc.customConfig:
    doc: Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
    type: OidcCustomConfig
  oidc.customConfig.config:
    doc: Grafana's generic OAuth settings by name, the client secret among them.
    sensitive: true
  oidc.customConfig.secretRef:
    doc: Takes those settings from a Secret instead. It cannot be combined with `users`.
    type: OidcSecretRef
  oidc.customConfig.secretRef.name: A Secret beside the application, with the settings under `auth.ini`. Tenants cannot create one themselves.
  oidc.users:
    doc: Who may do what after signing in.
    type: OidcUser
  oidc.users[].email: The address that the person signs in with. A malformed one fails the Helm release in every mode.
  oidc.users[].role:
    doc: What the person may do in Grafana.
    type: OidcRole
types:
  ResourceAmounts:
    doc: An amount of CPU and of memory.
    fields:
      cpu: CPU, in cores (`2`) or millicores (`500m`).
      memory: Memory, such as `4Gi`.
  ResourceRange:
    doc: The bounds within which the platform resizes a component's pods.
    fields:
      minAllowed:
        doc: A pod is never given less than this.
        type: ResourceAmounts
      maxAllowed:
        doc: A pod is never given more than this.
        type: ResourceAmounts
  ResourceRequirements:
    doc: Requests and limits, as in a pod. Other kinds take one flat amount instead.
    fields:
      requests:
        doc: What is set aside for the pod.
        type: ResourceAmounts
      limits:
        doc: The most that the pod may use.
        type: ResourceAmounts
patches:
  - {field: alerta.alerts.email, versions: '1.6.5..1.7', from: '1.7'}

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

footprint:
  undecidable: an operator and autoscalers size most of its pods
