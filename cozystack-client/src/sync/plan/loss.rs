//! The stored data that goes with a change or a deletion of an ordinary object.

use cozystack_schema::Path;
use cozystack_validate::Loss;
use serde_json::Value;

use crate::{
    ObjectId,
    sync::{key::Key, read::Stored, volumes},
};

/// What an object itself stores.
pub(super) fn of_deletion(key: &Key, live: &Value) -> Option<Loss> {
    if volumes::deletes_claims(key, live, "whenDeleted") {
        return Some(Loss::possible_on_deletion("the volumes of its pods"));
    }
    let is_retained = live["spec"]["persistentVolumeReclaimPolicy"] == "Retain";
    volumes::stored_in(key)
        .filter(|_| !is_retained)
        .map(Loss::possible_on_deletion)
}

/// What another object stores that a deletion takes along.
pub(super) fn of_dependent(key: &Key) -> Option<Loss> {
    let what = volumes::stored_in(key)?;
    Some(Loss::possible_on_deletion(&format!(
        "{what} of {}",
        key.id()
    )))
}

pub(super) fn of_update(key: &Key, before: &Value, after: &Value) -> Option<Loss> {
    const POLICY: &str = "persistentVolumeReclaimPolicy";
    let (field, message) = if volumes::loses_claims(key, before, after) {
        (
            "replicas",
            "with `whenScaled: Delete`, each pod that is removed takes its volumes along",
        )
    } else if before["spec"][POLICY] == "Retain"
        && after["spec"][POLICY] != "Retain"
        && volumes::stored_in(key).is_some()
    {
        (
            POLICY,
            "the volume is erased once it has no claim, which may be so already",
        )
    } else {
        return None;
    };
    let mut loss = Loss::possible_on_deletion("");
    (loss.path, loss.message) = (Path::spec().key(field), message.to_owned());
    Some(loss)
}

/// The claims that say that they must stay, and that a StatefulSet's scale-down would delete.
pub(super) fn retained_claims(
    key: &Key,
    before: &Value,
    after: &Value,
    neighbours: &[Stored],
) -> Vec<ObjectId> {
    if !volumes::loses_claims(key, before, after) {
        return Vec::new();
    }
    let [old, new] = [before, after].map(volumes::ordinals);
    let is_removed = |ordinal| old.contains(&ordinal) && !new.contains(&ordinal);
    let lost = neighbours
        .iter()
        .filter(|it| volumes::ordinal_of(&it.key, key, before).is_some_and(is_removed));
    lost.filter(|it| it.is_retained())
        .map(|it| it.key.id())
        .collect()
}
