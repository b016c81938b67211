//! The stored data that goes with an ordinary object.

use cozystack_validate::Loss;
use serde_json::Value;

use crate::sync::key::Key;

pub(super) fn of_deletion(key: &Key, live: &Value) -> Option<Loss> {
    let spec = &live["spec"];
    let what = match key.group_kind() {
        ("", "PersistentVolume") if spec["persistentVolumeReclaimPolicy"] == "Retain" => {
            return None;
        }
        ("", "PersistentVolume" | "PersistentVolumeClaim") | ("cdi.kubevirt.io", "DataVolume") => {
            "the volume and all that is on it"
        }
        ("apps", "StatefulSet")
            if spec["persistentVolumeClaimRetentionPolicy"]["whenDeleted"] == "Delete" =>
        {
            "the volumes of its pods"
        }
        ("snapshot.storage.k8s.io", "VolumeSnapshot" | "VolumeSnapshotContent") => "the snapshot",
        ("backups.cozystack.io", "Backup") => "the backup",
        _ => return None,
    };
    Some(Loss::possible_on_deletion(what))
}
