use std::fmt;

use cozystack_schema::Path;
use cozystack_validate::{Impact, Resources};
use serde::Serialize;

use super::resource::Target;
use crate::{Action, ObjectId};

/// What a sync does to one object. Every secret in it is masked.
///
/// It displays as `< ACTION Kind namespace/name`, then the diff, each note after a `!`, and the
/// footprint's difference.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Change {
    /// Create, update or delete.
    pub action: Action,
    /// The object's API group and version.
    pub api_version: String,
    /// The object.
    #[serde(flatten)]
    pub object: ObjectId,
    /// A unified diff, from the live object to the wanted one.
    pub diff: String,
    /// What the diff does not say, for people.
    pub notes: Vec<String>,
    /// For an application: what restarts pods, rolls workers, is immutable, or destroys data.
    pub impact: Impact,
    /// For an application: the stored values that the set lacks, and that go back to their default.
    /// Someone else may have set them.
    pub dropped_overrides: Vec<Path>,
    /// For an application: by how much its footprint grows, or shrinks if negative. `None` if that
    /// cannot be worked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footprint: Option<Resources>,
}

/// An object that has left the set and is not deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Kept {
    /// The object.
    #[serde(flatten)]
    pub object: ObjectId,
    /// Why it stays, for people.
    pub reason: String,
}

impl Change {
    pub(crate) fn new(action: Action, target: &Target, diff: String) -> Self {
        Self {
            action,
            api_version: target.resource.api_version.clone(),
            object: target.key.id(),
            diff,
            notes: Vec::new(),
            impact: Impact::default(),
            dropped_overrides: Vec::new(),
            footprint: None,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "< {} {}", self.action, self.object)?;
        for line in self.diff.lines() {
            write!(f, "\n{line}")?;
        }
        let mut notes = self.notes.iter();
        notes.try_for_each(|note| write!(f, "\n! {note}"))?;
        match self.footprint.as_ref().filter(|it| !it.is_zero()) {
            Some(growth) => write!(f, "\nfootprint: {growth:+}"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "keeping {}: {}", self.object, self.reason)
    }
}
