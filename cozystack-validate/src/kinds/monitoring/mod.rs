//! The outer chart hands its values to an inner one, which puts back what a null removed.

mod email;
mod tracing;

use std::collections::HashSet;

use cozystack_schema::Release;
use serde_json::Value;

use crate::{
    common::oidc,
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::{YAML_UNSAFE, YamlPosition::Plain},
        patches::since_1_6,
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
    email::INNER_OIDC_EMAIL,
    INNER_OIDC_SYSTEM,
    INNER_REMOTE_WRITE_URLS,
    AGENT_IGNORED,
    AGENT_TARGET,
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("vmagent"),
    email::EMAIL.on(since_1_6(5)),
    HOST_PREFIX,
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
    tracing::TRACE_STORES,
    tracing::TRACE_STORE_NAME,
    tracing::CENTRAL_STORE,
    tracing::COLLECTOR_REPLICAS,
    tracing::TRACE_DISK_UNIT,
];

fn has_agent(cx: &Context<'_>) -> bool {
    cx.namespace()
        .is_some_and(|namespace| namespace != "tenant-root")
}

const HOST_PREFIX: BuiltinRule = BuiltinRule::warning(
    "monitoring.host-prefix",
    "`host` begins with `grafana.` or `alerta.`, which the chart adds itself",
    host_prefix,
)
.when_written("host");

fn host_prefix(cx: &Context<'_>) {
    let is_domain = |host: &str| !host.starts_with("grafana.") && !host.starts_with("alerta.");
    cx.check_strings(
        "host",
        is_domain,
        "the chart puts `grafana.` and `alerta.` before this; write only the domain",
    );
}
