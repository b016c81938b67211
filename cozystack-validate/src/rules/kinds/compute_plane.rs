//! Its node groups have the rules of [`workers`](crate::rules::workers).

use super::kubernetes::addons::takes_ingress;
use crate::rules::{prelude::*, syntax::is_label};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("computeplane.name", "The name is not `computeplane`", |app| app.must_be_named("computeplane")),
    error("computeplane.group-name", "A node group's key is not a DNS label of at most 15 characters", |app| {
        let advice = "use at most 15 lower-case letters, digits and inner hyphens";
        app.keys("nodeGroups.*", |key| is_label(key) && key.len() <= 15, advice);
    }),
    error("computeplane.ingress-group", "No node group can run the ingress", |app| {
        let can_run = |group: Node<'_>| takes_ingress(group) && group.at("maxReplicas").number().is_none_or(|max| max >= 1.0);
        let groups = app.at("nodeGroups");
        groups.report_if(
            groups.is_set() && !groups.entries().any(|(_, group)| can_run(group)),
            "give one group the role `ingress-nginx` and a `maxReplicas` of at least 1",
        );
    }),
    super::kubernetes::NO_ETCD,
];
