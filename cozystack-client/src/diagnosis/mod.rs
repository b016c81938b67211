//! Why an application is not ready. These are plain values; `operate` gathers them.

mod cause;
mod event;
mod workload;

use std::fmt;

use serde::Serialize;

pub use self::{
    cause::{Cause, CauseKind},
    event::RecentEvent,
    workload::{WorkloadKind, WorkloadState},
};
use crate::ObjectId;

/// Why an application is not ready, and what to do. Made by [`Apps::diagnose`](crate::Apps::diagnose).
///
/// It displays as a summary with the causes below it, and `{:#}` adds the workloads and Events.
/// Secrets are masked in all of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diagnosis {
    /// The application.
    pub object: ObjectId,
    /// How it stands, such as `1 of 3 instances is up`.
    pub summary: String,
    /// What is wrong, the most likely root cause first.
    pub causes: Vec<Cause>,
    /// Its pods, volumes, load balancers and buckets.
    pub workloads: Vec<WorkloadState>,
    /// The last 20 Events about it and its parts, the newest first.
    pub events: Vec<RecentEvent>,
}

impl Diagnosis {
    /// Whether the current spec is installed, and nothing is wrong with what it runs.
    pub fn is_healthy(&self) -> bool {
        self.causes.is_empty()
    }

    /// The first cause of a kind, if there is one.
    pub fn cause(&self, kind: CauseKind) -> Option<&Cause> {
        self.causes.iter().find(|cause| cause.kind == kind)
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.object, self.summary)?;
        for cause in &self.causes {
            write!(f, "\n  {}\n    {}", cause.message, cause.advice)?;
        }
        if f.alternate() {
            write_section(f, "workloads", &self.workloads)?;
            write_section(f, "events", &self.events)?;
        }
        Ok(())
    }
}

fn write_section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    lines: &[impl fmt::Display],
) -> fmt::Result {
    if !lines.is_empty() {
        write!(f, "\n{title}:")?;
    }
    lines.iter().try_for_each(|line| write!(f, "\n  {line}"))
}
