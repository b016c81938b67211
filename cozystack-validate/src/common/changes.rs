//! Updates that cannot take effect. The overlay's section `changes` and the marks say which.

use crate::{
    engine::{BuiltinRule, Context},
    impact,
};

pub(super) const RULES: &[BuiltinRule] = &[REFUSED];

const REFUSED: BuiltinRule = BuiltinRule::error(
    "change.refused",
    "An update makes a change that cannot take effect",
    refused,
);

fn refused(cx: &Context<'_>) {
    report_refusals(cx, None);
}

/// Reports the refused changes whose facts name this rule.
pub(crate) fn report_refusals(cx: &Context<'_>, rule: Option<&str>) {
    let subject = cx.subject;
    let Some(old) = subject.old else { return };
    let refusals = impact::refused_changes(
        subject.definition,
        subject.version,
        subject.name,
        old,
        subject.spec,
        subject.unknown,
    );
    for refusal in refusals
        .into_iter()
        .filter(|each| each.rule.as_deref() == rule)
    {
        let path = refusal.path.within_spec().unwrap_or_default();
        cx.spec.report_below(&path, refusal.message);
    }
}
