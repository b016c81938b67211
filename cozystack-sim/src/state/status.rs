//! A HelmRelease's status.

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) const READY: &str = "Ready";
pub(crate) const RELEASED: &str = "Released";
pub(crate) const RECONCILING: &str = "Reconciling";
/// Stored with the HelmRelease, though only an application shows it.
pub(crate) const WORKLOADS_READY: &str = "WorkloadsReady";

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    #[serde(skip_serializing_if = "Conditions::is_empty")]
    pub(crate) conditions: Conditions,
    /// -1 until a reconcile has run to its end.
    pub(crate) observed_generation: i64,
    #[serde(flatten)]
    pub(crate) last_attempted: Option<LastAttempted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_attempted_revision: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_attempted_release_action: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_handled_reconcile_at: Option<Value>,
    /// Newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) history: Vec<Snapshot>,
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) failures: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Default for Status {
    fn default() -> Self {
        Self {
            conditions: Conditions::default(),
            observed_generation: -1,
            last_attempted: None,
            last_attempted_revision: None,
            last_attempted_release_action: None,
            last_handled_reconcile_at: None,
            history: Vec::new(),
            failures: 0,
        }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct LastAttempted {
    #[serde(rename = "lastAttemptedGeneration")]
    pub(crate) generation: i64,
    #[serde(rename = "lastAttemptedConfigDigest")]
    pub(crate) config_digest: String,
    #[serde(rename = "storageNamespace")]
    pub(crate) storage_namespace: String,
}

/// One Helm revision, as Flux saw it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Snapshot {
    pub(crate) name: String,
    pub(crate) namespace: String,
    pub(crate) version: u32,
    pub(crate) status: &'static str,
    pub(crate) chart_name: String,
    pub(crate) chart_version: &'static str,
    pub(crate) config_digest: String,
    pub(crate) last_deployed: String,
}

/// The part of an application's status that a test can set.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ApplicationStatus {
    pub(crate) version: Option<String>,
    pub(crate) conditions: Conditions,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Condition {
    #[serde(rename = "type")]
    kind: String,
    pub(crate) status: String,
    last_transition_time: String,
    #[serde(default)]
    pub(crate) reason: String,
    #[serde(default)]
    pub(crate) message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    observed_generation: Option<i64>,
}

impl Condition {
    pub(crate) fn new(kind: &str, holds: Option<bool>, reason: &str, message: &str) -> Self {
        let status = match holds {
            Some(true) => "True",
            Some(false) => "False",
            None => "Unknown",
        };
        Self {
            kind: kind.to_owned(),
            status: status.to_owned(),
            last_transition_time: String::new(),
            reason: reason.to_owned(),
            message: message.to_owned(),
            observed_generation: None,
        }
    }

    pub(crate) fn content(&self) -> [&str; 3] {
        [&self.status, &self.reason, &self.message]
    }
}

/// When a status is written, and the generation that the object has then.
pub(crate) struct Stamp {
    pub(crate) time: String,
    pub(crate) generation: i64,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct Conditions(Vec<Condition>);

impl Conditions {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&Condition> {
        self.0.iter().find(|each| each.kind == kind)
    }

    pub(crate) fn is_true(&self, kind: &str) -> bool {
        self.get(kind).is_some_and(|it| it.status == "True")
    }

    pub(crate) fn remove(&mut self, kind: &str) {
        self.0.retain(|each| each.kind != kind);
        self.date_workloads();
    }

    /// As in Flux, the time moves whenever the status, the reason or the message does.
    pub(crate) fn set(&mut self, mut new: Condition, stamp: &Stamp) {
        let same = self
            .get(&new.kind)
            .filter(|old| old.content() == new.content());
        let time = same.map_or(&stamp.time, |old| &old.last_transition_time);
        new.last_transition_time = time.clone();
        new.observed_generation = Some(stamp.generation);
        self.0.retain(|each| each.kind != new.kind);
        self.0.push(new);
        (self.0).sort_by_key(|each| (each.kind != RECONCILING, each.kind.clone()));
        self.date_workloads();
    }

    /// Sets `Released`, and `Ready`, which mirrors it.
    pub(crate) fn set_outcome(&mut self, holds: bool, reason: &str, message: &str, stamp: &Stamp) {
        for kind in [RELEASED, READY] {
            self.set(Condition::new(kind, Some(holds), reason, message), stamp);
        }
    }

    /// `WorkloadsReady` has no time of its own: the server gives it the latest of the others.
    fn date_workloads(&mut self) {
        let others = self.0.iter().filter(|each| each.kind != WORKLOADS_READY);
        let latest = others.map(|each| each.last_transition_time.clone()).max();
        let workloads = self.0.iter_mut().find(|each| each.kind == WORKLOADS_READY);
        if let (Some(workloads), Some(latest)) = (workloads, latest) {
            workloads.last_transition_time = latest;
        }
    }
}
