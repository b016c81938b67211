//! Shortcuts on the generated types.

use super::{
    ApplicationDefinition, ApplicationRef, Condition, ConditionStatus, JobPhase, LocalRef,
};
use crate::GROUP;

impl ApplicationRef {
    /// The application of this kind and name, with its group spelled out.
    pub fn new(kind: impl Into<String>, name: impl Into<String>) -> Self {
        Self::default()
            .with_api_group(GROUP)
            .with_kind(kind)
            .with_name(name)
    }
}

impl LocalRef {
    /// The object of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self::default().with_name(name)
    }
}

impl JobPhase {
    /// Whether the job has ended, well or badly.
    pub fn is_final(&self) -> bool {
        *self == Self::SUCCEEDED || *self == Self::FAILED
    }
}

impl Condition {
    /// Whether the status is `True`.
    pub fn is_true(&self) -> bool {
        self.status.get() == Some(&ConditionStatus::TRUE)
    }
}

impl ApplicationDefinition {
    /// The kind that it declares, for a [`catalog`](crate::catalog).
    ///
    /// # Errors
    ///
    /// As for [`Definition::from_manifest`](crate::Definition::from_manifest).
    pub fn definition(&self) -> Result<crate::Definition, cozystack_schema::DefinitionError> {
        crate::Definition::from_manifest(&serde_json::json!({
            "metadata": {"name": self.metadata.name},
            "spec": {
                "application": self.spec.application.get(),
                "dashboard": self.spec.dashboard.get(),
                "release": self.spec.release.get(),
            },
        }))
    }
}
