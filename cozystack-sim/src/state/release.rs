//! The HelmRelease behind an application, or one that a chart makes.

use std::hash::{DefaultHasher, Hash, Hasher};

use cozystack_schema::Definition;
use serde_json::{Map, Value, json};

use super::{
    labels::{TENANT_MODULE_LABEL, lineage_labels},
    object::Key,
    status::{READY, Status},
};

pub(crate) const FINALIZER: &str = "finalizers.fluxcd.io";
pub(crate) const CHART_VERSION: &str = "0.0.0+simulated";

#[derive(Clone)]
pub(crate) struct HelmRelease {
    pub(crate) key: Key,
    /// The application's kind and name. Both are empty for a chart's inner release.
    pub(crate) kind: String,
    pub(crate) name: String,
    /// As they are stored, so an application's keys have their prefix.
    pub(crate) labels: Map<String, Value>,
    pub(crate) annotations: Map<String, Value>,
    pub(crate) finalizers: Vec<String>,
    pub(crate) values: Value,
    pub(crate) suspend: bool,
    pub(crate) uid: String,
    pub(crate) created: String,
    pub(crate) deleted: Option<String>,
    pub(crate) generation: i64,
    pub(crate) status: Status,
    /// Whether a Tenant's chart made it.
    pub(crate) is_module: bool,
    /// The generation whose status a test has set, and Flux leaves alone.
    pub(crate) set_by_hand: Option<i64>,
    /// The `resourceVersion` at which a test last turned `Ready` to `Unknown`.
    pub(crate) attempt_began_from: u64,
    pub(crate) workloads_set_by_hand: bool,
}

impl HelmRelease {
    pub(crate) fn inner(key: Key, values: Value) -> Self {
        Self {
            key,
            kind: String::new(),
            name: String::new(),
            labels: Map::new(),
            annotations: Map::new(),
            finalizers: Vec::new(),
            values,
            suspend: false,
            uid: String::new(),
            created: String::new(),
            deleted: None,
            generation: 1,
            status: Status::default(),
            is_module: false,
            set_by_hand: None,
            attempt_began_from: 0,
            workloads_set_by_hand: false,
        }
    }

    pub(crate) fn new(definition: &Definition, namespace: &str, name: &str, values: Value) -> Self {
        let key = Key::new(namespace, &definition.release_name(name));
        Self {
            kind: definition.kind().to_owned(),
            name: name.to_owned(),
            ..Self::inner(key, values)
        }
    }

    pub(crate) fn is_application(&self) -> bool {
        !self.kind.is_empty()
    }

    pub(crate) fn has_finalizer(&self) -> bool {
        self.finalizers.iter().any(|each| each == FINALIZER)
    }

    pub(crate) fn add_finalizer(&mut self) {
        if !self.has_finalizer() {
            self.finalizers.push(FINALIZER.to_owned());
        }
    }

    /// Whether Helm, waiting for it as a chart's object, would go on.
    pub(crate) fn is_current(&self) -> bool {
        self.status.observed_generation == self.generation && self.status.conditions.is_true(READY)
    }

    pub(crate) fn requested_at(&self) -> Option<&Value> {
        self.annotations.get("reconcile.fluxcd.io/requestedAt")
    }

    pub(crate) fn chart_name(&self) -> String {
        match self.is_application() {
            true => self.kind.to_lowercase(),
            false => "system".to_owned(),
        }
    }

    /// Flux's digest covers the platform's own values too, so no client can compute it.
    pub(crate) fn config_digest(&self) -> String {
        let values = match &self.values {
            Value::Null => "{}".to_owned(),
            values => values.to_string(),
        };
        let mut hasher = DefaultHasher::new();
        (&self.key.namespace, values).hash(&mut hasher);
        format!("sha256:{}", format!("{:016x}", hasher.finish()).repeat(4))
    }

    pub(crate) fn metadata(&self) -> Value {
        let mut metadata = json!({
            "name": self.key.name, "namespace": self.key.namespace, "uid": self.uid,
            "creationTimestamp": self.created, "generation": self.generation,
        });
        if self.is_application() {
            metadata["labels"] = lineage_labels(&self.kind, &self.name);
        }
        for (field, entries) in [("labels", &self.labels), ("annotations", &self.annotations)] {
            for (key, value) in entries {
                metadata[field][key] = value.clone();
            }
        }
        if self.is_module {
            metadata["labels"][TENANT_MODULE_LABEL] = "true".into();
        }
        if !self.finalizers.is_empty() {
            metadata["finalizers"] = self.finalizers.clone().into();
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
        if self.suspend {
            release["spec"]["suspend"] = true.into();
        }
        release
    }
}
