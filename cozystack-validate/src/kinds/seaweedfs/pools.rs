//! Pools and zones of volume servers.

use std::collections::{HashMap, HashSet};

use crate::engine::{
    BuiltinRule, Context, Node,
    syntax::{is_label, is_lower_word},
};

/// The inner chart adds to the name of a group of volume servers, and may have 63 characters.
const MAX_GROUP_NAME: usize = 54;

const DISK_TYPE: &str = "use only lower-case letters and digits, such as ssd";

pub(super) const POOLS_TOPOLOGY: BuiltinRule = BuiltinRule::error(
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

pub(super) const DISK_TYPE_RULE: BuiltinRule = BuiltinRule::error(
    "seaweedfs.disk-type",
    "`volume.diskType` is not lower-case letters and digits",
    disk_type,
)
.when_written("volume");

fn disk_type(cx: &Context<'_>) {
    cx.check_nonempty_strings("volume.diskType", is_lower_word, DISK_TYPE);
}

pub(super) const POOL_NAME: BuiltinRule = BuiltinRule::error(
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

pub(super) const POOL_NAME_SUFFIX: BuiltinRule = BuiltinRule::error(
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

pub(super) const POOL_DISK_TYPE: BuiltinRule = BuiltinRule::error(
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

pub(super) const POOL_DISK_TYPE_SAME: BuiltinRule = BuiltinRule::error(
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

pub(super) const POOL_DISK_TYPE_ACROSS_ZONES: BuiltinRule = BuiltinRule::error(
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

pub(super) const ZONE_POOL_COLLISION: BuiltinRule = BuiltinRule::error(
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

pub(super) const INNER_VOLUME_GROUP_LENGTH: BuiltinRule = BuiltinRule::error(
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

pub(super) const POOL_RESOURCES: BuiltinRule = BuiltinRule::warning(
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

pub(super) fn topology<'a>(cx: &Context<'a>) -> &'a str {
    cx.kept_field("topology").as_str()
}

/// Each pool that the chart reads, with its zone if it has one.
pub(super) fn each_pool<'a>(cx: &Context<'a>, mut check: impl FnMut(Option<&'a str>, Node<'a>)) {
    cx.for_each("volume.pools.*", |pool| check(None, pool));
    cx.for_each("volume.zones.*", |zone| {
        if topology(cx) == "MultiZone" {
            zone.for_each("pools.*", |pool| check(Some(zone.name()), pool));
        }
    });
}
