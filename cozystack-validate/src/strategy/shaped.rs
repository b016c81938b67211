//! Values of a schema's shape.

use cozystack_schema::{Schema, Shape};
use proptest::{
    collection::vec,
    sample::select,
    strategy::{BoxedStrategy, Just, Strategy, Union},
    string::string_regex,
};
use serde_json::{Value, json};

const MAP_KEYS: [&str; 4] = ["app", "a.b", "max_connections", "md0"];
const UNKNOWN_KEY: &str = "notInAnySchema";

/// Texts that YAML or Helm could take for something else.
const AWKWARD_TEXTS: &[&str] = &["", "0", "on", "text"];
/// Texts of the forms that charts ask for.
const PLAUSIBLE_TEXTS: &[&str] = &[
    "example",
    "other",
    "example.org",
    "https://example.org",
    "10.0.0.0/24",
    "10.0.0.1",
    "0 2 * * *",
    "30m",
    "512Mi",
    "",
];

/// How often the fields of a generated spec are in each state. Shares are from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mix {
    written: f64,
    nulls: f64,
    unknowns: f64,
    is_plausible: bool,
}

/// Half of the fields are written, and a tenth of those are null. Nothing is unknown to the schema.
impl Default for Mix {
    fn default() -> Self {
        Self {
            written: 0.5,
            nulls: 0.1,
            unknowns: 0.0,
            is_plausible: false,
        }
    }
}

impl Mix {
    pub(super) const PLAUSIBLE: Self = Self {
        written: 0.5,
        nulls: 0.04,
        unknowns: 0.0,
        is_plausible: true,
    };

    /// The share of fields that are written.
    pub fn written(self, written: f64) -> Self {
        Self { written, ..self }
    }

    /// The share of written fields and map entries that are null.
    pub fn nulls(self, nulls: f64) -> Self {
        Self { nulls, ..self }
    }

    /// The share of blocks with a key, and of enums with a value, that the schema does not know, as
    /// a later release would store them.
    pub fn unknowns(self, unknowns: f64) -> Self {
        Self { unknowns, ..self }
    }

    pub(super) fn block(self, node: &Schema) -> BoxedStrategy<Value> {
        let unknown = one_of(json!([null, "", {}, [0.5], {"x": null}]));
        let named = node.properties().map(|(name, child)| {
            let is_needed = self.is_plausible && node.required().iter().any(|key| key == name);
            let is_needed = is_needed && child.default_value().is_none();
            let share = if is_needed { 1.0 } else { self.written };
            (name, share, self.member(child))
        });
        object(named.chain([(UNKNOWN_KEY, self.unknowns, unknown)]))
    }

    pub(super) fn value(self, node: &Schema) -> BoxedStrategy<Value> {
        let made = match (node.shape(), node.entries()) {
            (Shape::Object, Some(entries)) => {
                let entry = self.member(entries);
                object(MAP_KEYS.map(|key| (key, 0.4, entry.clone())))
            }
            (Shape::Object, None) if node.properties().len() > 0 => self.block(node),
            (Shape::Object, None) => one_of(json!([{}, {"a": {"b": [1, "two"]}, "c": false}])),
            (Shape::List, _) => {
                let item = self.value(node.items().unwrap_or(&Schema::default()));
                vec(item, 0..3).prop_map(Value::from).boxed()
            }
            (Shape::Scalar, _) => self.scalar(node),
        };
        match node.default_value() {
            Some(default) => sometimes(0.75, Just(default.clone()).boxed(), made),
            None => made,
        }
    }

    fn member(self, node: &Schema) -> BoxedStrategy<Value> {
        sometimes(
            1.0 - self.nulls,
            Just(Value::Null).boxed(),
            self.value(node),
        )
    }

    fn scalar(self, node: &Schema) -> BoxedStrategy<Value> {
        if let Some(values @ Value::Array(listed)) = node.keyword("enum")
            && !listed.is_empty()
        {
            let unknown = Just(json!("from-the-future")).boxed();
            return sometimes(self.unknowns, one_of(values.clone()), unknown);
        }
        match node.keyword("type").and_then(Value::as_str) {
            Some("boolean") => one_of(json!([false, true])),
            Some("integer" | "number") => {
                let minimum = node.keyword("minimum").and_then(Value::as_i64);
                let least = minimum.filter(|_| self.is_plausible).unwrap_or(0);
                let number = move |above| least.saturating_add(above).into();
                (0..5_i64).prop_map(number).boxed()
            }
            Some("string") if self.is_plausible => plausible_text(node),
            Some("string") => one_of(json!(AWKWARD_TEXTS)),
            _ => one_of(json!([0, 2, "2", "2000m", "4Gi"])),
        }
    }
}

fn plausible_text(node: &Schema) -> BoxedStrategy<Value> {
    let usual = one_of(json!(PLAUSIBLE_TEXTS));
    // proptest generates from no anchors.
    let pattern = node.keyword("pattern").and_then(Value::as_str);
    let bare = pattern.map(|text| text.trim_start_matches('^').trim_end_matches('$'));
    match bare.map(string_regex) {
        Some(Ok(matching)) => sometimes(0.5, usual, matching.prop_map(Value::from).boxed()),
        _ => usual,
    }
}

/// An object in which each key is present with its own likelihood.
fn object<'a>(
    members: impl IntoIterator<Item = (&'a str, f64, BoxedStrategy<Value>)>,
) -> BoxedStrategy<Value> {
    let optional = |(key, share, value): (&str, f64, BoxedStrategy<Value>)| {
        let key = key.to_owned();
        let present = value.prop_map(move |value| Some((key.clone(), value)));
        sometimes(share, Just(None).boxed(), present.boxed())
    };
    let members: Vec<_> = members.into_iter().map(optional).collect();
    members
        .prop_map(|members| members.into_iter().flatten().collect())
        .boxed()
}

fn one_of(values: Value) -> BoxedStrategy<Value> {
    select(values.as_array().cloned().unwrap_or_default()).boxed()
}

/// `other` with this likelihood, and else `simple`, to which it shrinks.
fn sometimes<T: std::fmt::Debug + 'static>(
    share: f64,
    simple: BoxedStrategy<T>,
    other: BoxedStrategy<T>,
) -> BoxedStrategy<T> {
    match (share * 1000.0) as u32 {
        0 => simple,
        1000.. => other,
        weight => Union::new_weighted(vec![(1000 - weight, simple), (weight, other)]).boxed(),
    }
}
