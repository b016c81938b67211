//! The outer chart hands its values to an inner one, which puts back what a null removed.

use std::collections::HashSet;

use cozystack_schema::Release;
use serde_json::Value;

use crate::{
    common::oidc,
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{YAML_UNSAFE, YamlPosition::Plain},
        syntax::{is_digits, is_email, is_label, is_made_of},
    },
};

pub(super) const KIND: KindRules = KindRules::new(
    "Monitoring",
    &[
        RuleSet::new(RULES),
        RuleSet::new(ADDED_IN_1_7).since(Release::V1_7),
    ],
);

const RULES: &[BuiltinRule] = &[
    NAME,
    INNER_LOGS_STORAGES,
    INNER_ALERTA_STORAGE,
    INNER_OIDC_CUSTOM_MISSING,
    INNER_OIDC_CUSTOM_BOTH,
    INNER_OIDC_USERS_WITH_SECRET,
    INNER_OIDC_EMAIL,
    INNER_OIDC_SYSTEM,
    INNER_REMOTE_WRITE_URLS,
    AGENT_IGNORED,
    AGENT_TARGET,
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("vmagent"),
];

const NAME: BuiltinRule = BuiltinRule::error(
    "monitoring.name",
    "The name is not `monitoring`",
    check_name,
);

fn check_name(cx: &Context<'_>) {
    cx.require_name("monitoring");
}

const INNER_LOGS_STORAGES: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-logs-storages",
    "`logsStorages` is empty",
    inner_logs_storages,
)
.when_written("logsStorages");

fn inner_logs_storages(cx: &Context<'_>) {
    let stores = cx.field("logsStorages");
    stores.report_if(
        stores.exists() && !stores.is_truthy(),
        "list at least one store, or leave the field out",
    );
}

const INNER_ALERTA_STORAGE: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-alerta-storage",
    "`alerta.storage` is empty",
    inner_alerta_storage,
)
.when_written("alerta");

fn inner_alerta_storage(cx: &Context<'_>) {
    cx.check_strings(
        "alerta.storage",
        |size| !size.is_empty(),
        "write a size, such as 10Gi",
    );
}

const INNER_OIDC_CUSTOM_MISSING: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-custom-missing",
    "CustomConfig has neither `config` nor `secretRef.name`",
    inner_oidc_custom_missing,
)
.when_written("oidc");

fn inner_oidc_custom_missing(cx: &Context<'_>) {
    oidc::report_source_count(cx, 0);
}

const INNER_OIDC_CUSTOM_BOTH: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-custom-both",
    "CustomConfig has both `config` and `secretRef.name`",
    inner_oidc_custom_both,
)
.when_written("oidc");

fn inner_oidc_custom_both(cx: &Context<'_>) {
    oidc::report_source_count(cx, 2);
}

const INNER_OIDC_USERS_WITH_SECRET: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-users-with-secret",
    "OIDC users are listed beside a `secretRef`",
    inner_oidc_users_with_secret,
)
.when_written("oidc");

fn inner_oidc_users_with_secret(cx: &Context<'_>) {
    let has_both =
        cx.is_truthy_at("oidc.users") && cx.is_truthy_at("oidc.customConfig.secretRef.name");
    cx.report_at(
        "oidc.users",
        has_both,
        "users cannot be listed beside `customConfig.secretRef`; remove one",
    );
}

const INNER_OIDC_EMAIL: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-email",
    "An OIDC user's email is malformed",
    inner_oidc_email,
)
.when_written("oidc");

fn inner_oidc_email(cx: &Context<'_>) {
    cx.check_strings("oidc.users[].email", is_email, ADDRESS);
}

const INNER_OIDC_SYSTEM: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-oidc-system",
    "`oidc.mode` is System, and the given facts say that OIDC is off",
    inner_oidc_system,
)
.when_written("oidc");

fn inner_oidc_system(cx: &Context<'_>) {
    oidc::check_platform(cx);
}

const INNER_REMOTE_WRITE_URLS: BuiltinRule = BuiltinRule::error(
    "monitoring.inner-remote-write-urls",
    "`vmagent.remoteWrite.urls` is a string, number or boolean",
    inner_remote_write_urls,
)
.when_written("vmagent");

fn inner_remote_write_urls(cx: &Context<'_>) {
    let urls = cx.field("vmagent.remoteWrite.urls");
    let is_scalar = matches!(
        urls.value(),
        Some(Value::String(_) | Value::Number(_) | Value::Bool(_))
    );
    urls.report_if(is_scalar && has_agent(cx), "write a list of URLs");
}

const AGENT_IGNORED: BuiltinRule = BuiltinRule::warning(
    "monitoring.agent-ignored",
    "A setting of `vmagent` has no effect",
    agent_ignored,
)
.when_written("vmagent");

fn agent_ignored(cx: &Context<'_>) {
    if cx.namespace() == Some("tenant-root") {
        let fields = ["vmagent.externalLabels", "vmagent.remoteWrite"];
        cx.report_ignored(&fields, "in tenant-root, which has no agent of its own");
    } else {
        let advice = "the chart passes on only `cluster` and `environment`; remove this label";
        cx.check_keys(
            "vmagent.externalLabels.*",
            |label| matches!(label, "cluster" | "environment"),
            advice,
        );
    }
}

const AGENT_TARGET: BuiltinRule = BuiltinRule::warning(
    "monitoring.agent-target",
    "The agent writes to `shortterm` and `longterm`, and a store of that name is gone",
    agent_target,
)
.when_written("metricsStorages");

fn agent_target(cx: &Context<'_>) {
    let names: HashSet<_> = cx
        .field("metricsStorages")
        .items()
        .map(|store| store.key("name").as_str())
        .collect();
    let is_gone = cx.is_overridden("metricsStorages")
        && !(names.contains("shortterm") && names.contains("longterm"));
    let advice = "the agent still writes to `shortterm` and `longterm`; keep both, or set \
         `vmagent.remoteWrite.urls`";
    cx.report_at(
        "metricsStorages",
        is_gone && has_agent(cx) && !cx.is_overridden("vmagent.remoteWrite.urls"),
        advice,
    );
}

fn interpolated_values(cx: &Context<'_>) {
    if has_agent(cx) {
        cx.interpolate(Plain, &["vmagent.externalLabels.cluster"]);
    }
}

const ADDED_IN_1_7: &[BuiltinRule] = &[
    TRACE_STORES,
    TRACE_STORE_NAME,
    CENTRAL_STORE,
    COLLECTOR_REPLICAS,
    TRACE_DISK_UNIT,
    EMAIL,
];

const TRACE_STORES: BuiltinRule = BuiltinRule::error(
    "monitoring.trace-stores",
    "There are several trace stores while the collector is on",
    trace_stores,
)
.when_written("tracingStorages");

fn trace_stores(cx: &Context<'_>) {
    let are_several = cx.field("tracingStorages").items().count() > 1
        && cx.is_truthy_at("tracingCollector.enabled");
    cx.report_at(
        "tracingStorages",
        are_several,
        "keep one store, or turn `tracingCollector` off",
    );
}

const TRACE_STORE_NAME: BuiltinRule = BuiltinRule::error(
    "monitoring.trace-store-name",
    "A trace store's name is not a DNS label of at most 42 characters",
    trace_store_name,
)
.when_written("tracingStorages");

fn trace_store_name(cx: &Context<'_>) {
    let advice = "use at most 42 lower-case letters, digits and inner hyphens";
    cx.check_strings(
        "tracingStorages[].name",
        |name| is_label(name) && name.len() <= 42,
        advice,
    );
}

const CENTRAL_STORE: BuiltinRule = BuiltinRule::error(
    "monitoring.central-store",
    "Central tracing has no store named `generic` in cluster mode",
    central_store,
)
.when_written("tracingCentralHost");

fn central_store(cx: &Context<'_>) {
    let is_central = |store: Node<'_>| {
        store.key("name").as_str() == "generic" && store.key("mode").as_str() != "single"
    };
    let is_missing = cx.is_truthy_at("tracingCentralHost")
        && !cx.field("tracingStorages").items().any(is_central);
    cx.report_at(
        "tracingCentralHost",
        is_missing,
        "add a trace store named `generic` with `mode: cluster`",
    );
}

const COLLECTOR_REPLICAS: BuiltinRule = BuiltinRule::warning(
    "monitoring.collector-replicas",
    "There are over 10 collectors, which central tracing refuses",
    collector_replicas,
)
.when_written("tracingCollector");

fn collector_replicas(cx: &Context<'_>) {
    let are_many = cx
        .field("tracingCollector.replicas")
        .as_f64()
        .is_some_and(|count| count > 10.0);
    cx.report_at(
        "tracingCollector.replicas",
        are_many,
        "a tenant with central tracing may have at most 10",
    );
}

const TRACE_DISK_UNIT: BuiltinRule = BuiltinRule::warning(
    "monitoring.trace-disk-unit",
    "`retentionDiskUsageBytes` has a Kubernetes unit",
    trace_disk_unit,
)
.when_written("tracingStorages");

fn trace_disk_unit(cx: &Context<'_>) {
    let advice = "write the unit with a B, such as 8GB or 8GiB";
    cx.check_strings(
        "tracingStorages[].retentionDiskUsageBytes",
        |cap| !cap.ends_with(['i', 'M', 'G', 'T']),
        advice,
    );
}

const EMAIL: BuiltinRule = BuiltinRule::error(
    "monitoring.email",
    "A mail address, `smarthost`, `repeatInterval`, alert name or severity is malformed",
    email,
)
.when_written("alerta");

fn email(cx: &Context<'_>) {
    let email = cx.field("alerta.alerts.email");
    if !email.is_truthy_at("to") {
        return;
    }
    // The chart's own patterns are not published, so only what fails any of them is refused.
    email.check_nonempty_strings("to", |address| address.contains('@'), ADDRESS);
    email.check_nonempty_strings("from", |address| address.contains('@'), ADDRESS);
    let has_port = |host: &str| {
        host.rsplit_once(':')
            .is_some_and(|(_, port)| is_digits(port))
    };
    email.check_nonempty_strings(
        "smarthost",
        has_port,
        "add the port, such as smtp.example.org:587",
    );
    email.check_nonempty_strings(
        "repeatInterval",
        is_interval,
        "write a time above 0 with the larger units first, such as 1h30m",
    );
    for names in ["alertnames[]", "severities[]"] {
        email.check_strings(names, |name| is_made_of(name, "_-:."), "write a plain word");
    }
}

const ADDRESS: &str = "write a plain address, such as ana@example.org";

fn has_agent(cx: &Context<'_>) -> bool {
    cx.namespace()
        .is_some_and(|namespace| namespace != "tenant-root")
}

fn is_interval(text: &str) -> bool {
    let rank = |unit| {
        ["y", "w", "d", "h", "m", "s", "ms"]
            .iter()
            .position(|known| *known == unit)
    };
    let units = text
        .split(|c: char| c.is_ascii_digit())
        .filter(|unit| !unit.is_empty());
    let ranks: Option<Vec<_>> = units.map(rank).collect();
    text.contains(|c| ('1'..='9').contains(&c))
        && ranks.is_some_and(|ranks| !ranks.is_empty() && ranks.is_sorted_by(|a, b| a < b))
}
