//! Reads manifest files as kubectl does, and places findings in them.

mod builder;
mod document;
mod error;
mod excerpt;
mod flatten;
mod limits;
mod lint;
mod members;
mod parse;
mod problem;
mod remarks;
mod render;
mod report;
pub(crate) mod rule_ids;
mod secrecy;
mod source;
mod split;
mod tree;

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use cozystack_models::DynamicApp;
use cozystack_schema::Definition;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

pub use document::Document;
pub use error::{ManifestError, ReadError};
pub use lint::LintOptions;
pub use render::Colour;
pub use report::Report;

use source::Source;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// Manifest files in YAML or JSON, in the order in which they were added.
///
/// Adding a file only reads its text. Load the objects with [`objects`](Self::objects), which stops
/// at the first fault, or find every fault with [`Validator::lint`](crate::Validator::lint).
///
/// ```
/// use cozystack_validate::Manifests;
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
/// # Ok::<(), cozystack_validate::ManifestError>(())
/// ```
#[derive(Clone, Default)]
pub struct Manifests {
    sources: Vec<Arc<Source>>,
}

impl Manifests {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file or a folder, as [`add_path`](Self::add_path) does.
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
    /// Fails if a folder has no such file, or if anything cannot be read. All that could be read is
    /// added even then.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        let path = path.as_ref();
        if !path.is_dir() {
            return self.add_file(path);
        }
        let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        let (known, mut outcome) = (self.sources.len(), Ok(()));
        for entry in walk
            .into_iter()
            .filter_entry(|e| e.depth() == 0 || !is_hidden(e))
        {
            outcome = outcome.and(match entry {
                Ok(file) if file.file_type().is_file() && is_manifest(file.path()) => {
                    self.add_file(file.path())
                }
                Ok(_) => Ok(()),
                Err(error) => walk_failure(path, error),
            });
        }
        if outcome.is_ok() && self.sources.len() == known {
            let cause = "the folder has no .yaml, .yml or .json file";
            return Err(ReadError::new(
                path,
                io::Error::new(io::ErrorKind::NotFound, cause),
            ));
        }
        outcome
    }

    /// Adds all that a reader gives, such as standard input. It may be UTF-8, or UTF-16 with a
    /// byte-order mark.
    pub fn add_reader(
        &mut self,
        name: impl Into<String>,
        reader: impl Read,
    ) -> Result<(), ReadError> {
        let name = name.into();
        let source = Source::read(name.clone(), reader);
        let source = source.map_err(|error| ReadError::new(name, error))?;
        self.sources.push(Arc::new(source));
        Ok(())
    }

    /// Adds one file's text.
    pub fn add_text(&mut self, name: impl Into<String>, text: &str) {
        let source = Source::decode(name.into(), text.as_bytes());
        self.sources.push(Arc::new(source));
    }

    fn add_file(&mut self, path: &Path) -> Result<(), ReadError> {
        let file = File::open(path).map_err(|error| ReadError::new(path, error))?;
        self.add_reader(path.to_string_lossy(), file)
    }

    /// Each object, or the reason why it cannot be read. A fault in one hides no other.
    ///
    /// A `List` gives its items, and an empty document gives nothing.
    pub fn documents(&self) -> impl Iterator<Item = Result<Document, ManifestError>> {
        self.entries().map(|entry| {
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
    pub fn objects(&self) -> Result<Vec<Value>, ManifestError> {
        let json = |document: Result<Document, _>| Ok(document?.to_json());
        self.documents().map(json).collect()
    }

    /// The applications among the objects.
    pub fn applications(&self) -> Result<Vec<DynamicApp>, ManifestError> {
        self.select(Document::is_application, Document::to_application)
    }

    /// The ApplicationDefinitions among the objects, for
    /// [`catalog::extend`](cozystack_models::catalog::extend).
    pub fn definitions(&self) -> Result<Vec<Definition>, ManifestError> {
        let is_definition = |document: &Document| document.kind() == "ApplicationDefinition";
        self.select(is_definition, Document::to_definition)
    }

    fn select<T>(
        &self,
        is_wanted: impl Fn(&Document) -> bool,
        convert: impl Fn(&Document) -> Result<T, ManifestError>,
    ) -> Result<Vec<T>, ManifestError> {
        let wanted = self
            .documents()
            .filter(|each| each.as_ref().map_or(true, &is_wanted));
        wanted.map(|document| convert(&document?)).collect()
    }

    fn entries(&self) -> impl Iterator<Item = flatten::Entry> {
        self.sources.iter().flat_map(flatten::entries_of_file)
    }
}

fn is_manifest(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn walk_failure(folder: &Path, error: walkdir::Error) -> Result<(), ReadError> {
    let path = error.path().unwrap_or(folder).to_owned();
    // Editors keep their locks as hidden links to nowhere, and a loop leads to nothing new.
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_stray_link = path != folder && path.is_symlink() && (is_hidden || !is_manifest(&path));
    match error.into_io_error() {
        Some(error) if !is_stray_link => Err(ReadError::new(path, error)),
        _ => Ok(()),
    }
}

impl fmt::Debug for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.sources.iter().map(|source| &source.name).collect();
        f.debug_struct("Manifests").field("files", &names).finish()
    }
}
