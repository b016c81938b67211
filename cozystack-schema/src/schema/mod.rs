pub(crate) mod defaults;

use serde_json::{Map, Value};

use self::defaults::{Allowance, served};
use crate::{Path, Segment};

/// Up to this many members, a scan beats a binary search, since most names already differ in length.
const FEW_PROPERTIES: usize = 64;

/// How the server's defaulting treats a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A block of named members, a map, or a free-form object.
    Object,
    /// A list.
    List,
    /// Anything else.
    #[default]
    Scalar,
}

/// One node of a kind's JSON schema.
///
/// The keywords that give it structure have methods. All others are reached through
/// [`keyword`](Self::keyword).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    shape: Shape,
    default: Option<Value>,
    served_default: Option<Value>,
    /// Sorted by name.
    properties: Vec<(String, Schema)>,
    entries: Option<Box<Schema>>,
    items: Option<Box<Schema>>,
    required: Vec<String>,
    keywords: Map<String, Value>,
}

impl Schema {
    /// Reads a schema. A structural keyword of the wrong shape stays among the other keywords.
    #[doc(hidden)]
    pub fn new(json: Value) -> Self {
        Self::read(json, &mut Allowance::new())
    }

    /// Once the allowance is used up, defaults are no longer filled into each other.
    pub(crate) fn read(json: Value, allowance: &mut Allowance) -> Self {
        let mut keywords = match json {
            Value::Object(keywords) => keywords,
            // The schema that nothing fits.
            Value::Bool(false) => Map::from_iter([("not".to_owned(), Map::new().into())]),
            _ => return Self::default(),
        };
        let mut take_object = |name| match keywords.get(name) {
            Some(Value::Object(_)) => keywords.remove(name),
            _ => None,
        };
        let mut properties: Vec<_> = match take_object("properties") {
            Some(Value::Object(nodes)) => nodes
                .into_iter()
                .map(|(k, v)| (k, Self::read(v, allowance)))
                .collect(),
            _ => Vec::new(),
        };
        properties.sort_by(|a, b| a.0.cmp(&b.0));
        let mut child = |name| Some(Box::new(Self::read(take_object(name)?, allowance)));
        let (entries, items) = (child("additionalProperties"), child("items"));
        let required = keywords
            .get("required")
            .and_then(Value::as_array)
            .into_iter()
            .flatten();
        let required = required
            .filter_map(Value::as_str)
            .map(str::to_owned)
            .collect();
        let shape = match keywords.get("type").and_then(Value::as_str) {
            Some("object") => Shape::Object,
            Some("array") => Shape::List,
            None if !properties.is_empty() || entries.is_some() => Shape::Object,
            None if items.is_some() => Shape::List,
            _ => Shape::Scalar,
        };
        let default = keywords
            .remove("default")
            .filter(|default| !default.is_null());
        let served_default = None;
        let mut node = Self {
            shape,
            default,
            served_default,
            properties,
            entries,
            items,
            required,
            keywords,
        };
        node.served_default = node
            .default
            .as_ref()
            .filter(|value| allowance.covers(Some(&node), value))
            .map(|value| served(Some(&node), value));
        node
    }

    /// The node as JSON again.
    pub fn to_json(&self) -> Value {
        let mut json = self.keywords.clone();
        let properties: Map<_, _> = self
            .properties()
            .map(|(name, node)| (name.to_owned(), node.to_json()))
            .collect();
        let structure = [
            ("default", self.default.clone()),
            (
                "properties",
                (!properties.is_empty()).then(|| properties.into()),
            ),
            ("additionalProperties", self.entries().map(Self::to_json)),
            ("items", self.items().map(Self::to_json)),
        ];
        json.extend(
            structure
                .into_iter()
                .filter_map(|(key, value)| Some((key.to_owned(), value?))),
        );
        json.into()
    }

    /// Object, list or scalar.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The node's own `default`.
    pub fn default_value(&self) -> Option<&Value> {
        self.default.as_ref()
    }

    /// What a read shows when nothing is stored: the default, with the defaults inside it.
    pub(crate) fn served_default(&self) -> Option<&Value> {
        self.served_default.as_ref()
    }

    /// The named members, sorted by name.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = (&str, &Schema)> {
        self.properties
            .iter()
            .map(|(name, node)| (name.as_str(), node))
    }

    /// One named member.
    pub fn property(&self, name: &str) -> Option<&Schema> {
        let all = &self.properties;
        let position = if all.len() <= FEW_PROPERTIES {
            all.iter().position(|(known, _)| known == name)
        } else {
            all.binary_search_by(|(known, _)| known.as_str().cmp(name))
                .ok()
        };
        Some(&all[position?].1)
    }

    /// The schema of a map's entries.
    pub fn entries(&self) -> Option<&Schema> {
        self.entries.as_deref()
    }

    /// The schema of a list's items.
    pub fn items(&self) -> Option<&Schema> {
        self.items.as_deref()
    }

    /// The schema of whatever stands under a key: the named member, or else a map's entry.
    pub fn member(&self, key: &str) -> Option<&Schema> {
        self.property(key).or_else(|| self.entries())
    }

    /// The node that describes a path, counted from this one.
    pub fn at(&self, path: &Path) -> Option<&Schema> {
        path.segments()
            .iter()
            .try_fold(self, |node, segment| match segment {
                Segment::Key(key) => node.member(key),
                Segment::Index(_) => node.items(),
            })
    }

    /// The names under `required`.
    pub fn required(&self) -> &[String] {
        &self.required
    }

    /// A keyword other than `default`, `properties`, `items` and a map's `additionalProperties`.
    pub fn keyword(&self, name: &str) -> Option<&Value> {
        self.keywords.get(name)
    }

    /// Every keyword that [`keyword`](Self::keyword) gives.
    pub fn keywords(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.keywords
            .iter()
            .map(|(name, value)| (name.as_str(), value))
    }

    /// Whether the node carries the rule `self == oldSelf`.
    #[doc(hidden)]
    pub fn is_immutable(&self) -> bool {
        let rules = self
            .keyword("x-kubernetes-validations")
            .and_then(Value::as_array);
        rules
            .into_iter()
            .flatten()
            .filter_map(|rule| rule["rule"].as_str())
            .any(|rule| {
                let rule: String = rule.split_whitespace().collect();
                rule == "self==oldSelf" || rule == "oldSelf==self"
            })
    }
}
