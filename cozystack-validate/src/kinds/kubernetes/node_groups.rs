//! The node groups that a cluster holds before 1.7, and what they share.

use crate::{
    common::workers,
    engine::{BuiltinRule, Context, Node, syntax::is_dns_name},
};

pub(super) const EPHEMERAL_STORAGE: BuiltinRule = BuiltinRule::error(
    "k8s.ephemeral-storage",
    "A node group has the retired `ephemeralStorage`",
    ephemeral_storage,
)
.when_written("nodeGroups");

fn ephemeral_storage(cx: &Context<'_>) {
    cx.for_each("nodeGroups.*.ephemeralStorage", |retired| {
        retired.report_if(retired.exists(), "this field is retired; use `diskSize`");
    });
}

pub(super) const GROUP_NAME: BuiltinRule = BuiltinRule::error(
    "later.group-name",
    "`kubernetes-<name>-<group>` is not a DNS name of at most 63 characters",
    group_name,
)
.when_written("nodeGroups");

fn group_name(cx: &Context<'_>) {
    let room = 63_usize.saturating_sub(cx.definition().prefix().len() + cx.name().len() + 1);
    let fits = |key: &str| key.len() <= room && is_dns_name(&format!("x-{key}"));
    let advice = "name the group with lower-case letters, digits and inner hyphens, at most 51 together \
         with the cluster's name";
    cx.check_keys("nodeGroups.*", fits, advice);
}

pub(super) fn implicit_instance_type(cx: &Context<'_>) {
    let is_missing =
        cx.facts().rules_out("instancetype", "u1.medium") && !cx.is_truthy_at("nodeGroups");
    let advice = "the implicit group `md0` needs the instance type u1.medium, which the cluster lacks; \
         list a group";
    cx.report_at("nodeGroups", is_missing, advice);
}

pub(super) fn shared_max_unhealthy(cx: &Context<'_>) {
    shared(cx, "maxUnhealthy", workers::max_unhealthy);
}

pub(super) fn shared_startup_timeout(cx: &Context<'_>) {
    shared(cx, "nodeStartupTimeout", workers::startup_timeout);
}

/// Checks a value of `nodeHealthCheck`, unless every group has its own.
fn shared(cx: &Context<'_>, key: &'static str, check: fn(Node<'_>)) {
    let (groups, block) = (cx.field("nodeGroups"), cx.field("nodeHealthCheck"));
    let is_used =
        !groups.is_truthy() || groups.entries().any(|(_, group)| !group.key(key).exists());
    if is_used && block.exists() {
        check(block.key(key));
    }
}
