//! A cluster's addons.

use cozystack_schema::Release;
use serde_json::Value;

use crate::engine::{
    BuiltinRule, Context, Node,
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
pub(super) const RULES: &[BuiltinRule] = &[
    HAMI_NEEDS_GPU_OPERATOR,
    OUROBOROS_NEEDS_INGRESS,
    OUROBOROS_GATEWAY,
    OUROBOROS_OVERRIDE_SHAPE,
    INGRESS_HOST,
    INGRESS_HOST_POLICY,
    INGRESS_HOSTS_IGNORED,
    INGRESS_ROLE.before(Release::V1_7),
    OVERRIDE_IGNORED,
];

const HAMI_NEEDS_GPU_OPERATOR: BuiltinRule = BuiltinRule::error(
    "k8s.hami-needs-gpu-operator",
    "HAMi is on, and the GPU operator is off",
    hami_needs_gpu_operator,
)
.when_written("hami");

fn hami_needs_gpu_operator(addons: &Context<'_>) {
    let is_alone =
        addons.is_truthy_at("hami.enabled") && !addons.is_truthy_at("gpuOperator.enabled");
    addons.report_at(
        "hami.enabled",
        is_alone,
        "turn on `gpuOperator` too, or turn this off",
    );
}

const OUROBOROS_NEEDS_INGRESS: BuiltinRule = BuiltinRule::error(
    "k8s.ouroboros-needs-ingress",
    "Ouroboros is on, and ingress-nginx is off",
    ouroboros_needs_ingress,
)
.when_written("ouroboros");

fn ouroboros_needs_ingress(addons: &Context<'_>) {
    let is_alone =
        addons.is_truthy_at("ouroboros.enabled") && !addons.is_truthy_at("ingressNginx.enabled");
    addons.report_at(
        "ouroboros.enabled",
        is_alone,
        "turn on `ingressNginx` too, or turn this off",
    );
}

const OUROBOROS_GATEWAY: BuiltinRule = BuiltinRule::error(
    "k8s.ouroboros-gateway",
    "Ouroboros's override turns on Gateway API, and that addon is off",
    ouroboros_gateway,
)
.when_written("ouroboros");

fn ouroboros_gateway(addons: &Context<'_>) {
    let switch = addons.field(GATEWAY_LEVELS[2]).key("enabled");
    let is_on = match switch.value() {
        Some(Value::String(text)) => {
            ["true", "1", "yes", "on", "y"].contains(&text.to_lowercase().as_str())
        }
        other => other == Some(&Value::Bool(true)) || switch.as_f64() == Some(1.0),
    };
    switch.report_if(
        is_on && !addons.is_truthy_at("gatewayAPI.enabled"),
        "turn on `addons.gatewayAPI` too, or turn this off",
    );
}

const OUROBOROS_OVERRIDE_SHAPE: BuiltinRule = BuiltinRule::error(
    "k8s.ouroboros-override-shape",
    "A level of Ouroboros's override is not an object",
    ouroboros_override_shape,
)
.when_written("ouroboros");

fn ouroboros_override_shape(addons: &Context<'_>) {
    addons.for_each_of(&GATEWAY_LEVELS, |level| {
        level.report_if(
            level.is_truthy() && !level.value().is_some_and(Value::is_object),
            "write an object here",
        );
    });
}

const INGRESS_HOST: BuiltinRule = BuiltinRule::warning(
    "later.ingress-host",
    "A proxied host is not a lower-case DNS name",
    ingress_host,
)
.when_written("ingressNginx");

fn ingress_host(addons: &Context<'_>) {
    if proxies_hosts(addons) {
        let is_host = |host: &str| is_dns_name(host.strip_prefix("*.").unwrap_or(host));
        addons.check_strings(
            HOSTS,
            is_host,
            "write a lower-case DNS name, with no scheme or port",
        );
    }
}

const INGRESS_HOST_POLICY: BuiltinRule = BuiltinRule::warning(
    "later.ingress-host-policy",
    "A proxied host outside the tenant's given domain is empty, a wildcard or the platform's",
    ingress_host_policy,
)
.when_written("ingressNginx");

fn ingress_host_policy(addons: &Context<'_>) {
    let facts = addons.facts();
    if let Some(own) = facts
        .tenant_domain
        .as_deref()
        .filter(|_| proxies_hosts(addons))
    {
        let platform = facts.platform_domain.as_deref().unwrap_or_default();
        let is_guarded =
            |host: &str| host.is_empty() || host.starts_with('*') || is_within(host, platform);
        let advice =
            "the platform's admission policy refuses this host; use one within the tenant's domain";
        addons.check_strings(
            HOSTS,
            |host| is_within(host, own) || !is_guarded(host),
            advice,
        );
    }
}

const INGRESS_HOSTS_IGNORED: BuiltinRule = BuiltinRule::warning(
    "k8s.ingress-hosts-ignored",
    "Ingress hosts are listed while the addon is off, or is not proxied",
    ingress_hosts_ignored,
)
.when_written("ingressNginx");

fn ingress_hosts_ignored(addons: &Context<'_>) {
    let leads_nowhere = !(addons.is_truthy_at("ingressNginx.enabled") && proxies_hosts(addons));
    let advice =
        "these hosts reach the cluster only while `enabled` is true and `exposeMethod` is Proxied";
    addons.report_at(
        "ingressNginx.hosts",
        addons.is_truthy_at("ingressNginx.hosts") && leads_nowhere,
        advice,
    );
}

const INGRESS_ROLE: BuiltinRule = BuiltinRule::warning(
    "k8s.ingress-role",
    "Ingress is on, and no node group has the role `ingress-nginx`",
    ingress_role,
)
.when_written("ingressNginx");

fn ingress_role(addons: &Context<'_>) {
    let groups = addons.spec.field("nodeGroups");
    let lacks_role = groups.is_truthy() && !groups.entries().any(|(_, group)| takes_ingress(group));
    let advice = "no worker would run it; add the role `ingress-nginx` to a node group";
    addons.report_at(
        "ingressNginx.enabled",
        addons.is_truthy_at("ingressNginx.enabled") && lacks_role,
        advice,
    );
}

const OVERRIDE_IGNORED: BuiltinRule = BuiltinRule::warning(
    "k8s.override-ignored",
    "An addon's `valuesOverride` has no effect",
    overrides,
);

pub(super) fn proxies_hosts(cx: &Context<'_>) -> bool {
    let ingress = cx.spec.field("addons.ingressNginx");
    ingress.is_truthy_at("hosts") && ingress.field("exposeMethod").as_str() == "Proxied"
}

pub(crate) fn takes_ingress(group: Node<'_>) -> bool {
    group
        .field("roles")
        .items()
        .any(|role| role.as_str() == "ingress-nginx")
}

fn overrides(addons: &Context<'_>) {
    if addons.written().is_none() {
        return;
    }
    addons.for_each("*", |addon| {
        let values = addon.key("valuesOverride");
        if !values.is_truthy() {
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
            Some(_) if !is_always_on && !addons.key(switch).is_truthy_at("enabled") => {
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
