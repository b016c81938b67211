//! A release's conditions.

use serde::{Deserialize, Serialize};

pub(crate) const READY: &str = "Ready";
pub(crate) const RELEASED: &str = "Released";
pub(crate) const WORKLOADS_READY: &str = "WorkloadsReady";

/// Read as an application's status, and written as a HelmRelease's.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Status {
    #[serde(
        rename(serialize = "lastAttemptedRevision"),
        skip_serializing_if = "Option::is_none"
    )]
    pub(crate) version: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<Condition>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Condition {
    #[serde(rename = "type")]
    kind: String,
    status: String,
    last_transition_time: String,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    message: String,
}

impl Condition {
    fn content(&self) -> [&str; 3] {
        [&self.status, &self.reason, &self.message]
    }
}

/// What a condition says.
#[derive(Clone)]
pub(crate) struct Report {
    pub(crate) holds: Option<bool>,
    pub(crate) reason: &'static str,
    pub(crate) message: String,
}

impl Report {
    pub(crate) fn of_workloads(operational: Option<bool>) -> Self {
        let (reason, message) = match operational {
            Some(true) => ("WorkloadMonitorCheck", "All workloads are operational"),
            Some(false) => ("WorkloadMonitorCheck", "Some workload is not operational"),
            None => ("Pending", "Some workload has not been looked at yet"),
        };
        Self {
            holds: operational,
            reason,
            message: message.into(),
        }
    }
}

impl Status {
    pub(crate) fn remove(&mut self, kind: &str) {
        self.conditions.retain(|each| each.kind != kind);
    }

    pub(crate) fn has(&self, kind: &str) -> bool {
        self.conditions.iter().any(|each| each.kind == kind)
    }

    /// As in Flux, the time moves whenever the status, the reason or the message does.
    pub(crate) fn set(&mut self, kind: &str, report: &Report, now: &str) {
        let status = match report.holds {
            Some(true) => "True",
            Some(false) => "False",
            None => "Unknown",
        };
        let new = Condition {
            kind: kind.to_owned(),
            status: status.to_owned(),
            last_transition_time: now.to_owned(),
            reason: report.reason.to_owned(),
            message: report.message.clone(),
        };
        match self.conditions.iter_mut().find(|each| each.kind == kind) {
            Some(old) if old.content() == new.content() => {}
            Some(old) => *old = new,
            None => self.conditions.push(new),
        }
        self.conditions.sort_by(|a, b| a.kind.cmp(&b.kind));
        self.date_workloads();
    }

    /// `WorkloadsReady` has no time of its own: the server gives it the latest of the others.
    fn date_workloads(&mut self) {
        let others = self
            .conditions
            .iter()
            .filter(|each| each.kind != WORKLOADS_READY);
        let latest = others.map(|each| each.last_transition_time.clone()).max();
        let workloads = self
            .conditions
            .iter_mut()
            .find(|each| each.kind == WORKLOADS_READY);
        if let (Some(workloads), Some(latest)) = (workloads, latest) {
            workloads.last_transition_time = latest;
        }
    }
}
