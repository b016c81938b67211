//! A value that changes type or turns null when the chart writes it.

use cozystack_schema::__private::facts::values::{Piece, Placeholder, Template};
use serde_json::Value;

use super::text::{Text, expand, for_each_written, objects, states};
use crate::{
    engine::{BuiltinRule, Context},
    yaml::Scalar,
};

pub(super) const NULL: BuiltinRule = BuiltinRule::error(
    "value.null",
    "A value is empty or missing, and the chart writes it where Kubernetes needs one",
    null,
)
.for_kinds(|kind| states(kind, |object| &object.required));

pub(super) const TYPE: BuiltinRule = BuiltinRule::error(
    "value.type",
    "A value reaches Kubernetes as another type than it takes, such as the unquoted password `123456`",
    wrong_type,
)
.for_kinds(|kind| {
    states(kind, |object| &object.unquoted)
        || states(kind, |object| &object.unquoted_amounts)
        || states(kind, |object| &object.string_maps)
});

/// Kubernetes's own kinds read a null as an empty string. A custom resource's spec refuses it.
const READ_NULL_AS_EMPTY: [&str; 9] = [
    "ConfigMap",
    "CronJob",
    "Deployment",
    "Ingress",
    "Job",
    "PersistentVolumeClaim",
    "Secret",
    "Service",
    "StatefulSet",
];

/// What Flux's post-renderer makes of unquoted text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unquoted<'a> {
    /// The text, less a comment and outer spaces.
    Text(&'a str),
    Null,
    Number(f64),
    Boolean,
    Collection,
    /// It has quotes, a tag or an anchor of its own, which `trap.yaml-altered` reports.
    Marked,
}

impl<'a> Unquoted<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let text = text.split(" #").next().unwrap_or_default().trim();
        match (text.bytes().next(), Scalar::of_plain(text)) {
            (Some(b'"' | b'\'' | b'!' | b'&' | b'|' | b'>'), _) => Self::Marked,
            (Some(b'#'), _) | (_, Scalar::Null) => Self::Null,
            (Some(b'[' | b'{'), _) => Self::Collection,
            _ if text.contains(": ") || text.ends_with(':') => Self::Collection,
            _ if text.starts_with("- ") => Self::Collection,
            // `yes`, `no`, `on` and `off` are booleans to Helm, and stay strings here.
            (Some(b't' | b'T' | b'f' | b'F'), Scalar::Bool(_)) => Self::Boolean,
            (_, Scalar::Integer(number)) => Self::Number(number as f64),
            (_, Scalar::Float(number)) => Self::Number(number),
            (_, Scalar::Bool(_) | Scalar::Text) => Self::Text(text),
        }
    }
}

fn null(cx: &Context<'_>) {
    for object in objects(cx.definition()) {
        for template in object
            .required
            .iter()
            .filter(|each| !is_plainly_given(cx, each))
        {
            expand(cx, object, template, &mut |text| {
                let is_given = match text.field().value() {
                    Some(Value::Array(items)) => !items.is_empty(),
                    Some(Value::Object(_)) => true,
                    _ => !text.text.trim().is_empty(),
                };
                if !is_given {
                    text.report(null_advice(cx, text));
                }
            });
        }
    }
}

/// Most required fields are in no map or list and have a value, so no text need be made of them.
fn is_plainly_given<'a>(cx: &Context<'a>, template: &'a Template) -> bool {
    let mut is_given = false;
    if let [
        Piece::Field(Placeholder {
            entries,
            field,
            filter: None,
            ..
        }),
    ] = template.pieces()
        && entries.is_empty()
    {
        cx.for_each(field, |field| is_given = field.is_truthy());
    }
    is_given
}

fn null_advice(cx: &Context<'_>, text: &Text<'_, '_>) -> String {
    let (field, schema) = (text.field(), cx.definition().schema());
    let is_filtered =
        |piece: &Piece| matches!(piece, Piece::Field(field) if field.filter.is_some());
    let advice = match text.template.top_level_key() {
        Some(key) if schema.property(key).is_none() => "set it, although the schema lacks it",
        _ if field.is_removed() => "null removes its default, so leave it out or set it",
        _ if field.is_truthy() && text.template.pieces().iter().any(is_filtered) => {
            "write all of its parts, as in s3://bucket/prefix"
        }
        _ if field.value().is_some_and(Value::is_array) => "list at least one item",
        _ => "set it",
    };
    format!(
        "the chart writes this into its {} even when it is empty, and Kubernetes refuses that; {advice}",
        text.object.object
    )
}

fn wrong_type(cx: &Context<'_>) {
    for_each_written(cx, |object| &object.unquoted, check_unquoted);
    for_each_written(cx, |object| &object.unquoted_amounts, check_amount);
    for_each_written(cx, |object| &object.string_maps, check_string_map);
}

fn check_unquoted(text: &Text<'_, '_>) {
    let object = text.object.object.as_str();
    let is_label = || text.object.labels.contains(text.template);
    let takes_null = || text.text.is_empty() || READ_NULL_AS_EMPTY.contains(&object) || is_label();
    let (read_as, advice) = match Unquoted::read(&text.text) {
        Unquoted::Number(_) => ("a number", "add a letter, or a unit to a size or a time"),
        Unquoted::Boolean => ("a boolean", "use another word"),
        Unquoted::Collection => ("a list or a map", "begin with a letter, and use no `: `"),
        Unquoted::Null if !takes_null() => ("null", "use another word"),
        _ => return,
    };
    text.report(format!(
        "the chart does not quote this, so its {object} gets {read_as} in place of a string; {advice}"
    ));
}

fn check_amount(text: &Text<'_, '_>) {
    if matches!(Unquoted::read(&text.text), Unquoted::Number(amount) if amount.fract() != 0.0) {
        text.report(format!(
            "the chart does not quote this, and its {} takes no bare fraction; add a unit, such as Gi",
            text.object.object
        ));
    }
}

fn check_string_map(map: &Text<'_, '_>) {
    map.field().for_each("*", |entry| {
        if !entry.value().is_none_or(Value::is_string) {
            let object = &map.object.object;
            let advice = format!("the {object} takes only strings here; put the value in quotes");
            map.report_at(entry, advice);
        }
    });
}
