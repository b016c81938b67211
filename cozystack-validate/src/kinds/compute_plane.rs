use cozystack_schema::Release;

use super::kubernetes::addons::takes_ingress;
use crate::{
    common::workers,
    engine::{BuiltinRule, Context, KindRules, Node, RuleSet, syntax::is_label},
};

pub(super) const KIND: KindRules = KindRules::new(
    "ComputePlane",
    &[
        RuleSet::new(RULES).since(Release::V1_7),
        RuleSet::new(workers::RULES)
            .within("nodeGroups.*")
            .since(Release::V1_7),
        RuleSet::new(workers::kubelet::RULES)
            .within("nodeGroups.*")
            .since(Release::V1_7),
        RuleSet::new(workers::pod::RULES)
            .within("nodeGroups.*")
            .since(Release::V1_7),
    ],
);

const RULES: &[BuiltinRule] = &[NAME, GROUP_NAME, INGRESS_GROUP];

const NAME: BuiltinRule = BuiltinRule::error(
    "computeplane.name",
    "The name is not `computeplane`",
    check_name,
);

fn check_name(cx: &Context<'_>) {
    cx.require_name("computeplane");
}

const GROUP_NAME: BuiltinRule = BuiltinRule::error(
    "computeplane.group-name",
    "A node group's key is not a DNS label of at most 15 characters",
    group_name,
);

fn group_name(cx: &Context<'_>) {
    let advice = "use at most 15 lower-case letters, digits and inner hyphens";
    cx.check_keys(
        "nodeGroups.*",
        |key| is_label(key) && key.len() <= 15,
        advice,
    );
}

const INGRESS_GROUP: BuiltinRule = BuiltinRule::error(
    "computeplane.ingress-group",
    "No node group can run the ingress",
    ingress_group,
);

fn ingress_group(cx: &Context<'_>) {
    let can_run = |group: Node<'_>| {
        takes_ingress(group)
            && group
                .field("maxReplicas")
                .as_f64()
                .is_none_or(|max| max >= 1.0)
    };
    let groups = cx.field("nodeGroups");
    groups.report_if(
        groups.is_truthy() && !groups.entries().any(|(_, group)| can_run(group)),
        "give one group the role `ingress-nginx` and a `maxReplicas` of at least 1",
    );
}
