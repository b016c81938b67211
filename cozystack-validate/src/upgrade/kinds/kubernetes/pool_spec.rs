//! Where the platform's migration takes each field of a pool from.

use cozystack_schema::Path;
use serde_json::{Value, json};

/// The fields that only a group gives.
const OF_GROUP: [&str; 11] = [
    "minReplicas",
    "maxReplicas",
    "instanceType",
    "diskSize",
    "roles",
    "resources",
    "gpus",
    "kubelet",
    "logSerialConsole",
    "podCpuLimit",
    "podCpuRequest",
];
/// The fields that a group overrides `nodeHealthCheck` with.
const OVERRIDES: [&str; 2] = ["maxUnhealthy", "nodeStartupTimeout"];
const OF_HEALTH_CHECK: [&str; 4] = [
    "maxUnhealthy",
    "nodeStartupTimeout",
    "readyUnknownTimeout",
    "readyFalseTimeout",
];
const COLLECTIONS: [&str; 4] = ["roles", "resources", "gpus", "kubelet"];

/// The group that a 1.6 cluster runs when it lists none.
pub(super) fn implicit_group() -> Value {
    json!({
        "minReplicas": 0, "maxReplicas": 10, "instanceType": "u1.medium", "diskSize": "20Gi",
        "storageClass": "", "roles": ["ingress-nginx"], "resources": {}, "gpus": [], "kubelet": {},
    })
}

pub(super) fn is_read_from_group(key: &str) -> bool {
    OF_GROUP.contains(&key) || OVERRIDES.contains(&key) || key == "storageClass"
}

pub(super) fn is_read_from_health_check(key: &str) -> bool {
    OF_HEALTH_CHECK.contains(&key)
}

/// Whether the migration gives up on a group for this member.
pub(super) fn is_misshapen(key: &str, value: &Value) -> bool {
    is_read_from_group(key)
        && !COLLECTIONS.contains(&key)
        && (value.is_object() || value.is_array())
}

/// One field of a pool.
pub(super) struct Copied<'a> {
    pub(super) key: &'static str,
    pub(super) value: &'a Value,
    /// Where the cluster has it.
    pub(super) origin: Path,
}

/// Every field of a pool but `cluster`. A null is copied like any value, except where it says so.
pub(super) fn copied<'a>(cluster: &'a Value, name: &str, group: &'a Value) -> Vec<Copied<'a>> {
    let reader = |block: &'a Value, at: Path| {
        move |key: &'static str| {
            Some(Copied {
                key,
                value: block.get(key)?,
                origin: at.clone().key(key),
            })
        }
    };
    let of_group = reader(group, Path::spec().key("nodeGroups").key(name));
    let of_health_check = reader(
        &cluster["nodeHealthCheck"],
        Path::spec().key("nodeHealthCheck"),
    );
    let of_cluster = reader(cluster, Path::spec());
    let unless_null = |key| of_cluster(key).filter(|field| !field.value.is_null());

    let health = OF_HEALTH_CHECK.map(|key| {
        let own = of_group(key).filter(|_| OVERRIDES.contains(&key));
        own.or_else(|| of_health_check(key))
    });
    let own_class = of_group("storageClass").filter(|class| class.value != "");
    let inherited = [
        own_class.or_else(|| unless_null("storageClass")),
        unless_null("maxNodeProvisionTime"),
        of_cluster("version"),
        of_cluster("talos"),
    ];
    OF_GROUP
        .map(&of_group)
        .into_iter()
        .chain(health)
        .chain(inherited)
        .flatten()
        .collect()
}

pub(super) fn to_spec(fields: &[Copied<'_>]) -> Value {
    fields
        .iter()
        .map(|field| (field.key, field.value.clone()))
        .collect()
}
