//! A cluster. Its node groups have the rules of [`workers`](crate::rules::workers).

pub(super) mod addons;
pub(super) mod api_server_flags;
pub(super) mod control_plane;

use std::collections::HashMap;

use super::proxmox;
use crate::rules::{
    pasting::is_retyped,
    prelude::*,
    syntax::is_dns_name,
    workers::{self, INSTANCE_TYPE, MAX_UNHEALTHY, READS_AS_OTHER_TYPE, RETYPED, STARTUP_TIMEOUT},
};

/// A hook's Job adds 34 characters to the name, and may have 63.
const MAX_NAME_ON_1_6: usize = 29;

#[rustfmt::skip]
pub(super) const NO_ETCD: Builtin = warning("k8s.no-etcd", "The given facts say that the tenant has no etcd", |app| {
    app.metadata("namespace").report_if(
        app.facts().etcd == Some(false),
        "the tenant has no etcd, so no cluster is made; set `etcd: true` on it or on an ancestor",
    );
});

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    needed(|app| app.needs(&["version", "addons", "controlPlane", "oidc"])),
    pasted(|app| app.paste(NameStart, &["host"])).given("host"),
    RETYPED.judged_by(retyped_names),
    warning("later.api-host", "`host` has a scheme, a port or a path", |app| {
        let advice = "write a bare host name; the chart adds `:443` to it";
        app.texts("host", |host| !host.contains([':', '/']), advice);
    }).given("host"),
    NO_ETCD,

    error("k8s.oidc-platform", "`oidc.mode` is System, and the given facts say that OIDC is off", |app| {
        app.platform_oidc();
    }).given("oidc"),
    error("k8s.oidc-custom-both", "CustomConfig has both `config` and `secretRef.name`", |app| {
        app.oidc_sources(2);
    }).given("oidc"),
    error("k8s.oidc-custom-missing", "CustomConfig has neither `config` nor `secretRef.name`", |app| {
        app.oidc_sources(0);
    }).given("oidc"),
    pasted(|app| {
        if app.at("oidc.mode").text() == "CustomConfig" {
            app.paste(Indented, &["oidc.customConfig.config"]);
            app.paste(Plain, &["oidc.customConfig.secretRef.name"]);
        }
    }).given("oidc"),
    warning("later.oidc-user-conflict", "One OIDC user has both roles", |app| {
        let mut roles = HashMap::new();
        app.each("oidc.users[]", |user| {
            let role = user.at("role").text();
            let first = *roles.entry(user.at("email").text()).or_insert(role);
            user.report_if(first != role && has_oidc(app), "this user already has the other role; keep one");
        });
    }).given("oidc"),
    warning("k8s.oidc-ignored", "`oidc.users` or `oidc.customConfig` is set in a mode that ignores it", |app| {
        if !has_oidc(app) {
            app.ignores(&["oidc.users"], "while `oidc.mode` is None");
        }
        if app.at("oidc.mode").text() != "CustomConfig" {
            let fields = ["oidc.customConfig.config", "oidc.customConfig.secretRef.name"];
            app.ignores(&fields, "unless `oidc.mode` is CustomConfig");
        }
    }).given("oidc"),
];

#[rustfmt::skip]
pub(super) const WITH_NODE_GROUPS: &[Builtin] = &[
    needed(|app| app.needs(&["talos", "images", "nodeHealthCheck"])),
    pasted(|app| {
        app.paste(Quoted, &["images.kubectl", "images.talosCsrSigner", "images.waitForKubeconfig"]);
    }).given("images"),
    error("k8s.ephemeral-storage", "A node group has the retired `ephemeralStorage`", |app| {
        app.each("nodeGroups.*.ephemeralStorage", |retired| {
            retired.report_if(retired.exists(), "this field is retired; use `diskSize`");
        });
    }).given("nodeGroups"),
    INSTANCE_TYPE.judged_by(implicit_instance_type),
    MAX_UNHEALTHY.judged_by(|app| shared(app, "maxUnhealthy", workers::max_unhealthy)).given("nodeHealthCheck"),
    STARTUP_TIMEOUT.judged_by(|app| shared(app, "nodeStartupTimeout", workers::startup_timeout)).given("nodeHealthCheck"),
    error("later.cluster-name-length", "The name is longer than 29 characters", |app| {
        app.metadata("name").report_if(
            app.name().len() > MAX_NAME_ON_1_6,
            "shorten the name to 29 characters; the chart makes longer names from it, and the release fails",
        );
    }),
    error("later.group-name", "`kubernetes-<name>-<group>` is not a DNS name of at most 63 characters", |app| {
        let room = 63_usize.saturating_sub(app.definition().prefix().len() + app.name().len() + 1);
        let fits = |key: &str| key.len() <= room && is_dns_name(&format!("x-{key}"));
        let advice = "name the group with lower-case letters, digits and inner hyphens, \
                      at most 51 together with the cluster's name";
        app.keys("nodeGroups.*", fits, advice);
    }).given("nodeGroups"),
];

#[rustfmt::skip]
pub(super) const WITH_POOLS: &[Builtin] = &[
    proxmox::SUBSTRATE,
    proxmox::SUBSTRATE_FIXED,
    proxmox::DNS_SERVERS,
    proxmox::required(|app| {
        if !proxmox::is_used(app) {
            return;
        }
        app.require(&["proxmox.ipv4Config.addresses", "proxmox.ipv4Config.gateway"], "on Proxmox");
        app.require(&["proxmox.dnsServers", "proxmox.ccm.credentialsSecretName"], "on Proxmox");
        if app.has("proxmox.csi.enabled") {
            app.require(&["proxmox.csi.credentialsSecretName"], "while `csi.enabled` is true");
        }
    }),
    error("k8s.host-required", "`host` is empty, and the given facts say that the tenant has none", |app| {
        if app.facts().lacks_tenant_domain() {
            app.require(&["host"], "since the tenant has no host");
        }
    }),
    warning("k8s.talos-ignored", "`talos` is set on the cluster, where it no longer reaches workers", |app| {
        let fields = [
            "talos.version", "talos.schematicID", "talos.imageFactoryURL",
            "talos.installerRepository", "talos.registryMirrors",
        ];
        app.ignores(&fields, "on the cluster; set it on each KubernetesNodes");
    }).given("talos"),
];

fn has_oidc(app: &App<'_>) -> bool {
    matches!(app.spec.at("oidc.mode").text(), "System" | "CustomConfig")
}

fn retyped_names(app: &App<'_>) {
    if app.mentions("oidc") && app.at("oidc.mode").text() == "CustomConfig" {
        let secret = "oidc.customConfig.secretRef.name";
        app.texts(secret, |name| !is_retyped(name), READS_AS_OTHER_TYPE);
    }
    if is_retyped(app.name()) && addons::proxies_hosts(app) {
        app.metadata("name").report(READS_AS_OTHER_TYPE);
    }
}

fn implicit_instance_type(app: &App<'_>) {
    let is_missing = app.facts().rules_out("instancetype", "u1.medium") && !app.has("nodeGroups");
    let advice = "the implicit group `md0` needs the instance type u1.medium, which the cluster lacks; list a group";
    app.report_at("nodeGroups", is_missing, advice);
}

/// Judges a value of `nodeHealthCheck`, unless every group has its own.
fn shared(app: &App<'_>, key: &'static str, judge: fn(Node<'_>)) {
    let (groups, block) = (app.at("nodeGroups"), app.at("nodeHealthCheck"));
    let is_used = !groups.is_set() || groups.entries().any(|(_, group)| !group.key(key).exists());
    if is_used && block.exists() {
        judge(block.key(key));
    }
}
