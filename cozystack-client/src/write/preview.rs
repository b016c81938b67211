use std::fmt;

use cozystack_schema::{Change, Path};
use cozystack_validate::{Findings, Impact, Resources};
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
    /// What restarts pods, rolls workers, is immutable, or destroys data.
    pub impact: Impact,
    /// By how much the application's footprint grows, or shrinks if negative. `None` if nothing is
    /// written, or if the footprint cannot be worked out.
    pub footprint: Option<Resources>,
    /// Values that are stored now and that the configuration lacks, so that they go back to their
    /// default. Someone else may have set them.
    pub dropped_overrides: Vec<Path>,
    /// Fields that are now set to their default, and so stop following it.
    pub pinned: Vec<Path>,
    /// Fields that were set to their default, and now follow it again.
    pub unpinned: Vec<Path>,
    /// The validator's findings. An error among them stops the write.
    pub findings: Findings,
    /// Values that another tool may have stored, and that the configuration lacks. A tenant's read
    /// cannot tell, so the diff does not show them.
    pub hidden_values: Vec<Path>,
    /// What stops the write besides its impact.
    #[serde(skip)]
    pub(crate) obstacles: Vec<Refusal>,
}

impl Preview {
    pub(crate) fn of_no_change(object: ObjectId) -> Self {
        Self {
            object,
            action: Action::Unchanged,
            diff: String::new(),
            changes: Vec::new(),
            impact: Impact::default(),
            footprint: None,
            dropped_overrides: Vec::new(),
            pinned: Vec::new(),
            unpinned: Vec::new(),
            findings: Findings::new(),
            hidden_values: Vec::new(),
            obstacles: Vec::new(),
        }
    }

    /// What would make the write refuse, on a handle that is [`allowing`](crate::Apps::allowing)
    /// these: its [`impact`](Self::impact), a suspended Helm release, or another owner.
    pub fn refusal(&self, allowed: &[Allow]) -> Option<Refusal> {
        let (immutable, losses) = (self.impact.immutable(), self.impact.destroys());
        let impact = [
            (!immutable.is_empty()).then(|| Refusal::ImmutableChange(immutable.to_vec())),
            (!losses.is_empty()).then(|| Refusal::DataLoss(losses.to_vec())),
        ];
        let mut all = self
            .obstacles
            .iter()
            .cloned()
            .chain(impact.into_iter().flatten());
        all.find(|refusal| !refusal.is_lifted_by(allowed))
    }

    /// Whether a finding stops the write. A change that cannot take effect is a refusal instead.
    pub(crate) fn is_invalid(&self) -> bool {
        let is_refusal = !self.impact.immutable().is_empty();
        let mut errors = self.findings.errors();
        errors.any(|error| !(is_refusal && error.rule == "change.refused"))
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
            each("refused", &self.obstacles),
            each("destroys data", self.impact.destroys()),
            each("immutable", self.impact.immutable()),
            each("rolls workers", self.impact.rolls()),
            each("restarts", self.impact.restarts()),
            each("drops an override", &self.dropped_overrides),
            each("may drop what another tool stored", &self.hidden_values),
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
        if let Some(growth) = self.footprint.as_ref().filter(|it| !it.is_zero()) {
            write!(f, "\nfootprint: {growth:+}")?;
        }
        self.findings
            .iter()
            .try_for_each(|finding| write!(f, "\n{finding}"))
    }
}
