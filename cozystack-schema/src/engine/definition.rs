use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use serde_json::{Map, Value};

use super::mark_tree::MarkTree;
use crate::{
    Dashboard, DefinitionError, Mark, PathError, PathPattern, Schema, facts::KindFacts, mark,
    schema::defaults::Allowance,
};

/// Helm's limit on a Helm release's name, which is the kind's prefix and then the application's name.
const MAX_RELEASE_NAME: usize = 53;

/// One kind as a platform serves it: names, schema and [`Mark`]s. Cloning is cheap.
///
/// Its methods are the engine. They take and return specs, of any shape, and never fail. The paths
/// that they report begin with `spec`.
#[derive(Clone)]
pub struct Definition(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    kind: String,
    plural: String,
    prefix: String,
    /// The text of a generated kind's schema, read into `body` on first use.
    schema_json: &'static str,
    overlay: Overlay,
    body: OnceLock<Arc<Body>>,
    facts: OnceLock<Arc<KindFacts>>,
    dashboard: Option<Dashboard>,
}

/// What a kind's overlay states, as the generator writes it.
#[derive(Clone, Copy, Debug)]
pub struct Overlay {
    /// Each mark, with its pattern.
    pub marks: &'static [(&'static str, Mark)],
    /// The kind's facts, as JSON.
    pub facts: &'static str,
    /// A JSON object of doc lines by pattern. The kind's own stands under the empty one.
    pub docs: &'static str,
}

impl Overlay {
    /// An overlay that states nothing.
    pub const EMPTY: Self = Self {
        marks: &[],
        facts: "{}",
        docs: "{}",
    };

    fn parsed_marks(&self) -> impl Iterator<Item = (PathPattern, Mark)> {
        self.marks.iter().map(|(pattern, mark)| {
            let pattern = pattern.parse();
            (pattern.expect("the generator writes valid patterns"), *mark)
        })
    }
}

pub(super) struct Body {
    pub(super) schema: Schema,
    pub(super) chart_defaults: Value,
    pub(super) mark_tree: MarkTree,
    marks: Vec<(PathPattern, Mark)>,
}

impl Definition {
    /// A definition from its parts. `prefix` begins the name of each application's Helm release.
    ///
    /// # Errors
    ///
    /// No API server would serve the kind or the plural, the schema is not a JSON object, or its
    /// defaults are too large.
    pub fn new(
        kind: &str,
        plural: &str,
        prefix: &str,
        schema: Value,
    ) -> Result<Self, DefinitionError> {
        if let Some(name) = [kind, plural].into_iter().find(|name| !is_api_name(name)) {
            return Err(DefinitionError::Name(name.to_owned()));
        }
        if !schema.is_object() {
            let reason = "it is another JSON value".to_owned();
            return Err(DefinitionError::Schema {
                kind: kind.to_owned(),
                reason,
            });
        }
        let mut allowance = Allowance::new();
        let schema = Schema::read(schema, &mut allowance);
        if allowance.is_used_up() {
            return Err(DefinitionError::DefaultsTooLarge(kind.to_owned()));
        }
        let definition = Self::embedded([kind, plural, prefix], "{}", Overlay::EMPTY);
        Ok(definition.edited(|inner| inner.body = Body::new(schema, []).into()))
    }

    /// For generated code, whose schema and patterns the generator has read already.
    #[doc(hidden)]
    pub fn embedded(
        [kind, plural, prefix]: [&str; 3],
        schema_json: &'static str,
        overlay: Overlay,
    ) -> Self {
        Self(Arc::new(Inner {
            kind: kind.to_owned(),
            plural: plural.to_owned(),
            prefix: prefix.to_owned(),
            schema_json,
            overlay,
            body: OnceLock::new(),
            facts: OnceLock::new(),
            dashboard: None,
        }))
    }

    /// The definition with more marks, each on a [`PathPattern`] counted from the spec.
    ///
    /// # Errors
    ///
    /// A pattern does not parse.
    pub fn with_marks(&self, marks: &[(&str, Mark)]) -> Result<Self, PathError> {
        let parse = |(pattern, mark): &(&str, Mark)| Ok((pattern.parse()?, *mark));
        let more = marks
            .iter()
            .map(parse)
            .collect::<Result<Vec<_>, PathError>>()?;
        Ok(self.edited(|inner| inner.body = self.body_with(more).into()))
    }

    /// The definition with an overlay's marks added, and with its facts and doc lines.
    #[doc(hidden)]
    #[must_use]
    pub fn with_overlay(&self, overlay: Overlay) -> Self {
        self.edited(|inner| {
            inner.body = self.body_with(overlay.parsed_marks()).into();
            inner.facts = OnceLock::new();
            inner.overlay = overlay;
        })
    }

    /// The definition with these facts in place of its own.
    #[doc(hidden)]
    #[must_use]
    pub fn with_facts(&self, facts: Arc<KindFacts>) -> Self {
        self.edited(|inner| inner.facts = facts.into())
    }

    pub(super) fn with_dashboard(&self, dashboard: Option<Dashboard>) -> Self {
        self.edited(|inner| inner.dashboard = dashboard)
    }

    fn edited(&self, edit: impl FnOnce(&mut Inner)) -> Self {
        let mut inner = Inner::clone(&self.0);
        edit(&mut inner);
        Self(Arc::new(inner))
    }

    fn body_with(&self, more: impl IntoIterator<Item = (PathPattern, Mark)>) -> Arc<Body> {
        let marks = self.marks().iter().cloned().chain(more);
        Body::new(self.schema().clone(), marks)
    }

    /// What the kind's overlay states beyond its marks.
    #[doc(hidden)]
    pub fn facts(&self) -> &Arc<KindFacts> {
        self.0.facts.get_or_init(|| {
            let facts = serde_json::from_str(self.0.overlay.facts);
            Arc::new(facts.expect("the generator writes valid facts"))
        })
    }

    /// The overlay's doc lines, by pattern.
    pub(super) fn doc_lines(&self) -> BTreeMap<String, String> {
        serde_json::from_str(self.0.overlay.docs).expect("the generator writes valid doc lines")
    }

    /// How the platform's dashboard presents the kind. Only a definition that was read from a
    /// cluster or a manifest has this.
    pub fn dashboard(&self) -> Option<&Dashboard> {
        self.0.dashboard.as_ref()
    }

    /// Whether both are clones of one definition. The built-in patches that serve the same schema
    /// of a kind share its definition.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The kind, such as `KubernetesNodes`.
    pub fn kind(&self) -> &str {
        &self.0.kind
    }

    /// The name in URLs, such as `kubernetesnodeses`.
    pub fn plural(&self) -> &str {
        &self.0.plural
    }

    /// What begins the name of each application's Helm release.
    pub fn prefix(&self) -> &str {
        &self.0.prefix
    }

    /// The name of an application's Helm release. All kinds share these within a namespace.
    pub fn release_name(&self, name: &str) -> String {
        [self.prefix(), name].concat()
    }

    /// The longest name that the API accepts for this kind.
    pub fn max_name_length(&self) -> usize {
        let by_prefix = MAX_RELEASE_NAME.saturating_sub(self.prefix().len());
        let declared = self
            .schema()
            .keyword("x-cozystack-name")
            .and_then(|n| n["maxLength"].as_u64());
        declared.map_or(by_prefix, |limit| limit.min(by_prefix as u64) as usize)
    }

    /// The schema of the spec.
    pub fn schema(&self) -> &Schema {
        &self.body().schema
    }

    /// Every mark, with its pattern counted from the spec. Those that the schema implies are here
    /// too.
    pub fn marks(&self) -> &[(PathPattern, Mark)] {
        &self.body().marks
    }

    pub(super) fn body(&self) -> &Body {
        self.0.body.get_or_init(|| {
            let schema = serde_json::from_str(self.0.schema_json);
            let schema = Schema::new(schema.expect("the generator writes valid JSON"));
            Body::new(schema, self.0.overlay.parsed_marks())
        })
    }
}

impl Body {
    fn new(schema: Schema, given: impl IntoIterator<Item = (PathPattern, Mark)>) -> Arc<Self> {
        let mut marks = mark::implied_by(&schema);
        for mark in given {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        let mark_tree = MarkTree::new(&marks);
        Arc::new(Self {
            chart_defaults: chart_defaults(&schema),
            schema,
            mark_tree,
            marks,
        })
    }
}

fn chart_defaults(schema: &Schema) -> Value {
    fn fill(node: &Schema, mut value: Value) -> Value {
        if let Value::Object(members) = &mut value {
            for (name, property) in node.properties() {
                if let Some(inner) = members.get(name).or(property.default_value()).cloned() {
                    members.insert(name.to_owned(), fill(property, inner));
                }
            }
        }
        value
    }
    fill(schema, Map::new().into())
}

fn is_api_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !name.ends_with('-')
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition")
            .field("kind", &self.kind())
            .field("plural", &self.plural())
            .field("prefix", &self.prefix())
            .finish_non_exhaustive()
    }
}
