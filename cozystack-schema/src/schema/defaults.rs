//! The server's way of filling in defaults, on every read.

use serde_json::{Map, Number, Value};

use super::{Schema, Shape};

pub(crate) fn served(schema: Option<&Schema>, stored: &Value) -> Value {
    let default = || schema.and_then(Schema::served_default);
    match (schema.map_or(Shape::Scalar, Schema::shape), stored) {
        (Shape::Object, Value::Object(members)) => served_members(schema, members),
        (Shape::Object, _) => match default() {
            Some(default @ Value::Object(_)) => default.clone(),
            _ => served_members(schema, &Map::new()),
        },
        (Shape::List, Value::Array(items)) => items
            .iter()
            .map(|item| served(schema.and_then(Schema::items), item))
            .collect(),
        (Shape::List, _) => default()
            .and_then(Value::as_array)
            .cloned()
            .unwrap_or_default()
            .into(),
        (Shape::Scalar, Value::Null) => default().cloned().unwrap_or_default(),
        (Shape::Scalar, Value::Number(number)) => through_float(number),
        (Shape::Scalar, Value::Object(members)) => served_members(None, members),
        (Shape::Scalar, Value::Array(items)) => {
            items.iter().map(|item| served(None, item)).collect()
        }
        (Shape::Scalar, other) => other.clone(),
    }
}

pub(crate) fn served_members(schema: Option<&Schema>, stored: &Map<String, Value>) -> Value {
    let serve_member = |(key, value): (&String, &Value)| {
        (
            key.clone(),
            served(schema.and_then(|node| node.member(key)), value),
        )
    };
    let mut members: Map<_, _> = stored.iter().map(serve_member).collect();
    for (name, property) in schema.into_iter().flat_map(Schema::properties) {
        if let Some(default) = property.served_default()
            && !members.contains_key(name)
        {
            members.insert(name.to_owned(), default.clone());
        }
    }
    members.into()
}

fn through_float(number: &Number) -> Value {
    match number.as_f64() {
        Some(float) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => {
            (float as i64).into()
        }
        Some(float) => float.into(),
        None => number.clone().into(),
    }
}

/// How many more values a schema's served defaults may hold. A list's default gets its items'
/// defaults once for each item, so a few nested ones can grow past any memory.
pub(crate) struct Allowance(usize);

impl Allowance {
    pub(crate) const VALUES: usize = 100_000;
    /// Text counts as one more value for each of this many bytes.
    const BYTES_PER_VALUE: usize = 64;

    pub(crate) fn new() -> Self {
        Self(Self::VALUES + 1)
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.0 == 0
    }

    /// Takes what [`served`] would make of a value, without making it.
    pub(crate) fn covers(&mut self, schema: Option<&Schema>, stored: &Value) -> bool {
        let is_replaced = match schema.map_or(Shape::Scalar, Schema::shape) {
            Shape::Object => !stored.is_object(),
            Shape::List => !stored.is_array(),
            Shape::Scalar => stored.is_null(),
        };
        let own_default = schema
            .and_then(Schema::served_default)
            .filter(|_| is_replaced);
        let mut unset = (schema.into_iter().flat_map(Schema::properties))
            .filter(|(name, _)| stored.get(name).is_none())
            .filter_map(|(name, property)| Some((name, property.served_default()?)));
        let mut members = stored.as_object().into_iter().flatten();
        let mut items = stored.as_array().into_iter().flatten();
        self.take(1, stored.as_str().unwrap_or_default())
            && own_default.is_none_or(|default| self.covers(None, default))
            && unset.all(|(name, default)| self.take(0, name) && self.covers(None, default))
            && members.all(|(key, value)| {
                self.take(0, key) && self.covers(schema.and_then(|node| node.member(key)), value)
            })
            && items.all(|item| self.covers(schema.and_then(Schema::items), item))
    }

    fn take(&mut self, values: usize, text: &str) -> bool {
        self.0 = self
            .0
            .saturating_sub(values + text.len() / Self::BYTES_PER_VALUE);
        !self.is_used_up()
    }
}
