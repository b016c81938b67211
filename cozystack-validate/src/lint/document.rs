use std::{fmt, sync::Arc};

use cozystack_models::{DynamicApp, GROUP};
use cozystack_schema::{Definition, Path};
use serde_json::Value;

use super::{error::ManifestError, file::File};
use crate::{
    Location, rule_ids,
    yaml::{Chunk, Node, Tree},
};

/// One object of a manifest file: a whole document, or an item of a `List`.
#[derive(Clone)]
pub struct Document {
    pub(crate) origin: Origin,
    pub(crate) tree: Arc<Tree>,
    pub(crate) node: Node,
    /// A list such as `RedisList`, whose items may leave out their `apiVersion` and `kind`.
    pub(crate) list: Option<Node>,
}

/// Enough to read an object again, so that its tree need not be kept.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) file: Arc<File>,
    pub(crate) chunk: Chunk,
    /// Its place among the entries of the chunk.
    pub(crate) entry: usize,
}

impl Document {
    /// The file's path, or the name that it was added under.
    pub fn file(&self) -> &str {
        &self.origin.file.source.name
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
        self.text_at(&["metadata", "name"])
    }

    /// The `metadata.namespace`, if it is a string.
    pub fn namespace(&self) -> Option<&str> {
        self.text_at(&["metadata", "namespace"])
    }

    pub(crate) fn text_at(&self, keys: &[&str]) -> Option<&str> {
        let (last, above) = keys.split_last()?;
        let parent = above
            .iter()
            .try_fold(&self.node, |node, key| self.tree.member(node, key))?;
        self.tree.text(parent, last)
    }

    /// Whether its API group is `apps.cozystack.io`.
    pub fn is_application(&self) -> bool {
        self.group() == GROUP
    }

    /// What stands before the slash of the `apiVersion`, or all of it.
    pub(crate) fn group(&self) -> &str {
        self.api_version().split('/').next().unwrap_or_default()
    }

    pub(crate) fn is_definition(&self) -> bool {
        self.kind() == "ApplicationDefinition"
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

    /// The object as an application.
    ///
    /// # Errors
    ///
    /// It is of another API version, or its metadata has the wrong shape.
    pub fn to_application(&self) -> Result<DynamicApp, ManifestError> {
        self.decode(self.to_json())
    }

    pub(crate) fn decode(&self, json: Value) -> Result<DynamicApp, ManifestError> {
        DynamicApp::from_json(json).map_err(|error| {
            let (path, text) = (error.path().clone(), error.to_string());
            let message = text.strip_prefix(&format!("{path}: ")).unwrap_or(&text);
            self.error(rule_ids::METADATA, path, message.to_owned())
        })
    }

    pub(crate) fn to_definition(&self) -> Result<Definition, ManifestError> {
        Definition::from_manifest(&self.to_json())
            .map_err(|error| self.error(rule_ids::DEFINITION, Path::root(), error.to_string()))
    }

    /// Where a field's key is written. For one that is not written, this is the nearest field
    /// around it; for one that comes through an alias, its place in the anchor.
    pub fn locate(&self, path: &Path) -> Location {
        let node = self.tree.nearest(&self.node, path);
        self.origin.file.locate(self.index(), node.position)
    }

    pub(crate) fn error(&self, rule: &'static str, path: Path, message: String) -> ManifestError {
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
