//! Seeded specs, made from a schema.

use cozystack::schema::{Schema, Shape};
use fastrand::Rng;
use serde_json::{Map, Value, json};

/// Makes specs in which every value has its schema's type. A required key may be missing.
pub struct SpecGenerator {
    pub rng: Rng,
    /// How often a member or map entry is null, from 0 to 1.
    pub nulls: f64,
    /// How often a block gets an unknown key, or an enum an unknown value.
    pub unknowns: f64,
    /// How often a named member is there at all.
    pub density: f64,
}

impl SpecGenerator {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            nulls: 0.08,
            unknowns: 0.1,
            density: 0.5,
        }
    }

    /// With no null and nothing unknown.
    pub fn plain(seed: u64) -> Self {
        Self {
            nulls: 0.0,
            unknowns: 0.0,
            ..Self::new(seed)
        }
    }

    pub fn spec(&mut self, schema: &Schema) -> Value {
        self.block(schema)
    }

    pub fn value(&mut self, node: &Schema) -> Value {
        if let Some(default) = node.default_value().filter(|_| self.chance(0.25)) {
            return default.clone();
        }
        match (node.shape(), node.entries()) {
            (Shape::Object, Some(entries)) => {
                let keys = ["app", "a.b", "max_connections", "md0"];
                let keys: Vec<_> = keys.into_iter().filter(|_| self.chance(0.4)).collect();
                keys.into_iter()
                    .map(|key| (key, self.member(entries)))
                    .collect()
            }
            (Shape::Object, None) if node.properties().len() > 0 => self.block(node),
            (Shape::Object, None) => {
                self.pick(&[json!({}), json!({"a": {"b": [1, "two"]}, "c": false})])
            }
            (Shape::List, _) => {
                let any = Schema::default();
                (0..self.rng.usize(..3))
                    .map(|_| self.value(node.items().unwrap_or(&any)))
                    .collect()
            }
            (Shape::Scalar, _) => self.scalar(node),
        }
    }

    fn block(&mut self, node: &Schema) -> Value {
        let mut members = Map::new();
        for (name, property) in node.properties() {
            if self.chance(self.density) {
                members.insert(name.to_owned(), self.member(property));
            }
        }
        if self.chance(self.unknowns) {
            let value = self.pick(&[
                json!(null),
                json!(""),
                json!({}),
                json!([0.5]),
                json!({"x": null}),
            ]);
            members.insert("notInAnySchema".to_owned(), value);
        }
        members.into()
    }

    fn member(&mut self, node: &Schema) -> Value {
        if self.chance(self.nulls) {
            Value::Null
        } else {
            self.value(node)
        }
    }

    fn scalar(&mut self, node: &Schema) -> Value {
        if let Some(Value::Array(values)) = node.keyword("enum")
            && !values.is_empty()
        {
            return if self.chance(self.unknowns) {
                json!("from-the-future")
            } else {
                self.pick(values)
            };
        }
        match node.keyword("type").and_then(Value::as_str) {
            Some("boolean") => self.rng.bool().into(),
            Some("integer" | "number") => self.rng.i64(0..5).into(),
            Some("string") => self.pick(&[json!(""), json!("0"), json!("on"), json!("text")]),
            _ => self.pick(&[json!(0), json!(2), json!("2"), json!("2000m"), json!("4Gi")]),
        }
    }

    fn chance(&mut self, share: f64) -> bool {
        self.rng.f64() < share
    }

    fn pick(&mut self, values: &[Value]) -> Value {
        values[self.rng.usize(..values.len())].clone()
    }
}
