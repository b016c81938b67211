//! What speaks against deleting one object.

use cozystack_schema::printable;
use cozystack_validate::Loss;
use serde_json::Value;

use crate::sync::{Inventory, inventory::Ownership, key::Key, live::Live};

/// The annotations or labels that keep an object: two of cli-utils, Flux's, and the platform's.
const KEEP: [(&str, &str); 4] = [
    ("cli-utils.sigs.k8s.io/on-remove", "keep"),
    ("client.lifecycle.config.k8s.io/deletion", "detach"),
    ("kustomize.toolkit.fluxcd.io/prune", "disabled"),
    ("platform.cozystack.io/no-delete", "true"),
];

pub(super) fn reason_to_keep(inventory: &Inventory, live: &Live) -> Option<String> {
    let is_set = |(key, value): &&(&str, &str)| {
        let mut given = [live.annotation(key), live.label(key)]
            .into_iter()
            .flatten();
        given.any(|given| given.eq_ignore_ascii_case(value))
    };
    match inventory.ownership(live) {
        Ownership::Nobodys => Some("it does not carry this inventory's mark".to_owned()),
        Ownership::Anothers(owner) => Some(format!(
            "it belongs to the inventory {} now",
            printable(&owner)
        )),
        Ownership::Ours => {
            (KEEP.iter().find(is_set)).map(|(key, value)| format!("it has `{key}: {value}`"))
        }
    }
}

/// The stored data that goes with an ordinary object.
pub(super) fn loss(key: &Key, live: &Value) -> Option<Loss> {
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
