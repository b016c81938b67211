//! The outer chart hands its values to an inner one, which puts back what a null removed.

use std::collections::HashSet;

use serde_json::Value;

use crate::rules::{
    prelude::*,
    syntax::{is_digits, is_email, is_label, is_made_of},
};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("monitoring.name", "The name is not `monitoring`", |app| app.must_be_named("monitoring")),
    error("monitoring.inner-logs-storages", "`logsStorages` is empty", |app| {
        let stores = app.at("logsStorages");
        stores.report_if(stores.exists() && !stores.is_set(), "list at least one store, or leave the field out");
    }).given("logsStorages"),
    error("monitoring.inner-alerta-storage", "`alerta.storage` is empty", |app| {
        app.texts("alerta.storage", |size| !size.is_empty(), "write a size, such as 10Gi");
    }).given("alerta"),
    error("monitoring.inner-oidc-custom-missing", "CustomConfig has neither `config` nor `secretRef.name`", |app| {
        app.oidc_sources(0);
    }).given("oidc"),
    error("monitoring.inner-oidc-custom-both", "CustomConfig has both `config` and `secretRef.name`", |app| {
        app.oidc_sources(2);
    }).given("oidc"),
    error("monitoring.inner-oidc-users-with-secret", "OIDC users are listed beside a `secretRef`", |app| {
        let has_both = app.has("oidc.users") && app.has("oidc.customConfig.secretRef.name");
        app.report_at("oidc.users", has_both, "users cannot be listed beside `customConfig.secretRef`; remove one");
    }).given("oidc"),
    error("monitoring.inner-oidc-email", "An OIDC user's email is malformed", |app| {
        app.texts("oidc.users[].email", is_email, ADDRESS);
    }).given("oidc"),
    error("monitoring.inner-oidc-system", "`oidc.mode` is System, and the given facts say that OIDC is off", |app| {
        app.platform_oidc();
    }).given("oidc"),
    error("monitoring.inner-remote-write-urls", "`vmagent.remoteWrite.urls` is a string, number or boolean", |app| {
        let urls = app.at("vmagent.remoteWrite.urls");
        let is_scalar = matches!(urls.value(), Some(Value::String(_) | Value::Number(_) | Value::Bool(_)));
        urls.report_if(is_scalar && has_agent(app), "write a list of URLs");
    }).given("vmagent"),
    pasted(|app| {
        for stores in ["metricsStorages", "logsStorages"].into_iter().filter(|key| app.mentions(key)) {
            app.key(stores).each("[].name", |name| name.paste_text(&[Plain, NameStart], name.text()));
            app.key(stores).paste(Plain, &["[].storage", "[].storageClassName"]);
        }
        app.paste(Plain, &["alerta.storage", "alerta.storageClassName", "grafana.db.size"]);
        app.paste(Quoted, &["host", "alerta.alerts.slack.url"]);
        let telegram = app.at("alerta.alerts.telegram");
        if telegram.has("token") && telegram.has("chatID") {
            telegram.paste(Quoted, &["token", "chatID"]);
        }
        if app.at("oidc.mode").text() == "CustomConfig" {
            app.paste(Plain, &["oidc.customConfig.secretRef.name"]);
        }
        if has_agent(app) {
            app.paste(Plain, &["vmagent.externalLabels.cluster"]);
        }
    }),
    warning("monitoring.agent-ignored", "A setting of `vmagent` has no effect", |app| {
        if app.namespace() == Some("tenant-root") {
            let fields = ["vmagent.externalLabels", "vmagent.remoteWrite"];
            app.ignores(&fields, "in tenant-root, which has no agent of its own");
        } else {
            let advice = "the chart passes on only `cluster` and `environment`; remove this label";
            app.keys("vmagent.externalLabels.*", |label| matches!(label, "cluster" | "environment"), advice);
        }
    }).given("vmagent"),
    warning("monitoring.agent-target", "The agent writes to `shortterm` and `longterm`, and a store of that name is gone", |app| {
        let names: HashSet<_> = app.at("metricsStorages").items().map(|store| store.key("name").text()).collect();
        let is_gone = app.chose("metricsStorages") && !(names.contains("shortterm") && names.contains("longterm"));
        let advice = "the agent still writes to `shortterm` and `longterm`; keep both, or set `vmagent.remoteWrite.urls`";
        app.report_at("metricsStorages", is_gone && has_agent(app) && !app.chose("vmagent.remoteWrite.urls"), advice);
    }).given("metricsStorages"),
];

#[rustfmt::skip]
pub(super) const ADDED_IN_1_7: &[Builtin] = &[
    error("monitoring.trace-stores", "There are several trace stores while the collector is on", |app| {
        let are_several = app.at("tracingStorages").items().count() > 1 && app.has("tracingCollector.enabled");
        app.report_at("tracingStorages", are_several, "keep one store, or turn `tracingCollector` off");
    }).given("tracingStorages"),
    error("monitoring.trace-store-name", "A trace store's name is not a DNS label of at most 42 characters", |app| {
        let advice = "use at most 42 lower-case letters, digits and inner hyphens";
        app.texts("tracingStorages[].name", |name| is_label(name) && name.len() <= 42, advice);
    }).given("tracingStorages"),
    error("monitoring.central-store", "Central tracing has no store named `generic` in cluster mode", |app| {
        let is_central = |store: Node<'_>| store.key("name").text() == "generic" && store.key("mode").text() != "single";
        let is_missing = app.has("tracingCentralHost") && !app.at("tracingStorages").items().any(is_central);
        app.report_at("tracingCentralHost", is_missing, "add a trace store named `generic` with `mode: cluster`");
    }).given("tracingCentralHost"),
    warning("monitoring.collector-replicas", "There are over 10 collectors, which central tracing refuses", |app| {
        let are_many = app.at("tracingCollector.replicas").number().is_some_and(|count| count > 10.0);
        app.report_at("tracingCollector.replicas", are_many, "a tenant with central tracing may have at most 10");
    }).given("tracingCollector"),
    warning("monitoring.trace-disk-unit", "`retentionDiskUsageBytes` has a Kubernetes unit", |app| {
        let advice = "write the unit with a B, such as 8GB or 8GiB";
        app.texts("tracingStorages[].retentionDiskUsageBytes", |cap| !cap.ends_with(['i', 'M', 'G', 'T']), advice);
    }).given("tracingStorages"),
    error("monitoring.email", "A mail address, `smarthost`, `repeatInterval`, alert name or severity is malformed", |app| {
        let email = app.at("alerta.alerts.email");
        if !email.has("to") {
            return;
        }
        // The chart's own patterns are not published, so only what fails any of them is refused.
        email.given_texts("to", |address| address.contains('@'), ADDRESS);
        email.given_texts("from", |address| address.contains('@'), ADDRESS);
        let has_port = |host: &str| host.rsplit_once(':').is_some_and(|(_, port)| is_digits(port));
        email.given_texts("smarthost", has_port, "add the port, such as smtp.example.org:587");
        email.given_texts("repeatInterval", is_interval, "write a time above 0 with the larger units first, such as 1h30m");
        for names in ["alertnames[]", "severities[]"] {
            email.texts(names, |name| is_made_of(name, "_-:."), "write a plain word");
        }
    }).given("alerta"),
];

const ADDRESS: &str = "write a plain address, such as ana@example.org";

fn has_agent(app: &App<'_>) -> bool {
    app.namespace()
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
