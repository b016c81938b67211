use std::{fmt, sync::Arc};

use cozystack_models::{DynamicApp, GROUP};
use cozystack_schema::{Definition, Path};
use serde_json::Value;

use super::{
    ManifestError, rule_ids,
    source::Source,
    split::Chunk,
    tree::{Node, Tree},
};
use crate::Location;

/// One object of a manifest file: a whole document, or an item of a `List`.
#[derive(Clone)]
pub struct Document {
    pub(super) origin: Origin,
    pub(super) tree: Arc<Tree>,
    pub(super) node: Node,
    /// A list such as `RedisList`, whose items may leave out their `apiVersion` and `kind`.
    pub(super) list: Option<Node>,
}

/// Enough to read an object again, so that its tree need not be kept.
#[derive(Clone)]
pub(super) struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) chunk: Chunk,
    /// Its place among the entries of the chunk.
    pub(super) entry: usize,
}

impl Document {
    /// The file's path, or the name that it was added under.
    pub fn file(&self) -> &str {
        &self.origin.source.name
    }

    /// The document's place in its file, from 0. Empty documents count, and the items of a `List`
    /// share the list's.
    pub fn index(&self) -> usize {
        self.origin.chunk.index
    }

    /// The `apiVersion`.
    pub fn api_version(&self) -> &str {
        let of_list = || self.tree.text(self.list.as_ref()?, "apiVersion");
        let own = self.tree.text(&self.node, "apiVersion");
        own.or_else(of_list).unwrap_or_default()
    }

    /// The `kind`.
    pub fn kind(&self) -> &str {
        let of_list = || {
            self.tree
                .text(self.list.as_ref()?, "kind")?
                .strip_suffix("List")
        };
        let own = self.tree.text(&self.node, "kind");
        own.or_else(of_list).unwrap_or_default()
    }

    /// The `metadata.name`, if it is a string.
    pub fn name(&self) -> Option<&str> {
        self.metadata("name")
    }

    /// The `metadata.namespace`, if it is a string.
    pub fn namespace(&self) -> Option<&str> {
        self.metadata("namespace")
    }

    fn metadata(&self, key: &str) -> Option<&str> {
        self.tree
            .text(self.tree.member(&self.node, "metadata")?, key)
    }

    /// Whether its API group is `apps.cozystack.io`.
    pub fn is_application(&self) -> bool {
        self.api_version().split('/').next() == Some(GROUP)
    }

    /// The object, with its aliases expanded and its secrets in it.
    pub fn to_json(&self) -> Value {
        let mut json = self.tree.to_json(&self.node);
        if self.list.is_some() {
            json["apiVersion"] = self.api_version().into();
            json["kind"] = self.kind().into();
        }
        json
    }

    /// The object as an application. Fails if it is of another API version, or if its metadata has
    /// the wrong shape.
    pub fn to_application(&self) -> Result<DynamicApp, ManifestError> {
        self.decode(self.to_json())
    }

    pub(super) fn decode(&self, json: Value) -> Result<DynamicApp, ManifestError> {
        DynamicApp::from_json(json).map_err(|error| {
            let (path, text) = (error.path().clone(), error.to_string());
            let message = text.strip_prefix(&format!("{path}: ")).unwrap_or(&text);
            self.error(rule_ids::METADATA, path, message.to_owned())
        })
    }

    pub(super) fn to_definition(&self) -> Result<Definition, ManifestError> {
        Definition::from_manifest(&self.to_json())
            .map_err(|error| self.error(rule_ids::NOT_AN_OBJECT, Path::root(), error.to_string()))
    }

    /// Where a field's key is written. For one that is not written, this is the nearest field
    /// around it; for one that comes through an alias, its place in the anchor.
    pub fn locate(&self, path: &Path) -> Location {
        let node = self.tree.nearest(&self.node, path);
        self.origin.source.locate(self.index(), node.position)
    }

    pub(super) fn error(&self, rule: &'static str, path: Path, message: String) -> ManifestError {
        ManifestError {
            rule,
            location: self.locate(&path),
            path,
            message,
        }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("file", &self.file())
            .field("index", &self.index())
            .field("kind", &self.kind())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
