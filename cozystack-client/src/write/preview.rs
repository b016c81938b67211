use std::fmt;

use cozystack_schema::{Change, Path};
use cozystack_validate::{Findings, Impact};
use serde::Serialize;

use crate::{Allow, ObjectId, Refusal};

/// What a write does to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// It does not exist yet.
    Create,
    /// It is replaced.
    Update,
    /// Nothing differs, so nothing is written.
    Unchanged,
    /// A [sync](crate::sync) prunes it.
    Delete,
}

/// What applying one configuration changes. Every secret in it is masked.
///
/// It displays as a report for people, and serializes as one for programs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Preview {
    /// The application.
    pub object: ObjectId,
    /// Whether it is created, replaced or left alone.
    pub action: Action,
    /// A unified diff of labels, annotations and spec. For an update both sides have the chart's
    /// defaults filled in, since that is what runs.
    pub diff: String,
    /// The values of the spec that an update changes.
    pub changes: Vec<Change>,
    /// What rolls workers, is immutable, or destroys data.
    pub impact: Impact,
    /// Values that are stored now and that the configuration lacks, so that they go back to their
    /// default. Someone else may have set them.
    pub dropped_overrides: Vec<Path>,
    /// Fields that are now set to their default, and so stop following it.
    pub pinned: Vec<Path>,
    /// Fields that were set to their default, and now follow it again.
    pub unpinned: Vec<Path>,
    /// The validator's findings. An error among them stops the write.
    pub findings: Findings,
}

impl Preview {
    pub(crate) fn of_no_change(object: ObjectId) -> Self {
        Self {
            object,
            action: Action::Unchanged,
            diff: String::new(),
            changes: Vec::new(),
            impact: Impact::default(),
            dropped_overrides: Vec::new(),
            pinned: Vec::new(),
            unpinned: Vec::new(),
            findings: Findings::new(),
        }
    }

    /// What in the [`impact`](Self::impact) would make a write refuse, on a handle that is
    /// [`allowing`](crate::Apps::allowing) these.
    pub fn refusal(&self, allowed: &[Allow]) -> Option<Refusal> {
        let (immutable, losses) = (self.impact.immutable(), self.impact.destroys());
        if !immutable.is_empty() && !allowed.contains(&Allow::ImmutableChange) {
            return Some(Refusal::ImmutableChange(immutable.to_vec()));
        }
        (!losses.is_empty() && !allowed.contains(&Allow::DataLoss))
            .then(|| Refusal::DataLoss(losses.to_vec()))
    }

    /// What the diff does not say, one thing a line.
    pub(crate) fn notes(&self) -> Vec<String> {
        fn each<T: fmt::Display>(label: &str, items: &[T]) -> Vec<String> {
            items
                .iter()
                .map(|item| format!("{label}: {item}"))
                .collect()
        }
        [
            each("destroys data", self.impact.destroys()),
            each("immutable", self.impact.immutable()),
            each("rolls workers", self.impact.rolls()),
            each("drops an override", &self.dropped_overrides),
            each("stops following its default", &self.pinned),
            each("follows its default again", &self.unpinned),
        ]
        .concat()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Create => "create",
            Self::Update => "update",
            Self::Unchanged => "unchanged",
            Self::Delete => "delete",
        })
    }
}

impl fmt::Display for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.action, self.object)?;
        self.diff
            .lines()
            .try_for_each(|line| write!(f, "\n{line}"))?;
        self.notes()
            .iter()
            .try_for_each(|note| write!(f, "\n! {note}"))?;
        self.findings
            .iter()
            .try_for_each(|finding| write!(f, "\n{finding}"))
    }
}
