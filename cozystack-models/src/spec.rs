use std::{fmt::Debug, sync::OnceLock};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Definition, Mark, Release, wire::Wire};

/// The typed spec of one kind. Only the generator implements it.
pub trait Spec:
    Wire
    + Clone
    + Debug
    + Default
    + PartialEq
    + Serialize
    + DeserializeOwned
    + JsonSchema
    + Send
    + Sync
    + 'static
{
    /// The kind, such as `KubernetesNodes`.
    const KIND: &'static str;
    /// The name in URLs, such as `kubernetesnodeses`.
    const PLURAL: &'static str;

    #[doc(hidden)]
    fn embedded() -> &'static Embedded;
}

/// What generated code knows of a kind.
#[derive(Debug)]
pub struct Embedded {
    pub(crate) names: [&'static str; 3],
    pub(crate) marks: &'static [(&'static str, Mark)],
    /// Oldest first, and never empty.
    pub(crate) schemas: &'static [(Release, &'static str)],
    facts_json: &'static str,
    definitions: OnceLock<Vec<Definition>>,
}

impl Embedded {
    /// `names` are the kind, the plural and the release prefix.
    pub const fn new(
        names: [&'static str; 3],
        schemas: &'static [(Release, &'static str)],
        marks: &'static [(&'static str, Mark)],
    ) -> Self {
        assert!(!schemas.is_empty());
        Self {
            names,
            marks,
            schemas,
            facts_json: "{}",
            definitions: OnceLock::new(),
        }
    }

    /// Adds the overlay's run-time sections, as JSON.
    pub const fn with_facts(mut self, json: &'static str) -> Self {
        self.facts_json = json;
        self
    }

    fn definitions(&self) -> &[Definition] {
        let define = |(_, schema): &(Release, &'static str)| {
            Definition::embedded(self.names, schema, self.marks, self.facts_json)
        };
        self.definitions
            .get_or_init(|| self.schemas.iter().map(define).collect())
    }

    pub(crate) fn in_release(&self, release: Release) -> Option<&Definition> {
        let position = self
            .schemas
            .iter()
            .position(|(served_by, _)| *served_by == release)?;
        self.definitions().get(position)
    }

    pub(crate) fn newest(&self) -> &Definition {
        &self.definitions()[self.schemas.len() - 1]
    }
}
