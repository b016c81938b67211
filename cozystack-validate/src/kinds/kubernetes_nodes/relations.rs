//! A pool against its cluster.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Release;

use crate::{
    engine::{BuiltinRule, Context, Node, syntax::version_line},
    kinds::kubernetes::relations::{CLUSTERS, NODE_GROUPS},
};

/// Cluster API makes no machine that is further behind its control plane.
const MAX_MINORS_BEHIND: u32 = 3;

pub(super) const RULES: &[BuiltinRule] = &[
    POOL_COLLISION.before(Release::V1_7),
    PARENT_MISSING,
    VERSION_NEWER.since(Release::V1_7),
    VERSION_SKEW,
    SUBSTRATE_PARENT.since(Release::V1_7),
];

const POOL_COLLISION: BuiltinRule = BuiltinRule::error(
    "nodes.pool-collision",
    "A node group of a cluster in the namespace has the pool's name",
    pool_collision,
);

fn pool_collision(cx: &Context<'_>) {
    if let Some(cluster) = cx
        .neighbours()
        .and_then(|(pool, all)| all.index.get(NODE_GROUPS, pool.namespace(), pool.name()))
    {
        cx.kept_field_of(cluster, "nodeGroups").is_truthy();
        cx.metadata("name").report(format!(
            "a node group of cluster {} makes workers of this name (with no `nodeGroups` it has \
             `md0`); rename the pool, or remove that group",
            cluster.name()
        ));
    }
}

const PARENT_MISSING: BuiltinRule = BuiltinRule::warning(
    "nodes.parent-missing",
    "`cluster` names none of the namespace's clusters that are in sight",
    parent_missing,
);

fn parent_missing(cx: &Context<'_>) {
    let sees_clusters = cx
        .neighbours()
        .is_some_and(|(pool, all)| all.index.get(CLUSTERS, pool.namespace(), "").is_some());
    cx.field("cluster").report_if(
        sees_clusters && cx.is_truthy_at("cluster") && parent(cx).is_none(),
        "no Kubernetes of this name is in sight, and a pool without one gets no workers; check \
         the name",
    );
}

const VERSION_NEWER: BuiltinRule = BuiltinRule::error(
    "nodes.version-newer",
    "The pool's `version`, set or default, is newer than its cluster's",
    version_newer,
);

fn version_newer(cx: &Context<'_>) {
    report_skew(cx, |pool, cluster| pool > cluster);
}

const VERSION_SKEW: BuiltinRule = BuiltinRule::warning(
    "nodes.version-skew",
    "The pool's `version` is over three minors behind its cluster's, or ahead of it on 1.6",
    version_skew,
);

fn version_skew(cx: &Context<'_>) {
    let may_render_ahead = cx.release() == Release::V1_6;
    report_skew(cx, |pool, cluster| {
        may_render_ahead && pool > cluster || cluster.1.saturating_sub(pool.1) > MAX_MINORS_BEHIND
    });
}

const SUBSTRATE_PARENT: BuiltinRule = BuiltinRule::error(
    "nodes.substrate-parent",
    "The pool's `substrate` is not its cluster's",
    substrate_parent,
);

fn substrate_parent(cx: &Context<'_>) {
    if parent(cx).is_some_and(|cluster| {
        is_proxmox(cx.kept_field_of(cluster, "substrate")) != is_proxmox(cx.kept_field("substrate"))
    }) {
        cx.field("substrate")
            .report("use the same substrate as the pool's cluster");
    }
}

fn is_proxmox(substrate: Node<'_>) -> bool {
    substrate.as_str() == "proxmox"
}

fn parent<'a>(cx: &Context<'a>) -> Option<&'a DynamicApp> {
    let (pool, all) = cx.neighbours()?;
    all.find("Kubernetes", pool, cx.field("cluster").as_str())
}

fn report_skew(cx: &Context<'_>, is_skewed: impl Fn((u32, u32), (u32, u32)) -> bool) {
    let line = |version: Node<'_>| version_line(version.as_str());
    let theirs = parent(cx).and_then(|cluster| line(cx.kept_field_of(cluster, "version")));
    if let Some((ours, theirs)) = line(cx.kept_field("version")).zip(theirs)
        && is_skewed(ours, theirs)
    {
        let field = cx.field("version");
        let origin = if field.written().is_some() {
            ""
        } else {
            ", since an unset version does not follow the cluster's"
        };
        field.report(format!(
            "the pool runs v{}.{}{origin}, and gets no workers under v{}.{}; use the cluster's \
             version or one up to three minors older",
            ours.0, ours.1, theirs.0, theirs.1
        ));
    }
}
