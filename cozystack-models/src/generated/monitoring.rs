// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Monitoring`], and the types of its fields.

use crate::wire::prelude::*;

/// A tenant's metrics, logs, dashboards and alerts, always named `monitoring`. The Tenant's
/// `monitoring` switch makes it.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with all metrics, logs, traces
/// and dashboards.
pub type Monitoring = App<MonitoringSpec>;

block! {
    /// The spec of [`Monitoring`].
    pub struct MonitoringSpec {
        /// Alerta, which gathers alerts and passes them on.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub alerta: Field<Alerta> = ("alerta", with_alerta),
        /// Grafana, which shows the dashboards.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub grafana: Field<Grafana> = ("grafana", with_grafana),
        /// The domain under which `grafana.` and `alerta.` are published. Empty is the tenant's.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// The log stores. An empty list fails the Helm release.
        ///
        /// Default: `[{"name":"generic","retentionPeriod":"1","storage":"10Gi","storageClassName":"replicated"}]`.
        /// Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy the logs in that
        /// store.
        pub logs_storages: Field<Vec<LogsStorage>> =
            ("logsStorages", with_logs_storages, [LogsStorage]),
        /// The metrics stores. The agent writes to `shortterm` and `longterm`, so other names need
        /// `vmagent.remoteWrite` too.
        ///
        /// Default: `[{"deduplicationInterval":"15s","name":"shortterm","retentionPeriod":"3d","storage":"10Gi","storageClassName":""},{"deduplicationInterval":"5m","name":"longterm","retentionPeriod":"14d","storage":"10Gi","storageClassName":""}]`.
        /// Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy the metrics in
        /// that store.
        pub metrics_storages: Field<Vec<MetricsStorage>> =
            ("metricsStorages", with_metrics_storages, [MetricsStorage]),
        /// Single sign-on to Grafana.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub oidc: Field<Oidc> = ("oidc", with_oidc),
        /// In `tenant-root`, also takes in the traces of other tenants. It needs a clustered store
        /// called `generic`.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub tracing_central_host: Field<bool> = ("tracingCentralHost", with_tracing_central_host),
        /// The service that applications send OTLP traces to.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub tracing_collector: Field<TracingCollector> =
            ("tracingCollector", with_tracing_collector),
        /// The trace stores; with none there is no tracing. The collector can feed only one.
        ///
        /// Default: `[]`. Served by 1.7 and next. Removing or renaming an entry may destroy the
        /// traces in that store.
        pub tracing_storages: Field<Vec<TracingStorage>> =
            ("tracingStorages", with_tracing_storages, [TracingStorage]),
        /// The agent that scrapes metrics. In `tenant-root` these settings are ignored.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub vmagent: Field<VmAgent> = ("vmagent", with_vmagent),
    }
    spec_of EMBEDDED;
}

block! {
    /// Alerta, which gathers alerts and passes them on.
    pub struct Alerta {
        /// Where people are told about alerts.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub alerts: Field<Alerts> = ("alerts", with_alerts),
        /// CPU and memory of Alerta.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<ResourceRequirements> = ("resources", with_resources),
        /// How large the volume of Alerta's database is. It must not be empty.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the history of
        /// alerts.
        pub storage: Field<String> = ("storage", with_storage),
        /// The storage class that provides that volume. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class_name: Field<String> = ("storageClassName", with_storage_class_name),
    }
}

block! {
    /// Where people are told about alerts.
    pub struct Alerts {
        /// Messages by mail. The mail server's password goes in the Secret
        /// `alertmanager-email-password`.
        ///
        /// Default: `{}`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub email: Field<EmailAlerts> = ("email", with_email),
        /// Messages to a Slack channel.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub slack: Field<SlackAlerts> = ("slack", with_slack),
        /// Messages to Telegram chats.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub telegram: Field<TelegramAlerts> = ("telegram", with_telegram),
    }
}

block! {
    /// Messages by mail. The mail server's password goes in the Secret
    /// `alertmanager-email-password`.
    pub struct EmailAlerts {
        /// Picks alerts to mail by their names.
        ///
        /// Default: `[]`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub alertnames: Field<Vec<String>> = ("alertnames", with_alertnames, [String]),
        /// The login at the mail server.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub auth_username: Field<String> = ("authUsername", with_auth_username),
        /// The sender's address.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub from: Field<String> = ("from", with_from),
        /// How soon an alert that still fires is mailed again, such as `4h`. It cannot be zero.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub repeat_interval: Field<String> = ("repeatInterval", with_repeat_interval),
        /// Picks alerts to mail by their severities.
        ///
        /// Default: `[]`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub severities: Field<Vec<String>> = ("severities", with_severities, [String]),
        /// The mail server, as `host:port`. The port cannot be left out.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub smarthost: Field<String> = ("smarthost", with_smarthost),
        /// The recipient's address.
        ///
        /// Default: `""`. Served by 1.6.5, 1.6.6, 1.7 and next.
        pub to: Field<String> = ("to", with_to),
    }
}

block! {
    /// Grafana, which shows the dashboards.
    pub struct Grafana {
        /// The database that holds Grafana's dashboards and accounts.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub db: Field<GrafanaDatabase> = ("db", with_db),
        /// CPU and memory of Grafana.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<ResourceRequirements> = ("resources", with_resources),
    }
}

block! {
    /// The database that holds Grafana's dashboards and accounts.
    pub struct GrafanaDatabase {
        /// How large its volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy Grafana's
        /// dashboards and accounts.
        pub size: Field<String> = ("size", with_size),
    }
}

block! {
    /// One of `spec.logsStorages[]`.
    pub struct LogsStorage {
        /// What the store is called. Its Services are named after it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// How long logs are retained, such as `14d`. A bare number counts months.
        ///
        /// Default: `"1"`. Served by 1.6, 1.7 and next.
        pub retention_period: Field<String> = ("retentionPeriod", with_retention_period),
        /// How large each of the store's volumes is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the logs in that
        /// store.
        pub storage: Field<String> = ("storage", with_storage),
        /// The storage class that provides those volumes.
        ///
        /// Default: `"replicated"`. Served by 1.6, 1.7 and next. A change may destroy the logs in
        /// that store.
        pub storage_class_name: Field<String> = ("storageClassName", with_storage_class_name),
    }
}

block! {
    /// One of `spec.metricsStorages[]`.
    pub struct MetricsStorage {
        /// Only one sample of a series is retained in each span of this length, such as `15s`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub deduplication_interval: Field<String> =
            ("deduplicationInterval", with_deduplication_interval),
        /// What the store is called. Its Services are named after it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// How long samples are retained, such as `14d`. A bare number counts months.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub retention_period: Field<String> = ("retentionPeriod", with_retention_period),
        /// How large each of the store's volumes is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the metrics in
        /// that store.
        pub storage: Field<String> = ("storage", with_storage),
        /// The storage class that provides those volumes.
        ///
        /// No default. Served by 1.6, 1.7 and next. A change may destroy the metrics in that store.
        pub storage_class_name: Field<String> = ("storageClassName", with_storage_class_name),
        /// How far the pods that take in samples may be resized.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub vminsert: Field<ResourceRange> = ("vminsert", with_vminsert),
        /// How far the pods that answer queries may be resized.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub vmselect: Field<ResourceRange> = ("vmselect", with_vmselect),
        /// How far the pods that hold the samples may be resized.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub vmstorage: Field<ResourceRange> = ("vmstorage", with_vmstorage),
    }
}

block! {
    /// Single sign-on to Grafana.
    pub struct Oidc {
        /// Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub custom_config: Field<OidcCustomConfig> = ("customConfig", with_custom_config),
        /// Whose logins are accepted: nobody's, the platform's (`System`, which needs its OIDC on)
        /// or those of your own provider.
        ///
        /// Default: `"None"`. Served by 1.6, 1.7 and next.
        pub mode: Field<OidcMode> = ("mode", with_mode),
        /// Who may do what after signing in.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub users: Field<Vec<OidcUser>> = ("users", with_users, [OidcUser]),
    }
}

block! {
    /// Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
    pub struct OidcCustomConfig {
        /// Grafana's generic OAuth settings by name, the client secret among them.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub config: Field<Sensitive<Object>> = ("config", with_config),
        /// Takes those settings from a Secret instead. It cannot be combined with `users`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub secret_ref: Field<OidcSecretRef> = ("secretRef", with_secret_ref),
    }
}

open_enum! {
    /// Whose logins are accepted: nobody's, the platform's (`System`, which needs its OIDC on) or
    /// those of your own provider.
    ///
    /// A value with no constant is made with `from`.
    pub struct OidcMode {
        /// `"None"`.
        const NONE = "None";
        /// `"System"`.
        const SYSTEM = "System";
        /// `"CustomConfig"`.
        const CUSTOM_CONFIG = "CustomConfig";
    }
}

open_enum! {
    /// What the person may do in Grafana.
    ///
    /// A value with no constant is made with `from`.
    pub struct OidcRole {
        /// `"Admin"`.
        const ADMIN = "Admin";
        /// `"Editor"`.
        const EDITOR = "Editor";
        /// `"Viewer"`.
        const VIEWER = "Viewer";
    }
}

block! {
    /// Takes those settings from a Secret instead. It cannot be combined with `users`.
    pub struct OidcSecretRef {
        /// A Secret beside the application, with the settings under `auth.ini`. Tenants cannot
        /// create one themselves.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// One of `spec.oidc.users[]`.
    pub struct OidcUser {
        /// The address that the person signs in with. A malformed one fails the Helm release in
        /// every mode.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub email: Field<String> = ("email", with_email),
        /// What the person may do in Grafana.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub role: Field<OidcRole> = ("role", with_role),
    }
}

block! {
    /// An amount of CPU and of memory.
    pub struct ResourceAmounts {
        /// CPU, in cores (`2`) or millicores (`500m`).
        ///
        /// The default depends on where it stands. Served by 1.6, 1.7 and next.
        pub cpu: Field<Quantity> = ("cpu", with_cpu),
        /// Memory, such as `4Gi`.
        ///
        /// The default depends on where it stands. Served by 1.6, 1.7 and next.
        pub memory: Field<Quantity> = ("memory", with_memory),
    }
}

block! {
    /// The bounds within which the platform resizes a component's pods.
    pub struct ResourceRange {
        /// A pod is never given more than this.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub max_allowed: Field<ResourceAmounts> = ("maxAllowed", with_max_allowed),
        /// A pod is never given less than this.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub min_allowed: Field<ResourceAmounts> = ("minAllowed", with_min_allowed),
    }
}

block! {
    /// Requests and limits, as in a pod. Other kinds take one flat amount instead.
    pub struct ResourceRequirements {
        /// The most that the pod may use.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub limits: Field<ResourceAmounts> = ("limits", with_limits),
        /// What is set aside for the pod.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub requests: Field<ResourceAmounts> = ("requests", with_requests),
    }
}

block! {
    /// Messages to a Slack channel.
    pub struct SlackAlerts {
        /// Alerts of these severities are not posted.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub disabled_severity: Field<Vec<String>> =
            ("disabledSeverity", with_disabled_severity, [String]),
        /// The channel's incoming webhook. Anyone who has it can post there.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub url: Field<Sensitive<String>> = ("url", with_url),
    }
}

block! {
    /// Messages to Telegram chats.
    pub struct TelegramAlerts {
        /// The chats to post in, as one comma-separated string of ids.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub chat_id: Field<String> = ("chatID", with_chat_id),
        /// Alerts of these severities are not posted.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub disabled_severity: Field<Vec<String>> =
            ("disabledSeverity", with_disabled_severity, [String]),
        /// The token of the bot that posts.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub token: Field<Sensitive<String>> = ("token", with_token),
    }
}

block! {
    /// The service that applications send OTLP traces to.
    pub struct TracingCollector {
        /// Runs the collector.
        ///
        /// Default: `true`. Served by 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Attributes to strip from spans before they are stored.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub redact_attributes: Field<Vec<String>> =
            ("redactAttributes", with_redact_attributes, [String]),
        /// How many collector pods run. Central tracing allows up to 10.
        ///
        /// Default: `1`. Served by 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each collector pod.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub resources: Field<ResourceRequirements> = ("resources", with_resources),
        /// How many traces in a hundred are retained.
        ///
        /// Default: `10`. Served by 1.7 and next.
        pub sampling_percentage: Field<i64> = ("samplingPercentage", with_sampling_percentage),
    }
}

open_enum! {
    /// Whether the store is a cluster or a single server. After a switch it begins empty.
    ///
    /// A value with no constant is made with `from`.
    pub struct TracingMode {
        /// `"cluster"`.
        const CLUSTER = "cluster";
        /// `"single"`.
        const SINGLE = "single";
    }
}

block! {
    /// One of `spec.tracingStorages[]`.
    pub struct TracingStorage {
        /// Whether the store is a cluster or a single server. After a switch it begins empty.
        ///
        /// Default: `"cluster"`. Served by 1.7 and next. A change may destroy the traces in that
        /// store.
        pub mode: Field<TracingMode> = ("mode", with_mode),
        /// What the store is called: a DNS label of up to 42 characters. A new name is a new, empty
        /// store.
        ///
        /// No default. Served by 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// Old traces are dropped to stay under this much disk. Write `8GB` or `8GiB`; `8Gi` is not
        /// understood.
        ///
        /// No default. Served by 1.7 and next.
        pub retention_disk_usage_bytes: Field<String> =
            ("retentionDiskUsageBytes", with_retention_disk_usage_bytes),
        /// How long traces are retained, such as `7d`.
        ///
        /// Default: `"14d"`. Served by 1.7 and next.
        pub retention_period: Field<String> = ("retentionPeriod", with_retention_period),
        /// How large each of the store's volumes is.
        ///
        /// Default: `"10Gi"`. Served by 1.7 and next. Lowering it may destroy the traces in that
        /// store.
        pub storage: Field<Quantity> = ("storage", with_storage),
        /// The storage class that provides those volumes.
        ///
        /// Default: `"replicated"`. Served by 1.7 and next. A change may destroy the traces in that
        /// store.
        pub storage_class_name: Field<String> = ("storageClassName", with_storage_class_name),
    }
}

block! {
    /// The agent that scrapes metrics. In `tenant-root` these settings are ignored.
    pub struct VmAgent {
        /// Labels put on every sample. Only `cluster` and `environment` are used.
        ///
        /// Default: `{"cluster":"cozystack"}`. Served by 1.6, 1.7 and next.
        pub external_labels: Field<Object> = ("externalLabels", with_external_labels),
        /// Where samples are sent, as a list under `urls`.
        ///
        /// Default: `{"urls":["http://vminsert-shortterm:8480/insert/0/prometheus","http://vminsert-longterm:8480/insert/0/prometheus"]}`.
        /// Served by 1.6, 1.7 and next.
        pub remote_write: Field<Sensitive<Object>> = ("remoteWrite", with_remote_write),
    }
}

impl Spec for MonitoringSpec {
    const KIND: &'static str = "Monitoring";
    const PLURAL: &'static str = "monitorings";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Monitoring", "monitorings", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/monitoring.json")),
        (Release::V1_7, include_str!("schemas/1.7/monitoring.json")),
        (Release::Next, include_str!("schemas/1.7/monitoring.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with all metrics, logs, traces and dashboards")),
        ("alerta.alerts.slack.url", Mark::Sensitive),
        ("alerta.alerts.telegram.token", Mark::Sensitive),
        ("alerta.storage", Mark::Risks(When::Shrunk, "the history of alerts")),
        ("alerta.storageClassName", Mark::Immutable),
        ("grafana.db.size", Mark::Risks(When::Shrunk, "Grafana's dashboards and accounts")),
        ("logsStorages", Mark::Risks(When::Removed, "the logs in that store")),
        ("logsStorages[].storage", Mark::Risks(When::Shrunk, "the logs in that store")),
        ("logsStorages[].storageClassName", Mark::Risks(When::Changed, "the logs in that store")),
        ("metricsStorages", Mark::Risks(When::Removed, "the metrics in that store")),
        ("metricsStorages[].storage", Mark::Risks(When::Shrunk, "the metrics in that store")),
        ("metricsStorages[].storageClassName", Mark::Risks(When::Changed, "the metrics in that store")),
        ("oidc.customConfig.config", Mark::Sensitive),
        ("tracingStorages", Mark::Risks(When::Removed, "the traces in that store")),
        ("tracingStorages[].mode", Mark::Risks(When::Changed, "the traces in that store")),
        ("tracingStorages[].storage", Mark::Risks(When::Shrunk, "the traces in that store")),
        ("tracingStorages[].storageClassName", Mark::Risks(When::Changed, "the traces in that store")),
        ("vmagent.remoteWrite", Mark::Sensitive),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 5), include_str!("schemas/patched/1.6.5/monitoring.json")),
    ],
)
.with_facts(include_str!("facts/monitoring.json"))
.with_docs(include_str!("docs/monitoring.json"));
