//! A tenant's Kubernetes cluster.

pub(super) mod addons;
mod api_server_flags;
mod control_plane;
pub(super) mod relations;

use cozystack_schema::PlatformVersion;
use std::collections::HashMap;

use cozystack_schema::Release;

use crate::{
    common::{
        oidc, proxmox, talos,
        workers::{self, INSTANCE_TYPE, MAX_UNHEALTHY, RETYPED, STARTUP_TIMEOUT},
    },
    engine::patches::since_1_7,
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{READS_AS_OTHER_TYPE, arrives_retyped, is_retyped},
        syntax::is_dns_name,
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
    OIDC_PLATFORM,
    OIDC_CUSTOM_BOTH,
    OIDC_CUSTOM_MISSING,
    OIDC_USER_CONFLICT,
    OIDC_IGNORED,
    OIDC_USER_COUNT.on(since_1_7(1)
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

const OIDC_PLATFORM: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-platform",
    "`oidc.mode` is System, and the given facts say that OIDC is off",
    oidc_platform,
)
.when_written("oidc");

fn oidc_platform(cx: &Context<'_>) {
    oidc::check_platform(cx);
}

const OIDC_CUSTOM_BOTH: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-custom-both",
    "CustomConfig has both `config` and `secretRef.name`",
    oidc_custom_both,
)
.when_written("oidc");

fn oidc_custom_both(cx: &Context<'_>) {
    oidc::report_source_count(cx, 2);
}

const OIDC_CUSTOM_MISSING: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-custom-missing",
    "CustomConfig has neither `config` nor `secretRef.name`",
    oidc_custom_missing,
)
.when_written("oidc");

fn oidc_custom_missing(cx: &Context<'_>) {
    oidc::report_source_count(cx, 0);
}

const OIDC_USER_CONFLICT: BuiltinRule = BuiltinRule::warning(
    "later.oidc-user-conflict",
    "One OIDC user has both roles",
    oidc_user_conflict,
)
.when_written("oidc");

fn oidc_user_conflict(cx: &Context<'_>) {
    let mut roles = HashMap::new();
    cx.for_each("oidc.users[]", |user| {
        let role = user.field("role").as_str();
        let first = *roles.entry(user.field("email").as_str()).or_insert(role);
        user.report_if(
            first != role && oidc::is_enabled(cx),
            "this user already has the other role; keep one",
        );
    });
}

const OIDC_IGNORED: BuiltinRule = BuiltinRule::warning(
    "k8s.oidc-ignored",
    "`oidc.users` or `oidc.customConfig` is set in a mode that ignores it",
    oidc_ignored,
)
.when_written("oidc");

fn oidc_ignored(cx: &Context<'_>) {
    if !oidc::is_enabled(cx) {
        cx.report_ignored(&["oidc.users"], "while `oidc.mode` is None");
    }
    if cx.field("oidc.mode").as_str() != "CustomConfig" {
        let fields = [
            "oidc.customConfig.config",
            "oidc.customConfig.secretRef.name",
        ];
        cx.report_ignored(&fields, "unless `oidc.mode` is CustomConfig");
    }
}

const WITH_NODE_GROUPS: &[BuiltinRule] = &[
    EPHEMERAL_STORAGE,
    INSTANCE_TYPE.checked_by(implicit_instance_type),
    MAX_UNHEALTHY
        .checked_by(shared_max_unhealthy)
        .when_written("nodeHealthCheck"),
    STARTUP_TIMEOUT
        .checked_by(shared_startup_timeout)
        .when_written("nodeHealthCheck"),
    CLUSTER_NAME_LENGTH,
    GROUP_NAME,
];

const EPHEMERAL_STORAGE: BuiltinRule = BuiltinRule::error(
    "k8s.ephemeral-storage",
    "A node group has the retired `ephemeralStorage`",
    ephemeral_storage,
)
.when_written("nodeGroups");

fn ephemeral_storage(cx: &Context<'_>) {
    cx.for_each("nodeGroups.*.ephemeralStorage", |retired| {
        retired.report_if(retired.exists(), "this field is retired; use `diskSize`");
    });
}

fn shared_max_unhealthy(cx: &Context<'_>) {
    shared(cx, "maxUnhealthy", workers::max_unhealthy);
}

fn shared_startup_timeout(cx: &Context<'_>) {
    shared(cx, "nodeStartupTimeout", workers::startup_timeout);
}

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

const GROUP_NAME: BuiltinRule = BuiltinRule::error(
    "later.group-name",
    "`kubernetes-<name>-<group>` is not a DNS name of at most 63 characters",
    group_name,
)
.when_written("nodeGroups");

fn group_name(cx: &Context<'_>) {
    let room = 63_usize.saturating_sub(cx.definition().prefix().len() + cx.name().len() + 1);
    let fits = |key: &str| key.len() <= room && is_dns_name(&format!("x-{key}"));
    let advice = "name the group with lower-case letters, digits and inner hyphens, at most 51 together \
         with the cluster's name";
    cx.check_keys("nodeGroups.*", fits, advice);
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

fn implicit_instance_type(cx: &Context<'_>) {
    let is_missing =
        cx.facts().rules_out("instancetype", "u1.medium") && !cx.is_truthy_at("nodeGroups");
    let advice = "the implicit group `md0` needs the instance type u1.medium, which the cluster lacks; \
         list a group";
    cx.report_at("nodeGroups", is_missing, advice);
}

/// Checks a value of `nodeHealthCheck`, unless every group has its own.
fn shared(cx: &Context<'_>, key: &'static str, check: fn(Node<'_>)) {
    let (groups, block) = (cx.field("nodeGroups"), cx.field("nodeHealthCheck"));
    let is_used =
        !groups.is_truthy() || groups.entries().any(|(_, group)| !group.key(key).exists());
    if is_used && block.exists() {
        check(block.key(key));
    }
}

const OIDC_USER_COUNT: BuiltinRule = BuiltinRule::warning(
    "k8s.oidc-user-count",
    "There are 240 or more OIDC users",
    oidc_user_count,
)
.when_written("oidc");

fn oidc_user_count(cx: &Context<'_>) {
    let are_many = cx.field("oidc.users").items().count() >= 240 && oidc::is_enabled(cx);
    cx.report_at(
        "oidc.users",
        are_many,
        "with 240 or more users the release fails; list fewer, or upgrade the platform",
    );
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
