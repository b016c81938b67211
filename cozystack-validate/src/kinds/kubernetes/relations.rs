//! A cluster against pools, and against the clusters of other tenants.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, Index};

/// The index of a cluster in each namespace, under the empty key.
pub(crate) const CLUSTERS: &str = "clusters";
/// The index of clusters by the `<cluster>-<group>` of each node group.
pub(crate) const NODE_GROUPS: &str = "node groups";
/// The index of the first cluster of each name, in any namespace.
const CLUSTER_NAMES: &str = "cluster names";

pub(super) const RULES: &[BuiltinRule] = &[
    GROUP_TAKES_POOL.before(Release::V1_7),
    NAME_ACROSS_TENANTS.before(Release::V1_7),
];

const GROUP_TAKES_POOL: BuiltinRule = BuiltinRule::warning(
    "k8s.group-takes-pool",
    "A node group has the name of a pool that exists",
    group_takes_pool,
);

fn group_takes_pool(cx: &Context<'_>) {
    let Some((cluster, all)) = cx.neighbours() else {
        return;
    };
    cx.name();
    for (key, name) in node_group_names(cluster) {
        if all
            .find("KubernetesNodes", cluster, &name)
            .is_some_and(|pool| !all.is_written(pool))
        {
            let advice = format!(
                "this group would take over the workers of the pool {name}; rename the group"
            );
            cx.field("nodeGroups").key(key).report(advice);
        }
    }
}

const NAME_ACROSS_TENANTS: BuiltinRule = BuiltinRule::warning(
    "k8s.name-across-tenants",
    "A cluster in another namespace has the same name",
    name_across_tenants,
);

fn name_across_tenants(cx: &Context<'_>) {
    let first = cx
        .neighbours()
        .and_then(|(_, all)| all.index.get(CLUSTER_NAMES, None, cx.name()));
    if let Some((ours, theirs)) = cx.namespace().zip(first.and_then(Application::namespace))
        && ours != theirs
    {
        cx.metadata("name").report(format!(
            "a cluster in {theirs} has this name, and both claim one cluster-wide role for their \
             volumes; rename one"
        ));
    }
}

pub(super) fn index<'a>(cluster: &'a DynamicApp, index: &mut Index<'a>) {
    index.insert(CLUSTERS, cluster.namespace(), "", cluster);
    index.add(CLUSTER_NAMES, None, cluster.name(), cluster, 1.0);
    for (_, name) in node_group_names(cluster) {
        index.insert(NODE_GROUPS, cluster.namespace(), name, cluster);
    }
}

/// The `<cluster>-<group>` of each of a cluster's groups, the implicit `md0` included.
fn node_group_names(cluster: &DynamicApp) -> Vec<(&str, String)> {
    let groups = cluster.spec["nodeGroups"].as_object().into_iter().flatten();
    let mut keys: Vec<_> = groups
        .filter(|(_, group)| !group.is_null())
        .map(|(key, _)| key.as_str())
        .collect();
    if keys.is_empty() {
        keys.push("md0");
    }
    keys.into_iter()
        .map(|key| (key, format!("{}-{key}", cluster.name())))
        .collect()
}
