use std::{
    fmt, io,
    path::{Path as FilePath, PathBuf},
};

use cozystack_schema::{Path, printable};

use crate::{Finding, Location};

/// A file or folder could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", printable(&path.to_string_lossy()))]
pub struct ReadError {
    path: PathBuf,
    cause: io::Error,
}

impl ReadError {
    pub(super) fn new(path: impl Into<PathBuf>, cause: io::Error) -> Self {
        Self {
            path: path.into(),
            cause,
        }
    }

    /// The file or folder, or the name that was given to a reader.
    pub fn path(&self) -> &FilePath {
        &self.path
    }

    /// What the operating system said.
    pub fn io_error(&self) -> &io::Error {
        &self.cause
    }
}

/// A document is not a manifest that can be used. The message quotes no value from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ManifestError {
    /// The rule under which a lint reports it, such as `manifest.syntax`.
    pub rule: &'static str,
    /// Where the fault is.
    pub location: Location,
    /// The field at fault. It is empty if the document did not parse.
    pub path: Path,
    /// The cause, and what to do.
    pub message: String,
}

impl fmt::Display for ManifestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.location)?;
        if !self.path.segments().is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ManifestError {}

impl From<ManifestError> for Finding {
    fn from(error: ManifestError) -> Self {
        Finding::error(error.rule, error.path, error.message).at(error.location)
    }
}

/// A glob of files to exclude cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; write it as in a .gitignore")]
pub struct InvalidGlob(String);

impl InvalidGlob {
    pub(super) fn new(cause: ignore::Error) -> Self {
        Self(printable(&cause.to_string()).into_owned())
    }
}
