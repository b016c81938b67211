use std::fmt;

use cozystack_schema::{Path, printable};
use serde::Serialize;

/// What an [`UpgradeNote`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// The platform moves or writes a value, and the conversion does the same.
    Migrated,
    /// A field stops being served, and the conversion drops it.
    Dropped,
    /// An unset field gets another default.
    DefaultMoves,
    /// Worker machines are replaced.
    Rolls,
    /// The same spec behaves differently, or the result may not be what the platform holds.
    Caution,
    /// A kind stops being served. The application is passed on as it is.
    KindRemoved,
    /// Something has no counterpart, and needs a decision.
    NotConverted,
    /// The later release refuses what the earlier one took.
    NewError,
    /// Both releases refuse it.
    OldError,
}

/// One line of an [`UpgradeReport`](crate::UpgradeReport).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UpgradeNote {
    /// The kind of the application: one that was given, or a pool that was made.
    pub kind: String,
    /// Its namespace, if it names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// Its name.
    pub name: String,
    /// What the note is about.
    pub topic: Topic,
    /// The validator's rule, where one is behind the note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The field, or the empty path for the whole application.
    pub path: Path,
    /// What happens. It quotes no secret, and the wording may change between versions.
    pub message: String,
    /// The position, among those that were given, of the application that this one comes from.
    #[serde(skip)]
    pub source: usize,
    /// The field there. It differs from `path` only for a pool that was made of a node group.
    #[serde(skip)]
    pub source_path: Path,
}

impl Topic {
    /// The name that it displays and serializes as, such as `default-moves`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Migrated => "migrated",
            Self::Dropped => "dropped",
            Self::DefaultMoves => "default-moves",
            Self::Rolls => "rolls",
            Self::Caution => "caution",
            Self::KindRemoved => "kind-removed",
            Self::NotConverted => "not-converted",
            Self::NewError => "new-error",
            Self::OldError => "old-error",
        }
    }

    /// Whether someone has to act before the converted applications can be used.
    pub fn is_error(self) -> bool {
        matches!(
            self,
            Self::KindRemoved | Self::NotConverted | Self::NewError | Self::OldError
        )
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for UpgradeNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self
            .rule
            .as_ref()
            .map(|rule| format!("[{rule}]"))
            .unwrap_or_default();
        let namespace = self
            .namespace
            .as_ref()
            .map(|name| format!("{name}/"))
            .unwrap_or_default();
        let path = if self.path.segments().is_empty() {
            String::new()
        } else {
            format!("{}: ", self.path)
        };
        let Self {
            topic,
            kind,
            name,
            message,
            ..
        } = self;
        f.write_str(&printable(&format!(
            "{topic}{rule}: {kind} {namespace}{name}: {path}{message}"
        )))
    }
}
