//! Which ordinary objects store data, and which claims belong to a StatefulSet.

use std::ops::Range;

use serde_json::Value;

use super::key::Key;

/// What an object of this kind stores.
pub(crate) fn stored_in(key: &Key) -> Option<&'static str> {
    match key.group_kind() {
        ("", "PersistentVolume" | "PersistentVolumeClaim") | ("cdi.kubevirt.io", "DataVolume") => {
            Some("the volume")
        }
        ("snapshot.storage.k8s.io", "VolumeSnapshot" | "VolumeSnapshotContent") => {
            Some("the snapshot")
        }
        ("backups.cozystack.io", "Backup") => Some("the backup"),
        _ => None,
    }
}

/// Whether this is a StatefulSet that deletes its pods' claims `when` it is deleted or scaled.
pub(crate) fn deletes_claims(key: &Key, object: &Value, when: &str) -> bool {
    key.group_kind() == ("apps", "StatefulSet")
        && object["spec"]["persistentVolumeClaimRetentionPolicy"][when] == "Delete"
}

/// Whether an update removes pods of a StatefulSet together with their claims.
pub(crate) fn loses_claims(key: &Key, before: &Value, after: &Value) -> bool {
    let (old, new) = (ordinals(before), ordinals(after));
    deletes_claims(key, after, "whenScaled")
        && before["spec"]["volumeClaimTemplates"].get(0).is_some()
        && !old.is_empty()
        && (old.start < new.start || old.end > new.end)
}

/// The numbers of a StatefulSet's pods.
pub(crate) fn ordinals(stateful_set: &Value) -> Range<i64> {
    let spec = &stateful_set["spec"];
    let start = spec["ordinals"]["start"].as_i64().unwrap_or(0);
    start..start.saturating_add(spec["replicas"].as_i64().unwrap_or(1))
}

/// The number of the StatefulSet's pod that has this claim, which is named `TEMPLATE-SET-NUMBER`.
pub(crate) fn ordinal_of(claim: &Key, key: &Key, stateful_set: &Value) -> Option<i64> {
    let (stem, ordinal) = claim.name.rsplit_once('-')?;
    let template = stem.strip_suffix(&key.name)?.strip_suffix('-')?;
    let mut templates = stateful_set["spec"]["volumeClaimTemplates"]
        .as_array()?
        .iter();
    let is_its_claim = claim.is_claim()
        && claim.namespace == key.namespace
        && templates.any(|it| it["metadata"]["name"] == template);
    ordinal.parse().ok().filter(|_| is_its_claim)
}
