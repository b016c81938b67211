use std::fmt;

use cozystack_schema::Path;
use serde::Serialize;

/// One consequence of a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The field that changes.
    pub path: Path,
    /// What happens. It quotes no secret.
    pub message: String,
}

/// Data that a change destroys, or may destroy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The field that changes, or the entry that goes. It is empty for a deletion.
    pub path: Path,
    /// What is lost. It quotes no secret.
    pub message: String,
    /// False where the outcome is up to an operator, or is not known.
    pub certain: bool,
}

impl Effect {
    pub(super) fn new(path: Path, message: &str) -> Self {
        Self {
            path,
            message: message.to_owned(),
        }
    }
}

impl Loss {
    /// For the client, which also deletes objects that are not applications.
    #[doc(hidden)]
    pub fn possible_on_deletion(what: &str) -> Self {
        Self {
            path: Path::root(),
            message: format!("deleting it may destroy {what}"),
            certain: false,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.segments().is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}
