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
.for_kinds(|kind| objects(kind).any(|each| each.broken.is_some()));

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
    objects(definition)
        .flat_map(|each| &each.constraints)
        .any(applies)
}

/// `check` gives what to write instead.
fn check_each<'a>(
    cx: &Context<'a>,
    applies: fn(&Constraint) -> bool,
    check: impl Fn(&'a Constraint, &Text<'_, 'a>, &str) -> Option<String>,
) {
    for object in objects(cx.definition()) {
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
        check_size(constraint, text, arrived).or_else(|| {
            let amount = quantity(arrived)?;
            check_amount(constraint, amount).or_else(|| check_order(cx, constraint, text, amount))
        })
    });
}

fn check_size(constraint: &Constraint, text: &Text<'_, '_>, arrived: &str) -> Option<String> {
    match (constraint.max_length, constraint.max_items) {
        (Some(most), _) if arrived.chars().count() > most => {
            Some(format!("use at most {most} characters"))
        }
        (_, Some(most)) if text.field().items().count() > most => {
            Some(format!("list at most {most} items"))
        }
        _ => None,
    }
}

fn check_amount(constraint: &Constraint, amount: f64) -> Option<String> {
    let floor = constraint.exclusive_minimum;
    match (constraint.minimum, floor, constraint.maximum) {
        (Some(least), ..) if amount < least => Some(format!("use {least} or more")),
        (_, Some(floor), _) if amount <= floor => Some(format!("use more than {floor}")),
        (.., Some(most)) if amount > most => Some(format!("use {most} or less")),
        _ => None,
    }
}

fn check_order<'a>(
    cx: &Context<'a>,
    constraint: &'a Constraint,
    text: &Text<'_, 'a>,
    amount: f64,
) -> Option<String> {
    let mut advice = None;
    expand(
        cx,
        text.object,
        constraint.at_most.as_ref()?,
        &mut |other| {
            if other.is_known() && quantity(&other.text).is_some_and(|most| amount > most) {
                let limit = other.field().path();
                advice = Some(format!("use no more than `{limit}`, or raise that"));
            }
        },
    );
    advice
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
    for object in objects(cx.definition()) {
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
