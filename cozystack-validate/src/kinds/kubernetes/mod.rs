//! A tenant's Kubernetes cluster.

pub(super) mod addons;
mod api_server_flags;
mod authentication;
mod control_plane;
mod node_groups;
pub(super) mod relations;

use cozystack_schema::{PlatformVersion, Release};

use self::node_groups::{implicit_instance_type, shared_max_unhealthy, shared_startup_timeout};
use crate::{
    common::{
        proxmox, talos,
        workers::{self, INSTANCE_TYPE, MAX_UNHEALTHY, RETYPED, STARTUP_TIMEOUT},
    },
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::{READS_AS_OTHER_TYPE, arrives_retyped, is_retyped},
        patches::since_1_7,
    },
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(relations::RULES),
    related_kinds: &["KubernetesNodes"],
    shared_fields: &["nodeGroups", "substrate", "version"],
    index: relations::index,
    ..KindRules::new(
        "Kubernetes",
        &[
            RuleSet::new(talos::RULES),
            RuleSet::new(RULES),
            RuleSet::new(WITH_NODE_GROUPS).before(Release::V1_7),
            RuleSet::new(WITH_POOLS).since(Release::V1_7),
            RuleSet::new(addons::RULES).within("addons"),
            RuleSet::new(control_plane::RULES).within("controlPlane"),
            RuleSet::new(api_server_flags::RULES).since(Release::V1_7),
            RuleSet::new(workers::RULES)
                .within("nodeGroups.*")
                .before(Release::V1_7),
            RuleSet::new(workers::kubelet::RULES)
                .within("nodeGroups.*")
                .before(Release::V1_7),
        ],
    )
};

/// Flux makes a label of `kubernetes-<name>-prometheus-operator-crds`, and that may have 63 characters.
const MAX_NAME_ON_1_6: usize = 27;

const RULES: &[BuiltinRule] = &[
    RETYPED.checked_by(retyped_names),
    NAME_IS_YAML_WORD.when_written("addons"),
    API_HOST,
    authentication::OIDC_PLATFORM,
    authentication::OIDC_CUSTOM_BOTH,
    authentication::OIDC_CUSTOM_MISSING,
    authentication::OIDC_USER_CONFLICT,
    authentication::OIDC_IGNORED,
    authentication::OIDC_USER_COUNT.on(since_1_7(1)
        .backported_to(PlatformVersion::exact(Release::V1_6, 6))
        .complement()),
];

const API_HOST: BuiltinRule = BuiltinRule::warning(
    "later.api-host",
    "`host` has a scheme, a port or a path",
    api_host,
)
.when_written("host");

fn api_host(cx: &Context<'_>) {
    let advice = "write a bare host name; the chart adds `:443` to it";
    cx.check_strings("host", |host| !host.contains([':', '/']), advice);
}

const WITH_NODE_GROUPS: &[BuiltinRule] = &[
    node_groups::EPHEMERAL_STORAGE,
    INSTANCE_TYPE.checked_by(implicit_instance_type),
    MAX_UNHEALTHY
        .checked_by(shared_max_unhealthy)
        .when_written("nodeHealthCheck"),
    STARTUP_TIMEOUT
        .checked_by(shared_startup_timeout)
        .when_written("nodeHealthCheck"),
    CLUSTER_NAME_LENGTH,
    node_groups::GROUP_NAME,
];

const CLUSTER_NAME_LENGTH: BuiltinRule = BuiltinRule::error(
    "later.cluster-name-length",
    "The name is longer than 27 characters",
    cluster_name_length,
);

fn cluster_name_length(cx: &Context<'_>) {
    cx.metadata("name").report_if(
        cx.name().len() > MAX_NAME_ON_1_6,
        "shorten the name to 27 characters; the chart makes longer names from it, and the \
         release fails",
    );
}

const WITH_POOLS: &[BuiltinRule] = &[
    proxmox::SUBSTRATE,
    proxmox::SUBSTRATE_FIXED,
    proxmox::DNS_SERVERS,
    proxmox::REQUIRED.checked_by(proxmox_fields),
    HOST_REQUIRED,
    TALOS_IGNORED,
];

fn proxmox_fields(cx: &Context<'_>) {
    if !proxmox::is_used(cx) {
        return;
    }
    cx.require(
        &["proxmox.ipv4Config.addresses", "proxmox.ipv4Config.gateway"],
        "on Proxmox",
    );
    cx.require(
        &["proxmox.dnsServers", "proxmox.ccm.credentialsSecretName"],
        "on Proxmox",
    );
    if cx.is_truthy_at("proxmox.csi.enabled") {
        cx.require(
            &["proxmox.csi.credentialsSecretName"],
            "while `csi.enabled` is true",
        );
    }
}

const HOST_REQUIRED: BuiltinRule = BuiltinRule::error(
    "k8s.host-required",
    "`host` is empty, and the given facts say that the tenant has none",
    host_required,
);

fn host_required(cx: &Context<'_>) {
    if cx.facts().lacks_tenant_domain() {
        cx.require(&["host"], "since the tenant has no host");
    }
}

const TALOS_IGNORED: BuiltinRule = BuiltinRule::warning(
    "k8s.talos-ignored",
    "`talos` is set on the cluster, where it no longer reaches workers",
    talos_ignored,
)
.when_written("talos");

fn talos_ignored(cx: &Context<'_>) {
    let fields = [
        "talos.version",
        "talos.schematicID",
        "talos.imageFactoryURL",
        "talos.installerRepository",
        "talos.registryMirrors",
    ];
    cx.report_ignored(&fields, "on the cluster; set it on each KubernetesNodes");
}

fn retyped_names(cx: &Context<'_>) {
    if cx.has_key("oidc") && cx.field("oidc.mode").as_str() == "CustomConfig" {
        let secret = "oidc.customConfig.secretRef.name";
        cx.check_strings(secret, |name| !arrives_retyped(name), READS_AS_OTHER_TYPE);
    }
    if arrives_retyped(cx.name()) && addons::proxies_hosts(cx) {
        cx.metadata("name").report(READS_AS_OTHER_TYPE);
    }
}

const NAME_IS_YAML_WORD: BuiltinRule = BuiltinRule::warning(
    "later.name-yaml-word",
    "Ingress hosts are proxied, and the name is a word such as `no` that Helm alone reads as a \
     boolean",
    name_is_yaml_word,
);

fn name_is_yaml_word(cx: &Context<'_>) {
    if is_retyped(cx.name()) && !arrives_retyped(cx.name()) && addons::proxies_hosts(cx) {
        cx.metadata("name").report(
            "the chart does not quote this, and it stays a string only through Flux's \
                 post-renderer; use another name",
        );
    }
}
