//! The HelmRelease behind an application.

use std::time::Duration;

use cozystack_models::GROUP;
use cozystack_schema::Definition;
use serde_json::{Map, Value, json};

use super::{
    labels::{GROUP_LABEL, KEY_PREFIX, KIND_LABEL, NAME_LABEL, TENANT_MODULE_LABEL},
    object::Key,
    status::{Report, Status},
};

pub(crate) const CHART_VERSION: &str = "0.0.0+simulated";

#[derive(Clone, PartialEq)]
pub(crate) enum Phase {
    /// Done, or waiting to try again.
    Idle,
    /// A change has not been noticed yet.
    Queued,
    /// Helm works on these values.
    Attempting(Value),
}

/// The last release that succeeded.
#[derive(Clone)]
pub(crate) struct Installed {
    pub(crate) values: Value,
    pub(crate) revision: u32,
    pub(crate) report: Report,
}

#[derive(Clone)]
pub(crate) struct HelmRelease {
    pub(crate) key: Key,
    pub(crate) kind: String,
    /// The application's name, labels and annotations, without prefixes.
    pub(crate) name: String,
    pub(crate) labels: Map<String, Value>,
    pub(crate) annotations: Map<String, Value>,
    pub(crate) values: Value,
    pub(crate) uid: String,
    pub(crate) created: String,
    pub(crate) deleted: Option<String>,
    pub(crate) generation: u64,
    pub(crate) has_finalizer: bool,
    pub(crate) status: Status,
    /// Whether a Tenant's chart made it.
    pub(crate) is_module: bool,
    pub(crate) phase: Phase,
    /// Names the one scheduled step that may still run.
    pub(crate) ticket: u64,
    pub(crate) last_reconciled: Duration,
    pub(crate) installed: Option<Installed>,
    pub(crate) workloads_set_by_hand: bool,
    /// The table and name of each object that the chart made.
    pub(crate) outputs: Vec<(&'static str, String)>,
}

impl HelmRelease {
    pub(crate) fn new(definition: &Definition, namespace: &str, name: &str, values: Value) -> Self {
        Self {
            key: Key::new(namespace, &definition.release_name(name)),
            kind: definition.kind().to_owned(),
            name: name.to_owned(),
            labels: Map::new(),
            annotations: Map::new(),
            values,
            uid: String::new(),
            created: String::new(),
            deleted: None,
            generation: 1,
            has_finalizer: false,
            status: Status::default(),
            is_module: false,
            phase: Phase::Idle,
            ticket: 0,
            last_reconciled: Duration::ZERO,
            installed: None,
            workloads_set_by_hand: false,
            outputs: Vec::new(),
        }
    }

    /// Takes what a write sets. Returns whether the values changed.
    pub(crate) fn overwrite(&mut self, draft: HelmRelease) -> bool {
        let changed = self.values != draft.values;
        self.generation += u64::from(changed);
        (self.labels, self.annotations, self.values) =
            (draft.labels, draft.annotations, draft.values);
        changed
    }

    /// The labels that tie an object to this application.
    pub(crate) fn lineage(&self) -> Value {
        json!({GROUP_LABEL: GROUP, KIND_LABEL: self.kind, NAME_LABEL: self.name})
    }

    pub(crate) fn metadata(&self) -> Value {
        let mut metadata = json!({
            "name": self.key.name, "namespace": self.key.namespace, "uid": self.uid,
            "creationTimestamp": self.created, "generation": self.generation, "labels": self.lineage(),
        });
        for (field, entries) in [("labels", &self.labels), ("annotations", &self.annotations)] {
            for (key, value) in entries {
                metadata[field][format!("{KEY_PREFIX}{key}")] = value.clone();
            }
        }
        if self.is_module {
            metadata["labels"][TENANT_MODULE_LABEL] = "true".into();
        }
        if self.has_finalizer {
            metadata["finalizers"] = json!(["finalizers.fluxcd.io"]);
        }
        if let Some(deleted) = &self.deleted {
            metadata["deletionTimestamp"] = deleted.as_str().into();
        }
        metadata
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut release = json!({
            "apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease",
            "spec": {"interval": "5m0s"}, "status": self.status,
        });
        release["metadata"] = self.metadata();
        if !self.values.is_null() {
            release["spec"]["values"] = self.values.clone();
        }
        release
    }

    pub(crate) fn action(&self) -> &'static str {
        if self.installed.is_some() {
            "upgrade"
        } else {
            "install"
        }
    }

    fn chart(&self) -> String {
        format!("{}@{CHART_VERSION}", self.kind.to_lowercase())
    }

    pub(crate) fn succeeded(&self, action: &str, revision: u32) -> String {
        let (Key { namespace, name }, chart) = (&self.key, self.chart());
        format!(
            "Helm {action} succeeded for release {namespace}/{name}.v{revision} with chart {chart}"
        )
    }

    pub(crate) fn outcome(&self, revision: u32, verdict: &Result<(), String>) -> Report {
        let (Key { namespace, name }, action, chart) = (&self.key, self.action(), self.chart());
        let reason = match (self.installed.is_some(), verdict.is_ok()) {
            (false, true) => "InstallSucceeded",
            (false, false) => "InstallFailed",
            (true, true) => "UpgradeSucceeded",
            (true, false) => "UpgradeFailed",
        };
        let message = match verdict {
            Ok(()) => self.succeeded(action, revision),
            Err(why) => format!(
                "Helm {action} failed for release {namespace}/{name} with chart {chart}: {why}"
            ),
        };
        Report {
            holds: Some(verdict.is_ok()),
            reason,
            message,
        }
    }
}
