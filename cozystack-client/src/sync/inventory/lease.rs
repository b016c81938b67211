//! The lock on a ConfigMap inventory. It is an annotation, since Talos reads every key as a member.

use std::time::Duration;

use k8s_openapi::{
    api::core::v1::ConfigMap, apimachinery::pkg::apis::meta::v1::Time, jiff::Timestamp,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

const LOCK: &str = "sdk.cozystack.io/inventory-lock";

/// How long a lock outlives its last renewal, and so how long a killed sync holds up the next.
pub(crate) const LEASE: Duration = Duration::from_secs(30);

#[derive(Deserialize, Serialize)]
pub(super) struct Lease {
    pub(super) holder: String,
    /// By the server's clock.
    pub(super) expires: Time,
}

impl Lease {
    /// One that cannot be read locks nothing.
    pub(super) fn of(stored: &ConfigMap) -> Option<Self> {
        serde_json::from_str(stored.metadata.annotations.as_ref()?.get(LOCK)?).ok()
    }

    pub(super) fn is_held_by(stored: &ConfigMap, holder: &str) -> bool {
        Self::of(stored).is_some_and(|lease| lease.holder == holder)
    }

    pub(super) fn grant(stored: &mut ConfigMap, holder: &str, now: Timestamp) {
        let lease = Self {
            holder: holder.to_owned(),
            expires: Time(now.saturating_add(LEASE).unwrap_or(now)),
        };
        let annotations = stored.metadata.annotations.get_or_insert_default();
        annotations.insert(LOCK.to_owned(), json!(lease).to_string());
    }

    pub(super) fn revoke(stored: &mut ConfigMap) {
        stored
            .metadata
            .annotations
            .as_mut()
            .map(|all| all.remove(LOCK));
    }
}
