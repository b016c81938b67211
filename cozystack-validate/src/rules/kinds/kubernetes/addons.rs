use serde_json::Value;

use crate::rules::{
    prelude::*,
    syntax::{is_dns_name, is_within},
};

const HOSTS: &str = "ingressNginx.hosts[]";
const GATEWAY_LEVELS: [&str; 3] = [
    "ouroboros.valuesOverride.ouroboros",
    "ouroboros.valuesOverride.ouroboros.controller",
    "ouroboros.valuesOverride.ouroboros.controller.gatewayApi",
];

/// Each addon, with the key under which its inner chart reads values.
const INNER_CHARTS: [(&str, &str); 10] = [
    ("certManager", "cert-manager"),
    ("cilium", "cilium"),
    ("coredns", "coredns"),
    ("fluxcd", "flux-instance"),
    ("gpuOperator", "gpu-operator"),
    ("hami", "hami"),
    ("ingressNginx", "ingress-nginx"),
    ("ouroboros", "ouroboros"),
    ("velero", "velero"),
    ("verticalPodAutoscaler", "vertical-pod-autoscaler"),
];

/// Paths are relative to `addons`.
#[rustfmt::skip]
pub(in crate::rules) const RULES: &[Builtin] = &[
    error("k8s.hami-needs-gpu-operator", "HAMi is on, and the GPU operator is off", |addons| {
        let is_alone = addons.has("hami.enabled") && !addons.has("gpuOperator.enabled");
        addons.report_at("hami.enabled", is_alone, "turn on `gpuOperator` too, or turn this off");
    }).given("hami"),
    error("k8s.ouroboros-needs-ingress", "Ouroboros is on, and ingress-nginx is off", |addons| {
        let is_alone = addons.has("ouroboros.enabled") && !addons.has("ingressNginx.enabled");
        addons.report_at("ouroboros.enabled", is_alone, "turn on `ingressNginx` too, or turn this off");
    }).given("ouroboros"),
    error("k8s.ouroboros-gateway", "Ouroboros's override turns on Gateway API, and that addon is off", |addons| {
        let switch = addons.at(GATEWAY_LEVELS[2]).key("enabled");
        let is_on = match switch.value() {
            Some(Value::String(text)) => ["true", "1", "yes", "on", "y"].contains(&text.to_lowercase().as_str()),
            other => other == Some(&Value::Bool(true)) || switch.number() == Some(1.0),
        };
        switch.report_if(is_on && !addons.has("gatewayAPI.enabled"), "turn on `addons.gatewayAPI` too, or turn this off");
    }).given("ouroboros"),
    error("k8s.ouroboros-override-shape", "A level of Ouroboros's override is not an object", |addons| {
        addons.each_of(&GATEWAY_LEVELS, |level| {
            level.report_if(level.is_set() && !level.value().is_some_and(Value::is_object), "write an object here");
        });
    }).given("ouroboros"),

    warning("later.ingress-host", "A proxied host is not a lower-case DNS name", |addons| {
        if proxies_hosts(addons) {
            let is_host = |host: &str| is_dns_name(host.strip_prefix("*.").unwrap_or(host));
            addons.texts(HOSTS, is_host, "write a lower-case DNS name, with no scheme or port");
        }
    }).given("ingressNginx"),
    warning("later.ingress-host-policy", "A proxied host outside the tenant's given domain is empty, a wildcard or the platform's", |addons| {
        let facts = addons.facts();
        if let Some(own) = facts.tenant_domain.as_deref().filter(|_| proxies_hosts(addons)) {
            let platform = facts.platform_domain.as_deref().unwrap_or_default();
            let is_guarded = |host: &str| host.is_empty() || host.starts_with('*') || is_within(host, platform);
            let advice = "the platform's admission policy refuses this host; use one within the tenant's domain";
            addons.texts(HOSTS, |host| is_within(host, own) || !is_guarded(host), advice);
        }
    }).given("ingressNginx"),

    warning("k8s.ingress-hosts-ignored", "Ingress hosts are listed while the addon is off, or is not proxied", |addons| {
        let leads_nowhere = !(addons.has("ingressNginx.enabled") && proxies_hosts(addons));
        let advice = "these hosts reach the cluster only while `enabled` is true and `exposeMethod` is Proxied";
        addons.report_at("ingressNginx.hosts", addons.has("ingressNginx.hosts") && leads_nowhere, advice);
    }).given("ingressNginx"),
    warning("k8s.ingress-role", "Ingress is on, and no node group has the role `ingress-nginx`", |addons| {
        let groups = addons.spec.at("nodeGroups");
        let lacks_role = groups.is_set() && !groups.entries().any(|(_, group)| takes_ingress(group));
        let advice = "no worker would run it; add the role `ingress-nginx` to a node group";
        addons.report_at("ingressNginx.enabled", addons.has("ingressNginx.enabled") && lacks_role, advice);
    }).given("ingressNginx").on(ONLY_1_6),
    warning("k8s.override-ignored", "An addon's `valuesOverride` has no effect", overrides),
];

pub(super) fn proxies_hosts(app: &App<'_>) -> bool {
    let ingress = app.spec.at("addons.ingressNginx");
    ingress.has("hosts") && ingress.at("exposeMethod").text() == "Proxied"
}

pub(in crate::rules) fn takes_ingress(group: Node<'_>) -> bool {
    group
        .at("roles")
        .items()
        .any(|role| role.text() == "ingress-nginx")
}

fn overrides(addons: &App<'_>) {
    if addons.written().is_none() {
        return;
    }
    addons.each("*", |addon| {
        let values = addon.key("valuesOverride");
        if !values.is_set() {
            return;
        }
        let switch = match addon.name() {
            "verticalPodAutoscaler" => "monitoringAgents",
            name => name,
        };
        let inner = INNER_CHARTS.iter().find(|(name, _)| *name == addon.name());
        let is_always_on = matches!(switch, "cilium" | "coredns");
        match inner {
            None if switch == "monitoringAgents" => {
                values.report("the chart never uses this; remove it")
            }
            Some(_) if !is_always_on && !addons.key(switch).has("enabled") => {
                values.report(format!(
                    "this has no effect while `{switch}.enabled` is false"
                ));
            }
            Some((_, key)) if !values.key(key).exists() => {
                values.report(format!(
                    "put the values under the key `{key}`, where the addon's chart reads them"
                ));
            }
            _ => {}
        }
    });
}
