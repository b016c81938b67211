//! Label and field selectors.

use kube::core::Expression;
use serde_json::Value;

use super::{refusal::Refusal, syntax};
use crate::state::object::text;

pub(crate) fn label_selector(selector: &str) -> Result<Vec<Expression>, Refusal> {
    let unreadable = || {
        Refusal::new(
            400,
            format!("unable to parse the label selector {selector:?}"),
        )
    };
    terms(selector)
        .map(|term| label_term(term).ok_or_else(unreadable))
        .collect()
}

/// Splits at the commas outside parentheses.
fn terms(selector: &str) -> impl Iterator<Item = &str> {
    let mut inside = false;
    let separates = move |character| {
        inside = character == '(' || inside && character != ')';
        character == ',' && !inside
    };
    let blank = selector.trim().is_empty();
    selector
        .split(separates)
        .map(str::trim)
        .filter(move |_| !blank)
}

fn label_term(term: &str) -> Option<Expression> {
    let key = |key: &str| Some(key.trim().to_owned()).filter(|k| syntax::key_problem(k).is_none());
    let value = |value: &str| Some(value.trim().to_owned()).filter(|v| syntax::is_label_value(v));
    if let Some((head, list)) = term.split_once('(') {
        let values = list
            .strip_suffix(')')?
            .split(',')
            .map(value)
            .collect::<Option<_>>()?;
        return match head.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "in"] => Some(Expression::In(key(name)?, values)),
            [name, "notin"] => Some(Expression::NotIn(key(name)?, values)),
            _ => None,
        };
    }
    Some(match (comparison(term), term.strip_prefix('!')) {
        (Some((name, true, given)), _) => Expression::Equal(key(name)?, value(given)?),
        (Some((name, false, given)), _) => Expression::NotEqual(key(name)?, value(given)?),
        (None, Some(name)) => Expression::DoesNotExist(key(name)?),
        (None, None) => Expression::Exists(key(term)?),
    })
}

/// The left side, whether it must be equal, and the right side.
fn comparison(term: &str) -> Option<(&str, bool, &str)> {
    [("!=", false), ("==", true), ("=", true)]
        .into_iter()
        .find_map(|(operator, equal)| {
            let (left, right) = term.split_once(operator)?;
            Some((left, equal, right))
        })
}

pub(crate) fn holds<'a>(expression: &Expression, label: impl Fn(&str) -> Option<&'a str>) -> bool {
    match expression {
        Expression::In(key, values) => label(key).is_some_and(|value| values.contains(value)),
        Expression::NotIn(key, values) => label(key).is_none_or(|value| !values.contains(value)),
        Expression::Equal(key, value) => label(key) == Some(value),
        Expression::NotEqual(key, value) => label(key) != Some(value),
        Expression::Exists(key) => label(key).is_some(),
        Expression::DoesNotExist(key) => label(key).is_none(),
    }
}

pub(crate) struct FieldTerm {
    pub(crate) field: String,
    pub(crate) equal: bool,
    pub(crate) value: String,
}

impl FieldTerm {
    pub(crate) fn holds(&self, object: &Value) -> bool {
        let found = self.field.split('.').fold(object, |at, key| &at[key]);
        (text(found) == self.value) == self.equal
    }
}

pub(crate) fn field_selector(selector: &str) -> Result<Vec<FieldTerm>, Refusal> {
    let term = |term| {
        let (field, equal, value) = comparison(term)
            .ok_or_else(|| Refusal::new(400, format!("invalid field selector {selector:?}")))?;
        Ok(FieldTerm {
            field: field.to_owned(),
            equal,
            value: value.to_owned(),
        })
    };
    terms(selector).map(term).collect()
}
