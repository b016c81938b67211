//! The keys by which Helm's starter templates rename what a chart makes.

use crate::engine::{BuiltinRule, Context};

pub(crate) const NAME_OVERRIDE: BuiltinRule = BuiltinRule::error(
    "common.name-override",
    "The undeclared `nameOverride`, or a VM's `fullnameOverride`, is not a string",
    name_override,
);

fn name_override(cx: &Context<'_>) {
    check(cx, "nameOverride");
}

/// Reports a key that the chart makes names from, unless it is unset or a string.
pub(crate) fn check(cx: &Context<'_>, key: &'static str) {
    let name = cx.key(key);
    let is_other = name.is_truthy() && name.as_str().is_empty();
    name.report_if(is_other, "remove this key, or write a string");
}
