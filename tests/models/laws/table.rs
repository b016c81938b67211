//! What expand may write for an unset field.

use cozystack::{
    Definition, Path, PathPattern,
    schema::{Schema, Segment},
};

use super::places::lineage;

/// Beside `version` and what a schema makes immutable. Written out here, not read from the marks.
const KEPT: &[(&str, &[&str])] = &[
    ("Etcd", &["storageClass"]),
    (
        "KubernetesNodes",
        &["cluster", "storageClass", "instanceType", "diskSize"],
    ),
    ("Monitoring", &["alerta.storageClassName"]),
    ("Postgres", &["flavor"]),
    (
        "SeaweedFS",
        &[
            "topology",
            "db.storageClass",
            "volume.storageClass",
            "volume.pools.*.storageClass",
        ],
    ),
    (
        "SeaweedFS",
        &[
            "volume.zones.*.storageClass",
            "volume.zones.*.pools.*.storageClass",
        ],
    ),
    ("VMDisk", &["source"]),
];
pub(super) const STABLE: &[(&str, &[&str])] = &[
    (
        "KubernetesNodes",
        &[
            "minReplicas",
            "maxReplicas",
            "maxUnhealthy",
            "nodeStartupTimeout",
        ],
    ),
    (
        "Kubernetes",
        &["nodeGroups.*.minReplicas", "nodeGroups.*.maxReplicas"],
    ),
    (
        "Kubernetes",
        &[
            "nodeHealthCheck.maxUnhealthy",
            "nodeHealthCheck.nodeStartupTimeout",
        ],
    ),
];
pub(super) const ALWAYS_SENT: &[(&str, &[&str])] =
    &[("KubernetesNodes", &["talos", "kubelet", "images"])];

pub(super) fn listed(table: &[(&str, &[&str])], definition: &Definition, path: &Path) -> bool {
    let rows = table.iter().filter(|(kind, _)| *kind == definition.kind());
    let mut patterns = rows.flat_map(|(_, patterns)| *patterns);
    patterns.any(|pattern| pattern.parse::<PathPattern>().unwrap().covers(path))
}

pub(super) fn is_kept(definition: &Definition, path: &Path) -> bool {
    let immutable = |path: Path| {
        definition
            .schema()
            .at(&path)
            .is_some_and(Schema::is_immutable)
    };
    *path == Path::root().key("version")
        || lineage(path).any(immutable)
        || listed(KEPT, definition, path)
}

pub(super) fn is_required_in_entry(definition: &Definition, path: &Path) -> bool {
    let (mut node, mut in_entry, mut required) = (Some(definition.schema()), false, false);
    for segment in path.segments() {
        let Some(parent) = node else { return false };
        (node, required) = match segment {
            Segment::Key(key) if parent.property(key).is_some() => (
                parent.property(key),
                in_entry && parent.required().contains(key),
            ),
            _ => {
                in_entry = true;
                (parent.entries().or(parent.items()), false)
            }
        };
    }
    required
}
