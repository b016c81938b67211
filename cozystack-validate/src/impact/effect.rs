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

/// A change that cannot take effect, for the validator to report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) path: Path,
    pub(crate) message: String,
    /// The id of the rule that reports it, if that is not the general one.
    pub(crate) rule: Option<String>,
}

/// What the walks over marks and facts find. Of two of a sort at one path, the first counts.
#[derive(Default)]
pub(super) struct Consequences {
    pub(super) refused: Vec<Refusal>,
    /// Changes to immutable fields that take effect all the same, by replacing workers.
    pub(super) immutable: Vec<Effect>,
    pub(super) rolls: Vec<Effect>,
    pub(super) restarts: Vec<Effect>,
    pub(super) destroys: Vec<Loss>,
}

impl Consequences {
    pub(super) fn refuse(&mut self, path: Path, message: &str, rule: Option<&String>) {
        if !self.refused.iter().any(|earlier| earlier.path == path) {
            let (message, rule) = (message.to_owned(), rule.cloned());
            self.refused.push(Refusal {
                path,
                message,
                rule,
            });
        }
    }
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
    /// `cause` is the subject of the message, such as "lowering it".
    pub(super) fn new(path: Path, cause: &str, what: &str, certain: bool) -> Self {
        let verb = if certain { "destroys" } else { "may destroy" };
        Self {
            path,
            message: format!("{cause} {verb} {what}"),
            certain,
        }
    }

    /// For the client, which also deletes objects that are not applications.
    #[doc(hidden)]
    pub fn possible_on_deletion(what: &str) -> Self {
        Self::new(Path::root(), "deleting it", what, false)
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
