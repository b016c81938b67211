mod pools;
mod templates;

use cozystack_schema::Release;

use self::{
    pools::topology,
    templates::{interpolated_values, nested_resources, null_keys},
};
use crate::{
    common::{
        changes::report_refusals,
        chart::{NESTED_RESOURCES, NULL_KEY},
        whitelist,
    },
    engine::{
        BuiltinRule, Context, KindRules, RuleSet, interpolation::YAML_UNSAFE,
        patches::SINCE_1_6_6_AND_1_7_2,
    },
};

pub(super) const KIND: KindRules = KindRules::new("SeaweedFS", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    CLIENT_GRPC_HOST,
    REPLICATION_FACTOR_MIN,
    ZONES_REQUIRED,
    REPLICATION_FACTOR_ZONES,
    pools::POOLS_TOPOLOGY,
    pools::DISK_TYPE_RULE,
    pools::POOL_NAME,
    pools::POOL_NAME_SUFFIX,
    pools::POOL_DISK_TYPE,
    pools::POOL_DISK_TYPE_SAME,
    pools::POOL_DISK_TYPE_ACROSS_ZONES,
    pools::ZONE_POOL_COLLISION,
    pools::INNER_VOLUME_GROUP_LENGTH,
    TOPOLOGY_FIXED,
    HOST_REQUIRED.since(Release::V1_7),
    NESTED_RESOURCES.checked_by(nested_resources),
    NULL_KEY.checked_by(null_keys),
    YAML_UNSAFE.checked_by(interpolated_values),
    FILER_WHITELIST,
    whitelist::ENTRIES
        .checked_by(whitelist_entries)
        .when_written("filer"),
    ZONES_IGNORED,
    pools::POOL_RESOURCES,
    REPLICATION_FACTOR_SERVERS,
    CLIENT_IGNORES.on(SINCE_1_6_6_AND_1_7_2),
];

const CLIENT_GRPC_HOST: BuiltinRule = BuiltinRule::error(
    "seaweedfs.client-grpc-host",
    "A Client has no `filer.grpcHost`",
    client_grpc_host,
)
.when_written("topology");

fn client_grpc_host(cx: &Context<'_>) {
    if topology(cx) == "Client" {
        cx.require(&["filer.grpcHost"], "to reach the remote filer");
    }
}

const REPLICATION_FACTOR_MIN: BuiltinRule = BuiltinRule::error(
    "seaweedfs.replication-factor-min",
    "`replicationFactor` is below 1, or null",
    replication_factor_min,
)
.when_written("replicationFactor");

fn replication_factor_min(cx: &Context<'_>) {
    let factor = cx.field("replicationFactor");
    factor.report_if(
        factor.as_f64().is_none_or(|copies| copies < 1.0),
        "use 1 or more",
    );
}

const ZONES_REQUIRED: BuiltinRule = BuiltinRule::error(
    "seaweedfs.zones-required",
    "MultiZone has no zone",
    zones_required,
);

fn zones_required(cx: &Context<'_>) {
    if topology(cx) == "MultiZone" && cx.field("volume.zones").exists() {
        cx.require(&["volume.zones"], "under MultiZone");
    }
}

const REPLICATION_FACTOR_ZONES: BuiltinRule = BuiltinRule::error(
    "seaweedfs.replication-factor-zones",
    "`replicationFactor` is above the number of zones",
    replication_factor_zones,
)
.when_written("volume");

fn replication_factor_zones(cx: &Context<'_>) {
    let (zones, factor) = (
        cx.field("volume.zones").entries().count(),
        cx.field("replicationFactor"),
    );
    if topology(cx) == "MultiZone"
        && zones > 0
        && factor.as_f64().is_some_and(|copies| copies > zones as f64)
    {
        factor.report(format!(
            "each copy needs a zone; use at most {zones} (unset, it is 2), or add zones"
        ));
    }
}

const TOPOLOGY_FIXED: BuiltinRule = BuiltinRule::error(
    "seaweedfs.topology-fixed",
    "An update changes `topology`",
    topology_fixed,
);

fn topology_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("seaweedfs.topology-fixed"));
}

const HOST_REQUIRED: BuiltinRule = BuiltinRule::error(
    "seaweedfs.host-required",
    "`host` is empty, and the given facts say that the tenant has none",
    host_required,
);

fn host_required(cx: &Context<'_>) {
    if cx.facts().lacks_tenant_domain() && topology(cx) != "Client" {
        cx.require(&["host"], "since the tenant has no host");
    }
}

const FILER_WHITELIST: BuiltinRule = BuiltinRule::warning(
    "seaweedfs.filer-whitelist",
    "Only one of `filer.grpcHost` and `filer.whitelist` is set",
    filer_whitelist,
)
.when_written("filer");

fn filer_whitelist(cx: &Context<'_>) {
    let advice = match (
        cx.is_truthy_at("filer.grpcHost"),
        cx.is_truthy_at("filer.whitelist"),
    ) {
        _ if topology(cx) == "Client" => return,
        (true, false) => "an empty whitelist lets nobody reach `grpcHost`; list the networks",
        (false, true) => "this has no effect without `grpcHost`",
        _ => return,
    };
    cx.field("filer.whitelist").report(advice);
}

fn whitelist_entries(cx: &Context<'_>) {
    whitelist::check_addresses(cx, "filer.whitelist[]");
}

const ZONES_IGNORED: BuiltinRule = BuiltinRule::warning(
    "seaweedfs.zones-ignored",
    "Zones are listed outside MultiZone",
    zones_ignored,
)
.when_written("volume");

fn zones_ignored(cx: &Context<'_>) {
    if topology(cx) != "MultiZone" {
        cx.report_ignored(&["volume.zones"], "unless `topology` is MultiZone");
    }
}

const REPLICATION_FACTOR_SERVERS: BuiltinRule = BuiltinRule::warning(
    "seaweedfs.replication-factor-servers",
    "`replicationFactor` is above `volume.replicas` under Simple",
    replication_factor_servers,
);

fn replication_factor_servers(cx: &Context<'_>) {
    let counts = cx
        .field("replicationFactor")
        .as_f64()
        .zip(cx.field("volume.replicas").as_f64());
    let is_short =
        topology(cx) == "Simple" && counts.is_some_and(|(copies, servers)| copies > servers);
    cx.report_at(
        "replicationFactor",
        is_short,
        "each copy needs a volume server; lower this, or raise `volume.replicas`",
    );
}

const CLIENT_IGNORES: BuiltinRule = BuiltinRule::warning(
    "seaweedfs.client-ignores",
    "`cosi` or `lifecycle` is set on a Client",
    client_ignores,
);

fn client_ignores(cx: &Context<'_>) {
    if topology(cx) == "Client" {
        cx.report_ignored(
            &[
                "cosi.orphanIdentities",
                "lifecycle.enabled",
                "lifecycle.storageClass",
            ],
            "on a Client, which runs no servers",
        );
    }
}
