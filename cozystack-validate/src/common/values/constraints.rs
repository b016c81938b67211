//! What the schema of a rendered object demands, and the objects that it never takes.

use cozystack_schema::{__private::facts::values::Constraint, Definition};

use super::{
    resources::quantity,
    text::{Text, expand, expand_written, objects},
    types::Unquoted,
};
use crate::engine::{BuiltinRule, Context};

pub(super) const BOUND: BuiltinRule = BuiltinRule::error(
    "value.bound",
    "A number, an amount or a length is out of the bounds of the object that it goes into",
    bound,
)
.for_kinds(|kind| constrains(kind, has_bound));

pub(super) const ENUM: BuiltinRule = BuiltinRule::error(
    "value.enum",
    "A value is none of those that an operator's CRD lists",
    choice,
)
.for_kinds(|kind| constrains(kind, has_choices));

pub(super) const PATTERN: BuiltinRule = BuiltinRule::error(
    "value.pattern",
    "A value is not of the form that a rendered object takes, such as the Etcd version `v3.6.11`",
    pattern,
)
.for_kinds(|kind| constrains(kind, has_pattern));

pub(super) const CHART_FAULT: BuiltinRule = BuiltinRule::error(
    "value.chart-fault",
    "A part of the chart is on that renders an invalid object, whatever the spec says",
    chart_fault,
)
.for_kinds(|kind| {
    kind.facts()
        .values
        .0
        .iter()
        .any(|each| each.broken.is_some())
});

fn has_bound(constraint: &Constraint) -> bool {
    let numbers = [
        constraint.minimum,
        constraint.exclusive_minimum,
        constraint.maximum,
    ];
    numbers.iter().any(Option::is_some)
        || constraint.at_most.is_some()
        || constraint.max_length.or(constraint.max_items).is_some()
}

fn has_choices(constraint: &Constraint) -> bool {
    !constraint.choices.is_empty()
}

fn has_pattern(constraint: &Constraint) -> bool {
    constraint.pattern.is_some()
}

fn constrains(definition: &Definition, applies: fn(&Constraint) -> bool) -> bool {
    let objects = &definition.facts().values.0;
    objects
        .iter()
        .flat_map(|each| &each.constraints)
        .any(applies)
}

/// `check` gives what to write instead.
fn check_each<'a>(
    cx: &Context<'a>,
    applies: fn(&Constraint) -> bool,
    check: impl Fn(&'a Constraint, &Text<'_, 'a>, &str) -> Option<String>,
) {
    for object in objects(cx) {
        for constraint in object.constraints.iter().filter(|each| applies(each)) {
            expand_written(cx, object, &constraint.fields, &mut |text| {
                let arrived = match text.is_unquoted().then(|| Unquoted::read(&text.text)) {
                    Some(Unquoted::Text(arrived)) => arrived,
                    Some(Unquoted::Marked) => return,
                    _ => &text.text,
                };
                if let Some(advice) = check(constraint, text, arrived) {
                    let object = &object.object;
                    text.report(format!("the chart's {object} does not take this; {advice}"));
                }
            });
        }
    }
}

fn bound(cx: &Context<'_>) {
    check_each(cx, has_bound, |constraint, text, arrived| {
        if let Some(most) = constraint.max_length
            && arrived.chars().count() > most
        {
            return Some(format!("use at most {most} characters"));
        }
        if let Some(most) = constraint.max_items
            && text.field().items().count() > most
        {
            return Some(format!("list at most {most} items"));
        }
        let amount = quantity(arrived)?;
        let mut limit = None;
        if let Some(other) = &constraint.at_most {
            expand(cx, text.object, other, &mut |other| {
                limit = quantity(&other.text).map(|most| (most, other.field()));
            });
        }
        match (constraint, limit) {
            (
                &Constraint {
                    minimum: Some(least),
                    ..
                },
                _,
            ) if amount < least => Some(format!("use {least} or more")),
            (
                &Constraint {
                    exclusive_minimum: Some(floor),
                    ..
                },
                _,
            ) if amount <= floor => Some(format!("use more than {floor}")),
            (
                &Constraint {
                    maximum: Some(most),
                    ..
                },
                _,
            ) if amount > most => Some(format!("use {most} or less")),
            (_, Some((most, other))) if amount > most && other.exists() => Some(format!(
                "use no more than `{}`, or raise that",
                other.path()
            )),
            _ => None,
        }
    });
}

fn choice(cx: &Context<'_>) {
    check_each(cx, has_choices, |Constraint { choices, .. }, _, arrived| {
        let is_listed = choices.iter().any(|choice| choice == arrived);
        (!is_listed).then(|| format!("use one of {}", choices.join(", ")))
    });
}

fn pattern(cx: &Context<'_>) {
    check_each(cx, has_pattern, |constraint, _, arrived| {
        let pattern = constraint.pattern.as_ref()?;
        (!pattern.matches(arrived)).then(|| format!("write {}", pattern.expected))
    });
}

fn chart_fault(cx: &Context<'_>) {
    for object in objects(cx) {
        if let Some(fault) = &object.broken {
            expand(cx, object, &fault.field, &mut |text| {
                if text.field().is_truthy() {
                    text.report(format!(
                        "with this on, the chart renders a {} that Kubernetes always refuses; {}",
                        object.object, fault.advice
                    ));
                }
            });
        }
    }
}
