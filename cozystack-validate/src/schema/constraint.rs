use std::collections::HashSet;

use cozystack_schema::{Schema, same_value};
use serde_json::Value;

use super::pattern::Pattern;
use crate::spelling::nearest;

/// The pattern that controller-gen writes for a Kubernetes quantity.
const QUANTITY: &str = r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$";
const MAX_LISTED_VALUES: usize = 12;

/// A keyword that checks one value and holds no further schema.
pub(super) enum Constraint {
    OneOfValues(&'static str, Vec<Value>),
    Quantity,
    Pattern(Pattern),
    Bound(&'static Bound, f64),
    MultipleOf(f64),
    UniqueItems,
}

pub(super) struct Bound {
    rule: &'static str,
    measure: fn(&Value) -> Option<f64>,
    holds: fn(&f64, &f64) -> bool,
    words: [&'static str; 2],
}

const fn bound(
    rule: &'static str,
    measure: fn(&Value) -> Option<f64>,
    holds: fn(&f64, &f64) -> bool,
    words: [&'static str; 2],
) -> Bound {
    Bound {
        rule,
        measure,
        holds,
        words,
    }
}

static BOUNDS: [Bound; 10] = [
    bound("schema.minimum", Value::as_f64, f64::ge, ["at least", ""]),
    bound("schema.maximum", Value::as_f64, f64::le, ["at most", ""]),
    bound(
        "schema.exclusiveMinimum",
        Value::as_f64,
        f64::gt,
        ["more than", ""],
    ),
    bound(
        "schema.exclusiveMaximum",
        Value::as_f64,
        f64::lt,
        ["less than", ""],
    ),
    bound(
        "schema.minLength",
        characters,
        f64::ge,
        ["at least", " characters"],
    ),
    bound(
        "schema.maxLength",
        characters,
        f64::le,
        ["at most", " characters"],
    ),
    bound("schema.minItems", items, f64::ge, ["at least", " items"]),
    bound("schema.maxItems", items, f64::le, ["at most", " items"]),
    bound(
        "schema.minProperties",
        members,
        f64::ge,
        ["at least", " keys"],
    ),
    bound(
        "schema.maxProperties",
        members,
        f64::le,
        ["at most", " keys"],
    ),
];

fn characters(value: &Value) -> Option<f64> {
    Some(value.as_str()?.chars().count() as f64)
}

fn items(value: &Value) -> Option<f64> {
    Some(value.as_array()?.len() as f64)
}

fn members(value: &Value) -> Option<f64> {
    Some(value.as_object()?.len() as f64)
}

impl Constraint {
    pub(super) fn all_of(schema: &Schema) -> Vec<Self> {
        schema
            .keywords()
            .filter_map(|(name, value)| Self::new(schema, name, value))
            .collect()
    }

    fn new(schema: &Schema, name: &str, value: &Value) -> Option<Self> {
        // OpenAPI 3.0 makes a bound exclusive with a flag beside it.
        let flagged = |flag| schema.keyword(flag) == Some(&Value::Bool(true));
        let name = match name {
            "enum" => return Some(Self::OneOfValues("schema.enum", value.as_array()?.clone())),
            "const" => return Some(Self::OneOfValues("schema.const", vec![value.clone()])),
            "pattern" if value == QUANTITY => return Some(Self::Quantity),
            "pattern" => return Some(Self::Pattern(Pattern::new(value.as_str()?))),
            "multipleOf" => {
                return value
                    .as_f64()
                    .filter(|step| *step > 0.0)
                    .map(Self::MultipleOf);
            }
            "uniqueItems" => return (value == true).then_some(Self::UniqueItems),
            "minimum" if flagged("exclusiveMinimum") => "exclusiveMinimum",
            "maximum" if flagged("exclusiveMaximum") => "exclusiveMaximum",
            name => name,
        };
        let limit = value.as_f64()?;
        let bound = BOUNDS
            .iter()
            .find(|bound| bound.rule.strip_prefix("schema.") == Some(name))?;
        Some(Self::Bound(bound, limit))
    }

    pub(super) fn is_quantity(&self) -> bool {
        matches!(self, Self::Quantity)
    }

    pub(super) fn looks_at_whole_objects(&self) -> bool {
        match self {
            Self::OneOfValues(_, values) => values.iter().any(Value::is_object),
            Self::Bound(bound, _) => bound.rule.ends_with("Properties"),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn holds(&self, value: &Value) -> bool {
        match self {
            Self::OneOfValues(_, values) => match value {
                Value::String(text) => values.iter().any(|each| each.as_str() == Some(text)),
                other => values.iter().any(|each| same_value(each, other)),
            },
            Self::Quantity => value.as_str().is_none_or(matches_quantity),
            Self::Pattern(pattern) => value.as_str().is_none_or(|text| pattern.admits(text)),
            Self::Bound(bound, limit) => {
                (bound.measure)(value).is_none_or(|amount| (bound.holds)(&amount, limit))
            }
            Self::MultipleOf(step) => value.as_f64().is_none_or(|number| {
                let steps = number / step;
                (steps - steps.round()).abs() <= steps.abs() * 4.0 * f64::EPSILON
            }),
            Self::UniqueItems => value.as_array().is_none_or(|items| {
                let mut seen = HashSet::new();
                items.iter().all(|item| seen.insert(canonical(item)))
            }),
        }
    }

    /// The rule that a value breaks, and what to write instead. It never quotes the value.
    pub(super) fn advice(&self, value: &Value) -> (&'static str, String) {
        match self {
            Self::OneOfValues(rule, values) => (rule, list_values(values, value)),
            Self::Quantity => (
                "schema.pattern",
                "write a quantity, such as 500m, 2, 512Mi or 10Gi".to_owned(),
            ),
            Self::Pattern(pattern) => (
                "schema.pattern",
                format!("write a string that matches {}", pattern.source),
            ),
            Self::Bound(
                Bound {
                    rule,
                    words: [relation, unit],
                    ..
                },
                limit,
            ) => (rule, format!("use {relation} {limit}{unit}")),
            Self::MultipleOf(step) => ("schema.multipleOf", format!("use a multiple of {step}")),
            Self::UniqueItems => ("schema.uniqueItems", "remove the repeated item".to_owned()),
        }
    }
}

fn list_values(allowed: &[Value], given: &Value) -> String {
    let mut shown: Vec<_> = allowed
        .iter()
        .take(MAX_LISTED_VALUES)
        .map(Value::to_string)
        .collect();
    if allowed.len() > shown.len() {
        shown.push(format!("and {} more", allowed.len() - shown.len()));
    }
    let near = given
        .as_str()
        .and_then(|text| nearest(text, allowed.iter().filter_map(Value::as_str)));
    let hint = near
        .map(|near| format!("; the nearest is {near:?}"))
        .unwrap_or_default();
    format!("use one of {}{hint}", shown.join(", "))
}

/// The value with every number a float, so that `2` and `2.0` hash alike.
fn canonical(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(k, v)| (k.as_str(), canonical(v)))
            .collect(),
        other => other.clone(),
    }
}

/// [`QUANTITY`] by hand: nearly every spec needs it, and compiling it costs more than many checks.
fn matches_quantity(text: &str) -> bool {
    match after_number(text.as_bytes()) {
        Some([] | [b'K' | b'M' | b'G' | b'T' | b'P' | b'E', b'i']) => true,
        Some([unit]) => b"numkMGTPE".contains(unit),
        Some([b'e' | b'E', exponent @ ..]) => after_number(exponent).is_some_and(<[u8]>::is_empty),
        _ => false,
    }
}

fn after_number(text: &[u8]) -> Option<&[u8]> {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let text = text
        .strip_prefix(b"+")
        .or_else(|| text.strip_prefix(b"-"))
        .unwrap_or(text);
    let whole = digits(text);
    match &text[whole..] {
        [b'.', rest @ ..] => (whole + digits(rest) > 0).then(|| &rest[digits(rest)..]),
        rest => (whole > 0).then_some(rest),
    }
}
