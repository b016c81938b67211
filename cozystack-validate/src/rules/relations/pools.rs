//! A pool against its cluster.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Release;

use super::neighbours::node_group_names;
use crate::rules::{
    App, Node,
    builtin::{Builtin, ONLY_1_6, SINCE_1_7, error, warning},
    syntax::version_line,
};

/// Cluster API makes no machine that is further behind its control plane.
const MAX_MINORS_BEHIND: u32 = 3;

pub(super) const POOL: &[Builtin] = &[
    error("nodes.pool-collision", "A node group of a cluster in the namespace has the pool's name", |app| {
        if let Some(cluster) = app.among().and_then(|(pool, all)| all.cluster_with_group_named_like(pool)) {
            app.kept_of(cluster, "nodeGroups").is_set();
            app.metadata("name").report(format!(
                "a node group of cluster {} makes workers of this name (with no `nodeGroups` it has `md0`); \
                 rename the pool, or remove that group",
                cluster.name()
            ));
        }
    })
    .on(ONLY_1_6),
    warning("nodes.parent-missing", "`cluster` names none of the namespace's clusters that are in sight", |app| {
        let sees_clusters = app.among().is_some_and(|(pool, all)| all.has_clusters_beside(pool));
        app.at("cluster").report_if(
            sees_clusters && app.has("cluster") && parent(app).is_none(),
            "no Kubernetes of this name is in sight, and a pool without one gets no workers; check the name",
        );
    }),
    error("nodes.version-newer", "The pool's `version`, set or default, is newer than its cluster's", |app| {
        report_skew(app, |pool, cluster| pool > cluster);
    })
    .on(SINCE_1_7),
    warning("nodes.version-skew", "The pool's `version` is over three minors behind its cluster's, or ahead of it on 1.6", |app| {
        let may_render_ahead = app.release() == Release::V1_6;
        report_skew(app, |pool, cluster| {
            may_render_ahead && pool > cluster || cluster.1.saturating_sub(pool.1) > MAX_MINORS_BEHIND
        });
    }),
    error("nodes.substrate-parent", "The pool's `substrate` is not its cluster's", |app| {
        if parent(app).is_some_and(|cluster| is_proxmox(app.kept_of(cluster, "substrate")) != is_proxmox(app.kept("substrate"))) {
            app.at("substrate").report("use the same substrate as the pool's cluster");
        }
    })
    .on(SINCE_1_7),
];

pub(super) const CLUSTER: &[Builtin] = &[
    warning("k8s.group-takes-pool", "A node group has the name of a pool that exists", |app| {
        let Some((cluster, all)) = app.among() else { return };
        app.name();
        for (key, name) in node_group_names(cluster) {
            if all.find("KubernetesNodes", cluster, &name).is_some_and(|pool| !all.is_written(pool)) {
                let advice = format!("this group would take over the workers of the pool {name}; rename the group");
                app.at("nodeGroups").key(key).report(advice);
            }
        }
    })
    .on(ONLY_1_6),
    warning("k8s.name-across-tenants", "A cluster in another namespace has the same name", |app| {
        let first = app.among().and_then(|(_, all)| all.first_cluster_named(app.name()));
        if let Some((ours, theirs)) = app.namespace().zip(first.and_then(Application::namespace))
            && ours != theirs
        {
            app.metadata("name").report(format!(
                "a cluster in {theirs} has this name, and both claim one cluster-wide role for their volumes; rename one"
            ));
        }
    })
    .on(ONLY_1_6),
];

fn is_proxmox(substrate: Node<'_>) -> bool {
    substrate.text() == "proxmox"
}

fn parent<'a>(app: &App<'a>) -> Option<&'a DynamicApp> {
    let (pool, all) = app.among()?;
    all.find("Kubernetes", pool, app.at("cluster").text())
}

fn report_skew(app: &App<'_>, is_skewed: impl Fn((u32, u32), (u32, u32)) -> bool) {
    let line = |version: Node<'_>| version_line(version.text());
    let theirs = parent(app).and_then(|cluster| line(app.kept_of(cluster, "version")));
    if let Some((ours, theirs)) = line(app.kept("version")).zip(theirs)
        && is_skewed(ours, theirs)
    {
        let field = app.at("version");
        let origin = if field.written().is_some() {
            ""
        } else {
            ", since an unset version does not follow the cluster's"
        };
        field.report(format!(
            "the pool runs v{}.{}{origin}, and gets no workers under v{}.{}; \
             use the cluster's version or one up to three minors older",
            ours.0, ours.1, theirs.0, theirs.1
        ));
    }
}
