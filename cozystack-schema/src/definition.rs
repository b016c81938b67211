use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use serde_json::Value;

use crate::{
    Mark, PathError, PathPattern, Schema,
    engine::{MarkTree, chart_defaults, serve::Allowance},
    facts::KindFacts,
    mark,
};

/// Helm's limit on a release's name, which is the kind's prefix and then the application's name.
const MAX_RELEASE_NAME: usize = 53;

/// One kind as a platform serves it: names, schema and [`Mark`]s. Cloning is cheap.
///
/// Its methods are the engine. They take and return specs, of any shape, and never fail. The paths
/// that they report begin with `spec`.
#[derive(Clone)]
pub struct Definition(Arc<Inner>);

struct Inner {
    kind: String,
    plural: String,
    prefix: String,
    /// The schema's text and the marks of a generated kind, read on first use.
    embedded: (&'static str, &'static [(&'static str, Mark)]),
    body: OnceLock<Body>,
    facts_json: &'static str,
    facts: OnceLock<Arc<KindFacts>>,
}

pub(crate) struct Body {
    pub(crate) schema: Schema,
    pub(crate) chart_defaults: Value,
    pub(crate) mark_tree: MarkTree,
    marks: Vec<(PathPattern, Mark)>,
}

/// An ApplicationDefinition cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// A member that every definition needs is missing or is no string.
    #[error("the definition {name:?} has no string at {path}; is it an ApplicationDefinition?")]
    #[non_exhaustive]
    Missing {
        /// The definition's `metadata.name`.
        name: String,
        /// The member.
        path: &'static str,
    },
    /// The kind or its plural is not a name that an API server would serve.
    #[error("{0:?} cannot name a kind: use a letter, then letters, digits and inner hyphens")]
    Name(String),
    /// The schema is not a JSON object.
    #[error("the openAPISchema of {kind:?} is not a JSON object: {reason}")]
    #[non_exhaustive]
    Schema {
        /// The kind.
        kind: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The schema of this kind has 128 or more levels of JSON.
    #[error("the openAPISchema of {0:?} reaches the limit of 128 levels of JSON; flatten it")]
    TooDeep(String),
    /// The defaults of this kind, filled into each other, hold more than 100,000 values.
    #[error(
        "the defaults of {0:?}, filled into each other, grow past the limit of {limit} values; shorten the default lists and maps",
        limit = Allowance::VALUES
    )]
    DefaultsTooLarge(String),
}

impl Definition {
    /// A definition from its parts. `prefix` begins the name of each application's Helm release.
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
        Ok(Self::of(
            kind,
            plural,
            prefix,
            Body::new(schema, Vec::new()),
        ))
    }

    /// Reads an ApplicationDefinition object.
    pub fn from_manifest(manifest: &Value) -> Result<Self, DefinitionError> {
        let application = &manifest["spec"]["application"];
        let name_at = |key, path| {
            application[key]
                .as_str()
                .ok_or_else(|| DefinitionError::Missing {
                    name: manifest["metadata"]["name"]
                        .as_str()
                        .unwrap_or_default()
                        .to_owned(),
                    path,
                })
        };
        let kind = name_at("kind", "spec.application.kind")?;
        let plural = name_at("plural", "spec.application.plural")?;
        let prefix = manifest["spec"]["release"]["prefix"]
            .as_str()
            .unwrap_or_default();
        let unreadable = |reason| DefinitionError::Schema {
            kind: kind.to_owned(),
            reason,
        };
        let text = match &application["openAPISchema"] {
            Value::String(text) if !text.trim().is_empty() => text,
            Value::String(_) | Value::Null => "{}",
            _ => {
                return Err(unreadable(
                    "it must be written as a string of JSON".to_owned(),
                ));
            }
        };
        let schema = serde_json::from_str(text).map_err(|error| match error.to_string() {
            reason if reason.starts_with("recursion limit") => {
                DefinitionError::TooDeep(kind.to_owned())
            }
            reason => unreadable(reason),
        })?;
        Self::new(kind, plural, prefix, schema)
    }

    /// For generated code, whose schema and patterns the generator has read already.
    #[doc(hidden)]
    pub fn embedded(
        [kind, plural, prefix]: [&str; 3],
        schema: &'static str,
        marks: &'static [(&'static str, Mark)],
        facts_json: &'static str,
    ) -> Self {
        Self(Arc::new(Inner {
            kind: kind.to_owned(),
            plural: plural.to_owned(),
            prefix: prefix.to_owned(),
            embedded: (schema, marks),
            body: OnceLock::new(),
            facts_json,
            facts: OnceLock::new(),
        }))
    }

    fn of(kind: &str, plural: &str, prefix: &str, body: Body) -> Self {
        let definition = Self::embedded([kind, plural, prefix], "{}", &[], "{}");
        definition.0.body.get_or_init(|| body);
        definition
    }

    /// The definition with more marks, each on a [`PathPattern`] counted from the spec.
    pub fn with_marks(&self, marks: &[(&str, Mark)]) -> Result<Self, PathError> {
        let mut all = self.marks().to_vec();
        for (pattern, mark) in marks {
            all.push((pattern.parse()?, *mark));
        }
        let body = Body::new(self.schema().clone(), all);
        Ok(self.rebuilt(body, self.facts().clone()))
    }

    /// The definition with these facts in place of its own.
    #[doc(hidden)]
    #[must_use]
    pub fn with_facts(&self, facts: Arc<KindFacts>) -> Self {
        self.rebuilt(
            Body::new(self.schema().clone(), self.marks().to_vec()),
            facts,
        )
    }

    fn rebuilt(&self, body: Body, facts: Arc<KindFacts>) -> Self {
        let definition = Self::of(self.kind(), self.plural(), self.prefix(), body);
        definition.0.facts.get_or_init(|| facts);
        definition
    }

    /// What the kind's overlay states beyond its marks.
    #[doc(hidden)]
    pub fn facts(&self) -> &Arc<KindFacts> {
        self.0.facts.get_or_init(|| {
            let facts = serde_json::from_str(self.0.facts_json);
            Arc::new(facts.expect("the generator writes valid facts"))
        })
    }

    /// The definition as an ApplicationDefinition object.
    pub fn to_manifest(&self) -> Value {
        let singular = self.kind().to_lowercase();
        serde_json::json!({
            "apiVersion": "cozystack.io/v1alpha1",
            "kind": "ApplicationDefinition",
            "metadata": {"name": singular},
            "spec": {
                "application": {
                    "kind": self.kind(),
                    "plural": self.plural(),
                    "singular": singular,
                    "openAPISchema": self.schema().to_json().to_string(),
                },
                "release": {"prefix": self.prefix()},
            },
        })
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

    pub(crate) fn body(&self) -> &Body {
        self.0.body.get_or_init(|| {
            let (schema, marks) = self.0.embedded;
            let schema = serde_json::from_str(schema).expect("the generator writes valid JSON");
            let parse = |(pattern, mark): &(&str, Mark)| {
                (
                    pattern
                        .parse()
                        .expect("the generator writes valid patterns"),
                    *mark,
                )
            };
            Body::new(Schema::new(schema), marks.iter().map(parse).collect())
        })
    }
}

impl Body {
    fn new(schema: Schema, given: Vec<(PathPattern, Mark)>) -> Self {
        let mut marks = mark::implied_by(&schema);
        for mark in given {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        let mark_tree = MarkTree::new(&marks);
        Self {
            chart_defaults: chart_defaults(&schema),
            schema,
            mark_tree,
            marks,
        }
    }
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
