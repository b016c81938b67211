use kube::core::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

/// A pod, mostly untyped: `k8s-openapi`'s type is large, and differs by Kubernetes version.
#[derive(Deserialize)]
pub(super) struct Pod {
    pub(super) metadata: ObjectMeta,
    #[serde(default)]
    spec: Value,
    #[serde(default)]
    status: Value,
}

impl Pod {
    pub(super) fn name(&self) -> &str {
        self.metadata.name.as_deref().unwrap_or_default()
    }

    pub(super) fn phase(&self) -> &str {
        self.status["phase"].as_str().unwrap_or("Pending")
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.phase(), "Succeeded" | "Failed")
    }

    pub(super) fn is_terminating(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.condition("Ready")["status"] == "True"
    }

    /// A Job's pod does one task, and is no instance of the application.
    pub(super) fn belongs_to_job(&self) -> bool {
        let mut owners = self.metadata.owner_references.iter().flatten();
        owners.any(|owner| owner.kind == "Job")
    }

    /// Null if there is none.
    pub(super) fn condition(&self, type_: &str) -> &Value {
        let found = items(&self.status["conditions"]).find(|each| each["type"] == type_);
        found.unwrap_or(&Value::Null)
    }

    pub(super) fn container_statuses(&self) -> impl Iterator<Item = &Value> {
        items(&self.status["initContainerStatuses"]).chain(items(&self.status["containerStatuses"]))
    }

    pub(super) fn claims(&self) -> impl Iterator<Item = &str> {
        items(&self.spec["volumes"])
            .filter_map(|volume| volume["persistentVolumeClaim"]["claimName"].as_str())
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
