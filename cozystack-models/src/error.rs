use cozystack_schema::{Path, UnknownKind};

/// A value does not fit its type. The error names the place and never quotes the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: expected {expected}, found {found}", place(.path))]
pub struct DecodeError {
    path: Path,
    expected: String,
    found: &'static str,
}

impl DecodeError {
    pub(crate) fn new(path: Path, expected: impl Into<String>, found: &'static str) -> Self {
        Self {
            path,
            expected: expected.into(),
            found,
        }
    }

    /// The same error, for a value that stands under a key.
    pub(crate) fn under(mut self, key: &str) -> Self {
        self.path = Path::root().key(key).join(&self.path);
        self
    }

    /// Where the value stands, such as `spec.replicas`.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn place(path: &Path) -> String {
    if path.segments().is_empty() {
        "the whole object".to_owned()
    } else {
        path.to_string()
    }
}

/// An application could not be expanded, flattened or imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// The catalog does not have the kind.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKind),
    /// The spec does not fit the typed model. As a `DynamicApp` it may have any shape.
    #[error(transparent)]
    Decode(#[from] DecodeError),
}
