use std::collections::{HashMap, HashSet};

use cozystack_schema::Release;

use crate::{
    common::changes::report_refusals,
    common::{
        chart::{NESTED_RESOURCES, NULL_KEY},
        whitelist,
    },
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{
            YAML_UNSAFE,
            YamlPosition::{Document, Key, Plain, PlainEnd, Quoted},
        },
        syntax::{is_label, is_lower_word},
    },
};

pub(super) const KIND: KindRules = KindRules::new("SeaweedFS", &[RuleSet::new(RULES)]);

/// The inner chart adds to the name of a group of volume servers, and may have 63 characters.
const MAX_GROUP_NAME: usize = 54;
const DISK_TYPE: &str = "use only lower-case letters and digits, such as ssd";

const RULES: &[BuiltinRule] = &[
    CLIENT_GRPC_HOST,
    REPLICATION_FACTOR_MIN,
    ZONES_REQUIRED,
    REPLICATION_FACTOR_ZONES,
    POOLS_TOPOLOGY,
    DISK_TYPE_RULE,
    POOL_NAME,
    POOL_NAME_SUFFIX,
    POOL_DISK_TYPE,
    POOL_DISK_TYPE_SAME,
    POOL_DISK_TYPE_ACROSS_ZONES,
    ZONE_POOL_COLLISION,
    INNER_VOLUME_GROUP_LENGTH,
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
    POOL_RESOURCES,
    REPLICATION_FACTOR_SERVERS,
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

const POOLS_TOPOLOGY: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pools-topology",
    "`volume.pools` is used under Client or MultiZone",
    pools_topology,
)
.when_written("volume");

fn pools_topology(cx: &Context<'_>) {
    let is_misplaced =
        matches!(topology(cx), "Client" | "MultiZone") && cx.is_truthy_at("volume.pools");
    cx.report_at(
        "volume.pools",
        is_misplaced,
        "these are for Simple; under MultiZone give each zone its `pools`",
    );
}

const DISK_TYPE_RULE: BuiltinRule = BuiltinRule::error(
    "seaweedfs.disk-type",
    "`volume.diskType` is not lower-case letters and digits",
    disk_type,
)
.when_written("volume");

fn disk_type(cx: &Context<'_>) {
    cx.check_nonempty_strings("volume.diskType", is_lower_word, DISK_TYPE);
}

const POOL_NAME: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pool-name",
    "A pool's name is not a DNS label",
    pool_name,
)
.when_written("volume");

fn pool_name(cx: &Context<'_>) {
    each_pool(cx, |_, pool| {
        pool.check_keys(
            "",
            is_label,
            "use lower-case letters, digits and inner hyphens",
        )
    });
}

const POOL_NAME_SUFFIX: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pool-name-suffix",
    "A pool's name ends in `-lock` or `-readonly`",
    pool_name_suffix,
)
.when_written("volume");

fn pool_name_suffix(cx: &Context<'_>) {
    let is_free = |name: &str| !name.ends_with("-lock") && !name.ends_with("-readonly");
    each_pool(cx, |_, pool| {
        pool.check_keys(
            "",
            is_free,
            "the chart adds this ending for its bucket classes; use another",
        )
    });
}

const POOL_DISK_TYPE: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pool-disk-type",
    "A pool's `diskType` is empty, or not lower-case letters and digits",
    pool_disk_type,
)
.when_written("volume");

fn pool_disk_type(cx: &Context<'_>) {
    each_pool(cx, |_, pool| {
        pool.check_strings("diskType", is_lower_word, DISK_TYPE)
    });
}

const POOL_DISK_TYPE_SAME: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pool-disk-type-same",
    "A pool's `diskType` equals `volume.diskType`",
    pool_disk_type_same,
)
.when_written("volume");

fn pool_disk_type_same(cx: &Context<'_>) {
    let main = cx.field("volume.diskType").as_str();
    let differs = |own: &str| own.is_empty() || own != main;
    each_pool(cx, |_, pool| {
        pool.check_strings(
            "diskType",
            differs,
            "use another type than `volume.diskType`",
        )
    });
}

const POOL_DISK_TYPE_ACROSS_ZONES: BuiltinRule = BuiltinRule::error(
    "seaweedfs.pool-disk-type-across-zones",
    "Pools of one name have different disk types",
    pool_disk_type_across_zones,
)
.when_written("volume");

fn pool_disk_type_across_zones(cx: &Context<'_>) {
    let mut types = HashMap::new();
    each_pool(cx, |_, pool| {
        let own = pool.key("diskType");
        if !own.is_not_known_yet() {
            let first = *types.entry(pool.name()).or_insert(own.as_str());
            own.report_if(
                first != own.as_str(),
                "use the type that this pool has in the other zones",
            );
        }
    });
}

const ZONE_POOL_COLLISION: BuiltinRule = BuiltinRule::error(
    "seaweedfs.zone-pool-collision",
    "`<zone>-<pool>` is the name of a zone",
    zone_pool_collision,
)
.when_written("volume");

fn zone_pool_collision(cx: &Context<'_>) {
    let zones: HashSet<_> = cx
        .field("volume.zones")
        .entries()
        .map(|(name, _)| name)
        .collect();
    each_pool(cx, |zone, pool| {
        let is_taken =
            zone.is_some_and(|zone| zones.contains(format!("{zone}-{}", pool.name()).as_str()));
        pool.report_if(
            is_taken,
            "the zone's name and this one together name another zone; rename one",
        );
    });
}

const INNER_VOLUME_GROUP_LENGTH: BuiltinRule = BuiltinRule::error(
    "seaweedfs.inner-volume-group-length",
    "A pool's or zone's name, or `<zone>-<pool>`, is over 54 characters",
    inner_volume_group_length,
)
.when_written("volume");

fn inner_volume_group_length(cx: &Context<'_>) {
    let advice = "shorten the name: a zone's and its pool's may have 54 characters together, with the \
         hyphen";
    each_pool(cx, |zone, pool| {
        pool.report_if(
            zone.map_or(0, |zone| zone.len() + 1) + pool.name().len() > MAX_GROUP_NAME,
            advice,
        );
    });
    if topology(cx) == "MultiZone" {
        cx.check_keys(
            "volume.zones.*",
            |zone| zone.len() <= MAX_GROUP_NAME,
            advice,
        );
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

fn nested_resources(cx: &Context<'_>) {
    if topology(cx) != "Client" {
        cx.report_nested_resources(&[
            "db.resources",
            "master.resources",
            "filer.resources",
            "volume.resources",
            "s3.resources",
        ]);
        each_pool(cx, |_, pool| pool.report_nested_resources(&["resources"]));
    }
}

fn null_keys(cx: &Context<'_>) {
    cx.report_removed(&["topology", "filer", "volume", "volume.pools"]);
    if topology(cx) != "Client" {
        cx.report_removed(&["db", "master", "s3"]);
        cx.for_each_of(&["db", "master", "filer", "volume", "s3"], |part| {
            part.report_removed(&["resourcesPreset"])
        });
    }
    if topology(cx) == "MultiZone" {
        cx.report_removed(&["volume.zones"]);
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

const POOL_RESOURCES: BuiltinRule = BuiltinRule::warning(
    "seaweedfs.pool-resources",
    "`volume.resources` is set, and a pool does not inherit it",
    pool_resources,
)
.when_written("volume");

fn pool_resources(cx: &Context<'_>) {
    each_pool(cx, |_, pool| {
        let is_unsized = cx.is_truthy_at("volume.resources")
            && !pool.is_truthy_at("resources")
            && !pool.is_truthy_at("resourcesPreset");
        pool.report_at(
            "resources",
            is_unsized,
            "a pool inherits the preset, not `volume.resources`; size it here",
        );
    });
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

fn topology<'a>(cx: &Context<'a>) -> &'a str {
    cx.kept_field("topology").as_str()
}

/// Each pool that the chart reads, with its zone if it has one.
fn each_pool<'a>(cx: &Context<'a>, mut check: impl FnMut(Option<&'a str>, Node<'a>)) {
    cx.for_each("volume.pools.*", |pool| check(None, pool));
    cx.for_each("volume.zones.*", |zone| {
        if topology(cx) == "MultiZone" {
            zone.for_each("pools.*", |pool| check(Some(zone.name()), pool));
        }
    });
}

fn interpolate_class(class: Node<'_>) {
    class.interpolate_through(&[Quoted], Plain, class.as_str());
}

fn interpolated_values(cx: &Context<'_>) {
    if topology(cx) == "Client" {
        cx.interpolate(PlainEnd, &["host"]);
        return cx.interpolate(Quoted, &["filer.grpcHost"]);
    }
    cx.interpolate(Plain, &["filer.grpcHost", "db.storageClass"]);
    cx.for_each("host", |host| {
        host.interpolate_through(&[Plain], Quoted, host.as_str())
    });
    let mut is_inherited = false;
    each_pool(cx, |zone, pool| {
        is_inherited |= zone.is_none() && !pool.is_truthy_at("storageClass");
        pool.for_each("storageClass", interpolate_class);
        if zone.is_none() && is_label(pool.name()) {
            pool.interpolate_keys(&[Key], "");
        }
    });
    if topology(cx) == "MultiZone" {
        cx.for_each("volume.zones.*", |zone| {
            is_inherited |= !zone.is_truthy_at("storageClass");
            zone.interpolate_through(&[Key, PlainEnd], Quoted, zone.name());
            zone.interpolate(Plain, &["dataCenter"]);
            zone.for_each("storageClass", interpolate_class);
            zone.interpolate(Document, &["nodeSelector"]);
        });
    }
    cx.for_each("volume.storageClass", |class| {
        class.interpolate_text(
            if is_inherited {
                &[Plain, Quoted]
            } else {
                &[Plain]
            },
            class.as_str(),
        );
    });
    if cx.is_truthy_at("filer.grpcHost") {
        cx.interpolate(Quoted, &["filer.whitelist[]"]);
    }
}
