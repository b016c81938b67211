//! The flat blocks of resources that the charts' library turns into a container's or a quota's.

use cozystack_schema::{PlatformVersion, Quantity, Release, VersionRange};
use serde_json::Value;

use super::{
    forms::is_qualified_name,
    text::{Text, for_each_written, states},
};
use crate::engine::{BuiltinRule, Context, Node, amounts::chart_amount};

pub(super) const CONTAINER: BuiltinRule = BuiltinRule::error(
    "value.resources",
    "A block of resources sizes a container, and has an amount or a key that none can have",
    container,
)
.for_kinds(|kind| states(kind, |object| &object.resources));

pub(super) const QUOTA: BuiltinRule = BuiltinRule::error(
    "value.quota",
    "A quota has an amount or a key that a ResourceQuota does not take, such as `gpu`",
    quota,
)
.for_kinds(|kind| states(kind, |object| &object.quotas));

const COMPUTE: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

/// The keys that the library passes on with no `limits.` in front, and that Kubernetes counts.
const COUNTS: [&str; 9] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

/// Before these, the library writes `limits.hugepages-2Mi` too.
const HUGE_PAGE_QUOTAS: VersionRange =
    VersionRange::since(PlatformVersion::exact(Release::V1_7, 2))
        .backported_to(PlatformVersion::exact(Release::V1_6, 6));

/// The charts' reading is the quick one, and gives 0 for what it cannot read.
pub(super) fn quantity(text: &str) -> Option<f64> {
    let quick = Some(chart_amount(text)).filter(|amount| *amount != 0.0);
    quick.or_else(|| text.parse::<Quantity>().ok()?.to_f64())
}

fn container(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.resources,
        |block| {
            block.field().for_each("*", |entry| match entry.name() {
                key if COMPUTE.contains(&key) || is_huge_pages(key) => {
                    check_amount(block, entry, false)
                }
                key if is_qualified_name(key) => check_amount(block, entry, is_extended(key)),
                _ => {
                    let advice = "a container has no such resource; \
                              use cpu, memory, ephemeral-storage, or a name such as nvidia.com/gpu";
                    block.report_at(entry, advice.to_owned());
                }
            });
        },
    );
}

fn quota(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.quotas,
        |block| {
            block.field().for_each("*", |entry| match entry.name() {
            key if COMPUTE.contains(&key) || key == "storage" => check_amount(block, entry, false),
            key if COUNTS.contains(&key) => check_amount(block, entry, true),
            key if is_qualified_name(key) => check_amount(block, entry, is_extended(key)),
            key if is_huge_pages(key) => {
                check_amount(block, entry, false);
                let advice = "the chart makes a key of this that a ResourceQuota does not take; remove it";
                block.report_on(entry, HUGE_PAGE_QUOTAS.complement(), advice.to_owned());
            }
            _ => block.report_at(
                entry,
                format!(
                    "the chart puts `limits.` in front of this key, and a ResourceQuota does not take \
                     that; use one of {}, storage, {}, or a name such as nvidia.com/gpu",
                    COMPUTE.join(", "),
                    COUNTS.join(", ")
                ),
            ),
        });
        },
    );
}

fn check_amount<'a>(block: &Text<'_, 'a>, entry: Node<'a>, is_count: bool) {
    let amount = match entry.value() {
        Some(Value::String(text)) => quantity(text),
        _ => entry.as_f64(),
    };
    let advice = match amount {
        None => "write a quantity, such as 2 or 512Mi",
        Some(..0.0) => "use 0 or more",
        Some(amount) if is_count && amount.fract() > 0.0 => {
            "this is a count, so use a whole number"
        }
        _ => return,
    };
    let object = &block.object.object;
    block.report_at(
        entry,
        format!("the chart's {object} does not take this; {advice}"),
    );
}

fn is_huge_pages(key: &str) -> bool {
    key.strip_prefix("hugepages-").and_then(quantity).is_some()
}

/// Kubernetes counts every qualified resource but its own.
fn is_extended(key: &str) -> bool {
    !key.contains("kubernetes.io/")
}
