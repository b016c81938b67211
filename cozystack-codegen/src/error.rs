use std::{io, path::PathBuf};

/// The generator stopped. Unless a file could not be written, it has changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read or written.
    #[error("{}: {source}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A file does not hold what it should.
    #[error("{}: {reason}", .path.display())]
    #[non_exhaustive]
    Input {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A kind was asked for that none of the definitions declares.
    #[error("no definition declares the kind {kind:?}; there are {}", .found.join(", "))]
    #[non_exhaustive]
    UnknownKind {
        /// The kind that was asked for.
        kind: String,
        /// The kinds that there are.
        found: Vec<String>,
    },
    /// A field cannot be generated.
    #[error("{kind} {path}: {reason}")]
    #[non_exhaustive]
    Field {
        /// The kind.
        kind: String,
        /// The field, such as `spec.users.*.password`.
        path: String,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// A name or type that an earlier run wrote would change or go. Each line names one.
    #[error(
        "this would break code that uses the models. Keep the old definitions or pin the names in \
         the overlay; to accept the break, delete these lines from models.lock:\n{}",
        .0.join("\n")
    )]
    Breaking(Vec<String>),
    /// These files differ from what the generator would write.
    #[error("these files are out of date; run the generator again: {0:?}")]
    Stale(Vec<PathBuf>),
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io {
            path: path.into(),
            source,
        }
    }

    pub(crate) fn input(path: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self::Input {
            path: path.into(),
            reason: reason.to_string(),
        }
    }

    /// The same error for a kind whose patterns begin at the object, not at its spec.
    pub(crate) fn counted_from_object(mut self) -> Self {
        if let Self::Field { path, .. } = &mut self {
            *path = path.strip_prefix("spec.").unwrap_or_default().to_owned();
        }
        self
    }

    pub(crate) fn field(kind: &str, pattern: impl ToString, reason: impl Into<String>) -> Self {
        let pattern = pattern.to_string();
        let dot = if pattern.is_empty() || pattern.starts_with('[') {
            ""
        } else {
            "."
        };
        Self::Field {
            kind: kind.to_owned(),
            path: format!("spec{dot}{pattern}"),
            reason: reason.into(),
        }
    }
}
