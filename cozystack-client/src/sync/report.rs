use std::fmt;

use cozystack_validate::Findings;
use serde::{Serialize, Serializer};

use super::{
    blocker::Blocker,
    change::{Change, Kept},
    error::Error,
    event::Event,
    execute::{Execution, Executor},
    plan::{Report, Steps},
};
use crate::ObjectId;

/// What a sync will do, decided before anything is written. Made by
/// [`Syncer::plan`](super::Syncer::plan).
///
/// It displays as the diff, and serializes as a report. Both have every secret masked, so a report
/// cannot be applied.
pub struct Plan {
    report: Report,
    steps: Steps,
    executor: Executor,
}

impl Plan {
    pub(super) fn new((report, steps): (Report, Steps), executor: Executor) -> Self {
        Self {
            report,
            steps,
            executor,
        }
    }

    /// The creates and updates in the order in which they are made, and then the deletions.
    pub fn changes(&self) -> &[Change] {
        &self.report.changes
    }

    /// Whether any object is created, updated or deleted.
    pub fn has_changes(&self) -> bool {
        !self.report.changes.is_empty()
    }

    /// The objects of the set that match already.
    pub fn unchanged(&self) -> &[ObjectId] {
        &self.report.unchanged
    }

    /// The objects that have left the set and are not pruned.
    pub fn kept(&self) -> &[Kept] {
        &self.report.retained
    }

    /// The validator's errors and warnings about the applications. [`Finding::object`] is the
    /// position in the set.
    ///
    /// [`Finding::object`]: cozystack_validate::Finding::object
    pub fn findings(&self) -> &Findings {
        &self.report.findings
    }

    /// All that stops the plan. With any, [`apply`](Self::apply) writes nothing.
    pub fn blockers(&self) -> &[Blocker] {
        &self.report.blockers
    }

    /// The API groups that did not answer. Objects of their kinds are not pruned, and stay in the
    /// inventory for a later sync.
    pub fn unavailable_groups(&self) -> impl Iterator<Item = &str> {
        self.report.unavailable_groups.keys().map(String::as_str)
    }

    /// Executes the plan: records the set, writes stage by stage, waits, and prunes. The call may
    /// be cancelled at any point.
    ///
    /// # Errors
    ///
    /// - [`Error::Refused`] if the plan has [`blockers`](Self::blockers).
    /// - [`Error::Failed`] if a write or a delete fails. That includes a conflict: an application
    ///   has changed since the plan, another inventory has taken an object, or another sync of the
    ///   set has run.
    /// - [`Error::Unhealthy`] or [`Error::Timeout`] if the set does not become ready, what is
    ///   pruned does not go, or another sync does not give up the inventory's lock.
    /// - [`Error::Inventory`] or [`Error::Client`] if the inventory or an object cannot be read.
    pub async fn apply(&self) -> Result<(), Error> {
        match self.execute().await? {
            Execution::Done => Ok(()),
            Execution::Stale(objects) => Err(Error::conflict(objects)),
        }
    }

    pub(super) async fn execute(&self) -> Result<Execution, Error> {
        if !self.report.blockers.is_empty() {
            return Err(Error::Refused(self.report.blockers.clone()));
        }
        // The future is large, and would otherwise be copied on the caller's stack.
        Box::pin(self.executor.run(&self.steps)).await
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let is_idle = self.report.changes.is_empty() && self.report.blockers.is_empty();
        (is_idle.then_some(Event::NoChanges).into_iter())
            .chain(self.report.changes.iter().map(Event::Planned))
            .chain(self.report.retained.iter().map(Event::Kept))
            .chain(self.report.findings.warnings().map(Event::Warning))
            .chain(
                self.report
                    .unavailable_groups
                    .iter()
                    .map(|(group, reason)| Event::Unavailable { group, reason }),
            )
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let events = self.events().map(|event| event.to_string());
        let blockers = self
            .report
            .blockers
            .iter()
            .map(|it| format!("refused: {it}"));
        f.write_str(&Vec::from_iter(events.chain(blockers)).join("\n"))
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report.serialize(serializer)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plan").field(&self.report).finish()
    }
}
