//! Which sort of Rust type a schema node gets.

use cozystack_schema::{FieldType, Schema, Shape as JsonShape};
use serde_json::Value;

pub(super) enum Shape<'a> {
    Struct,
    Enum(Vec<&'a str>),
    List(&'a Schema),
    Map(&'a Schema),
    Plain(&'static str),
}

impl<'a> Shape<'a> {
    /// A string becomes an enum if the overlay lists values that its schema does not.
    pub(super) fn with_values(self, values: &'a [String]) -> Self {
        match self {
            Self::Plain("String") if !values.is_empty() => {
                Self::Enum(values.iter().map(String::as_str).collect())
            }
            other => other,
        }
    }
}

pub(super) fn of(node: &Schema) -> Shape<'_> {
    match (node.shape(), node.entries(), node.items()) {
        (JsonShape::Object, ..) if node.properties().len() > 0 => Shape::Struct,
        (JsonShape::Object, Some(entries), _) => Shape::Map(entries),
        (JsonShape::Object, ..) => Shape::Plain("Object"),
        (JsonShape::List, _, Some(items)) => Shape::List(items),
        (JsonShape::List, ..) => Shape::Plain("Vec<Value>"),
        (JsonShape::Scalar, ..) => scalar(node),
    }
}

fn scalar(node: &Schema) -> Shape<'_> {
    let values = node
        .keyword("enum")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let values: Vec<_> = values.filter_map(Value::as_str).collect();
    match FieldType::of(node) {
        FieldType::String if !values.is_empty() => Shape::Enum(values),
        FieldType::String => Shape::Plain("String"),
        FieldType::Integer => Shape::Plain("i64"),
        FieldType::Number => Shape::Plain("f64"),
        FieldType::Boolean => Shape::Plain("bool"),
        FieldType::Quantity => Shape::Plain("Quantity"),
        FieldType::IntOrString => Shape::Plain("IntOrString"),
        _ => Shape::Plain("Value"),
    }
}

/// Equal for two nodes if one Rust type can hold the values of both.
pub(super) fn signature(node: &Schema) -> String {
    match of(node) {
        Shape::Struct => "a block".to_owned(),
        Shape::Enum(_) => "String".to_owned(),
        Shape::List(items) => format!("a list of {}", signature(items)),
        Shape::Map(entries) => format!("a map of {}", signature(entries)),
        Shape::Plain(name) => name.to_owned(),
    }
}

/// Whether the values inside have fields of their own, which can then be sensitive one by one.
pub(super) fn has_struct(node: &Schema) -> bool {
    match of(node) {
        Shape::Struct => true,
        Shape::List(inner) | Shape::Map(inner) => has_struct(inner),
        Shape::Enum(_) | Shape::Plain(_) => false,
    }
}
