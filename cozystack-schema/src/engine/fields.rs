//! A kind's fields as data, for forms and for tools that serve every kind.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use serde_json::{Number, Value};

use crate::{
    Definition, Mark, PathPattern, Schema, Shape, path_syntax::Step, secret_name::hints_at_a_secret,
};

/// One named field of a spec, at any depth.
///
/// For a list or a map, the constraints and the options are those of its elements.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FieldInfo {
    /// Where it stands, counted from the spec, such as `users.*.password`.
    pub path: PathPattern,
    /// What it holds.
    #[serde(rename = "type")]
    pub field_type: FieldType,
    /// It has no default, and must be written wherever the block around it is.
    pub required: bool,
    /// What it is when left unset.
    pub default: Option<Value>,
    /// The only values that it may have. Empty if the schema lists none.
    pub allowed_values: Vec<Value>,
    /// A regular expression, in Go's syntax, that a string must match.
    pub pattern: Option<String>,
    /// The least that a number may be.
    pub minimum: Option<Number>,
    /// The most that a number may be.
    pub maximum: Option<Number>,
    /// Its own marks, and those of a block around it that make it secret or immutable, or that
    /// roll workers.
    pub marks: Vec<Mark>,
    /// The name of the namespace's `Option` object that lists its choices, such as `storageclass`.
    pub options: Option<String>,
    /// What it is for. For a built-in kind this is Markdown, and else its definition's own text.
    pub description: Option<String>,
}

impl FieldInfo {
    /// Whether its value, or a part of it, is a secret that a form should hide.
    pub fn is_sensitive(&self) -> bool {
        let is_secret = |mark: &Mark| matches!(mark, Mark::Sensitive | Mark::SensitiveUrl);
        self.marks.iter().any(is_secret)
    }
}

/// What a field holds. It displays as prose, such as `list of string`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FieldType {
    /// Text.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// True or false.
    Boolean,
    /// A [`Quantity`](crate::Quantity).
    Quantity,
    /// A whole number or text.
    IntOrString,
    /// An object of named members, each of which is a field too.
    Block,
    /// An object with any members.
    Object,
    /// Any JSON value.
    Any,
    /// A list of this.
    List(Box<FieldType>),
    /// An object with any keys, whose values are this.
    Map(Box<FieldType>),
}

impl FieldType {
    /// The type of a schema's node.
    pub fn of(node: &Schema) -> Self {
        let text = |keyword| node.keyword(keyword).and_then(Value::as_str);
        match node.shape() {
            Shape::Object if node.properties().len() > 0 => Self::Block,
            Shape::Object => node
                .entries()
                .map_or(Self::Object, |entry| Self::Map(Self::of(entry).into())),
            Shape::List => Self::List(node.items().map_or(Self::Any, Self::of).into()),
            _ if node.keyword("x-kubernetes-int-or-string") == Some(&Value::Bool(true)) => {
                match text("pattern") {
                    Some(pattern) if pattern.contains("[KMGTPE]i") => Self::Quantity,
                    _ => Self::IntOrString,
                }
            }
            Shape::Scalar => match text("type") {
                Some("string") => Self::String,
                Some("integer") => Self::Integer,
                Some("number") => Self::Number,
                Some("boolean") => Self::Boolean,
                _ => Self::Any,
            },
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::String => f.pad("string"),
            Self::Integer => f.pad("integer"),
            Self::Number => f.pad("number"),
            Self::Boolean => f.pad("boolean"),
            Self::Quantity => f.pad("quantity"),
            Self::IntOrString => f.pad("integer or string"),
            Self::Block => f.pad("block"),
            Self::Object => f.pad("object"),
            Self::Any => f.pad("any value"),
            Self::List(item) => f.pad(&format!("list of {item}")),
            Self::Map(entry) => f.pad(&format!("map of {entry}")),
        }
    }
}

impl Definition {
    /// What the kind is: this library's own words if it knows the kind, or else the dashboard's.
    pub fn description(&self) -> Option<String> {
        let own = self.doc_lines().remove("");
        own.or_else(|| self.dashboard()?.description.clone())
    }

    /// Every named field of the spec. A block comes before its members.
    ///
    /// The members of a block are in the [`dashboard`](Self::dashboard)'s order. Those that it does
    /// not name follow, by name.
    ///
    /// ```
    /// use cozystack::{Release, catalog, schema::FieldType};
    ///
    /// let fields = catalog::builtin(Release::V1_7).require("Redis")?.fields();
    /// let size = fields.iter().find(|field| field.path.to_string() == "size").unwrap();
    /// assert_eq!(size.field_type, FieldType::Quantity);
    /// assert_eq!(size.default, Some("1Gi".into()));
    /// assert!(size.description.is_some());
    /// # Ok::<(), cozystack::schema::UnknownKind>(())
    /// ```
    pub fn fields(&self) -> Vec<FieldInfo> {
        let order = self.dashboard().into_iter().flat_map(|it| &it.field_order);
        let mut walk = Walk {
            marks: self.marks(),
            doc_lines: self.doc_lines(),
            order: order.cloned().map(PathPattern::from).collect(),
            found: Vec::new(),
        };
        let (spec, at) = element(self.schema(), PathPattern::default());
        walk.members(spec, &at);
        walk.found
    }
}

struct Walk<'a> {
    marks: &'a [(PathPattern, Mark)],
    doc_lines: BTreeMap<String, String>,
    order: Vec<PathPattern>,
    found: Vec<FieldInfo>,
}

impl Walk<'_> {
    fn members(&mut self, block: &Schema, at: &PathPattern) {
        let with_path = |(key, node)| (at.clone().key(key), key, node);
        let mut members: Vec<(_, &str, &Schema)> = block.properties().map(with_path).collect();
        members.sort_by_cached_key(|(path, ..)| {
            let mut order = self.order.iter();
            let position = order.position(|listed| listed.0.starts_with(&path.0));
            position.unwrap_or(usize::MAX)
        });
        for (path, key, node) in members {
            let (inner, inner_path) = element(node, path.clone());
            let keyword = |name| node.keyword(name).or(inner.keyword(name));
            let text = |value: Option<&Value>| value?.as_str().map(str::to_owned);
            let number = |name| keyword(name)?.as_number().cloned();
            let allowed = keyword("enum").and_then(Value::as_array);
            let field_type = FieldType::of(node);
            let mut marks = self.marks_at(&path, &inner_path);
            let is_text = matches!(field_type, FieldType::String | FieldType::IntOrString);
            if is_text && hints_at_a_secret(key) && !marks.contains(&Mark::Sensitive) {
                marks.push(Mark::Sensitive);
            }
            self.found.push(FieldInfo {
                field_type,
                required: node.default_value().is_none()
                    && block.required().iter().any(|name| name == key),
                default: node.default_value().cloned(),
                allowed_values: allowed.cloned().unwrap_or_default(),
                pattern: text(keyword("pattern")),
                minimum: number("minimum"),
                maximum: number("maximum"),
                marks,
                options: text(keyword("x-cozystack-options").and_then(|it| it.get("source"))),
                description: (self.doc_lines.remove(&path.to_string()))
                    .or_else(|| text(node.keyword("description"))),
                path,
            });
            self.members(inner, &inner_path);
        }
    }

    fn marks_at(&self, field: &PathPattern, element: &PathPattern) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (pattern, mark) in self.marks {
            let is_inherited = matches!(mark, Mark::Sensitive | Mark::Immutable | Mark::Rolls(_));
            let matches = |(marked, step): (&Step, &Step)| {
                marked == step || matches!((marked, step), (Step::AnyKey, Step::Key(_)))
            };
            let applies = pattern.0.len() <= element.0.len()
                && (is_inherited || pattern.0.len() >= field.0.len())
                && pattern.0.iter().zip(&element.0).all(matches);
            if applies && !marks.contains(mark) {
                marks.push(*mark);
            }
        }
        marks
    }
}

/// What stands inside any lists and maps at this node, or else the node itself.
fn element(node: &Schema, at: PathPattern) -> (&Schema, PathPattern) {
    match (node.items(), node.entries()) {
        (Some(item), _) => element(item, at.any_index()),
        (_, Some(entry)) if node.properties().len() == 0 => element(entry, at.any_key()),
        _ => (node, at),
    }
}
