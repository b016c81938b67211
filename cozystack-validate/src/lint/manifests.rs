use std::{fmt, io::Read, path::Path, sync::Arc};

use cozystack_models::DynamicApp;
use cozystack_schema::Definition;
use serde_json::Value;

use super::{
    document::Document,
    entries,
    error::{ManifestError, ReadError},
    file::{File, Role},
    folder, kustomize, remarks,
};
use crate::{
    rule_ids,
    yaml::{Position, Source},
};

const BUILD_FIRST: &str = "this is a kustomization; build it first with `kubectl kustomize FOLDER` or `kustomize build FOLDER`, and pass the output in place of the folder";

/// Manifest files in YAML or JSON, in the order in which they were added.
///
/// Adding a file only reads its text. Load the objects with [`objects`](Self::objects), which stops
/// at the first fault, or find every fault with [`Validator::lint`](crate::Validator::lint).
///
/// ```
/// use cozystack::validate::Manifests;
///
/// let text = "
/// apiVersion: apps.cozystack.io/v1alpha1
/// kind: Redis
/// metadata: {name: cache}
/// spec:
///   external: yes
/// ";
/// let objects = Manifests::from_text("cache.yaml", text).objects()?;
/// assert_eq!(objects[0]["spec"]["external"], true);
/// # Ok::<(), cozystack::validate::ManifestError>(())
/// ```
#[derive(Clone, Default)]
pub struct Manifests {
    pub(crate) files: Vec<Arc<File>>,
}

impl Manifests {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file or a folder, as [`add_path`](Self::add_path) does.
    ///
    /// # Errors
    ///
    /// A folder has no manifest file, or something cannot be read.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let mut manifests = Self::new();
        manifests.add_path(path)?;
        Ok(manifests)
    }

    /// One file's text. `name` is what findings call the file.
    pub fn from_text(name: impl Into<String>, text: &str) -> Self {
        let mut manifests = Self::new();
        manifests.add_text(name, text);
        manifests
    }

    /// Adds a file, or every `.yaml`, `.yml` and `.json` file below a folder, sorted by name.
    /// Within a folder, names that begin with a dot are skipped.
    ///
    /// # Errors
    ///
    /// A folder has no such file, or something cannot be read. All that could be read is added even
    /// then.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        let path = path.as_ref();
        if path.is_dir() {
            return folder::read(path, &folder::walk(path), &mut self.files);
        }
        self.files.push(File::open(path, Role::Named)?);
        Ok(())
    }

    /// Adds all that a reader gives, such as standard input. It may be UTF-8, or UTF-16 with a
    /// byte-order mark.
    ///
    /// # Errors
    ///
    /// The reader fails.
    pub fn add_reader(
        &mut self,
        name: impl Into<String>,
        reader: impl Read,
    ) -> Result<(), ReadError> {
        self.files.push(File::read(name.into(), reader)?);
        Ok(())
    }

    /// Adds one file's text.
    pub fn add_text(&mut self, name: impl Into<String>, text: &str) {
        let source = Source::decode(name.into(), text.as_bytes());
        self.files.push(File::of(source));
    }

    /// Each object, or the reason why it cannot be read. A fault in one hides no other.
    ///
    /// A `List` gives its items, and an empty document gives nothing. A `kustomization.yaml` is a
    /// fault, and comes first: the files beside it mean something else until it is built.
    pub fn documents(&self) -> impl Iterator<Item = Result<Document, ManifestError>> {
        let unbuilt = self
            .files
            .iter()
            .filter(|file| kustomize::is_kustomization(file));
        let refuse = |file: &Arc<File>| {
            Err(ManifestError {
                rule: rule_ids::NOT_AN_OBJECT,
                location: file.locate(0, Position::START),
                path: cozystack_schema::Path::root(),
                message: BUILD_FIRST.to_owned(),
            })
        };
        unbuilt.map(refuse).chain(self.as_written())
    }

    fn as_written(&self) -> impl Iterator<Item = Result<Document, ManifestError>> {
        let files = self
            .files
            .iter()
            .filter(|file| !kustomize::is_kustomization(file));
        files.flat_map(entries::of_file).map(|entry| {
            let document = entry.map_err(|broken| broken.to_error())?;
            match remarks::duplicates(&document).into_iter().next() {
                Some((path, message)) => {
                    Err(document.error(rule_ids::DUPLICATE_KEY, path, message))
                }
                None => Ok(document),
            }
        })
    }

    /// Every object as JSON, whatever its API group.
    ///
    /// # Errors
    ///
    /// The first fault among the [`documents`](Self::documents).
    pub fn objects(&self) -> Result<Vec<Value>, ManifestError> {
        let json = |document: Result<Document, _>| Ok(document?.to_json());
        self.documents().map(json).collect()
    }

    /// The applications among the objects.
    ///
    /// # Errors
    ///
    /// A document cannot be read, or an application has malformed metadata.
    pub fn applications(&self) -> Result<Vec<DynamicApp>, ManifestError> {
        self.select(Document::is_application, Document::to_application)
    }

    /// The ApplicationDefinitions among the objects, for
    /// [`catalog::extend`](cozystack_models::catalog::extend).
    ///
    /// # Errors
    ///
    /// A document cannot be read, or a definition cannot be used.
    pub fn definitions(&self) -> Result<Vec<Definition>, ManifestError> {
        self.select(Document::is_definition, Document::to_definition)
    }

    fn select<T>(
        &self,
        is_wanted: impl Fn(&Document) -> bool,
        convert: impl Fn(&Document) -> Result<T, ManifestError>,
    ) -> Result<Vec<T>, ManifestError> {
        let wanted = self
            .as_written()
            .filter(|each| each.as_ref().map_or(true, &is_wanted));
        wanted.map(|document| convert(&document?)).collect()
    }
}

impl fmt::Debug for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.files.iter().map(|file| &file.source.name).collect();
        f.debug_struct("Manifests").field("files", &names).finish()
    }
}
