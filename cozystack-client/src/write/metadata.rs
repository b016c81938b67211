//! Labels and annotations, which we share with other tools.

use std::collections::BTreeMap;

use cozystack_models::__private::{LAST_APPLIED_ANNOTATION, LAST_WRITE_ANNOTATION, MANAGED_LABEL};
use cozystack_schema::__private::{MASK, MASK_CHANGED, names_a_secret};
use kube::core::ObjectMeta;
use serde_json::{Map, Value};

/// The annotation with an inventory's name, as go-kubernetes and cli-utils write it.
pub(crate) const OWNING_INVENTORY: &str = "config.k8s.io/owning-inventory";

pub(super) type Entries = BTreeMap<String, String>;

/// The labels, or the annotations, that a write stores.
pub(super) struct Merged {
    pub(super) entries: Entries,
    /// The keys that a later `apply` removes if it does not have them.
    pub(super) own_keys: Vec<String>,
}

/// The labels and the annotations, without the two that every write adds.
pub(super) fn entries_of(metadata: &ObjectMeta) -> [Entries; 2] {
    let without = |entries: &Option<Entries>, key| {
        let mut entries = entries.clone().unwrap_or_default();
        entries.remove(key);
        entries
    };
    [
        without(&metadata.labels, MANAGED_LABEL),
        without(&metadata.annotations, LAST_WRITE_ANNOTATION),
    ]
}

/// For `apply`: the configured entries replace those that we set before.
pub(super) fn replace_own(live: &Entries, own_keys: &[String], configured: Entries) -> Merged {
    let mut entries = live.clone();
    entries.retain(|key, _| !own_keys.contains(key));
    let own_keys = configured
        .keys()
        .filter(|key| !is_inventory_key(key))
        .cloned()
        .collect();
    entries.extend(configured);
    Merged { entries, own_keys }
}

/// For `modify`: the caller saw `shown`, so what is missing from `edited` was removed on purpose.
pub(super) fn follow_edit(
    live: &Entries,
    own_keys: &[String],
    shown: &Entries,
    edited: Entries,
) -> Merged {
    let mut entries = live.clone();
    entries.retain(|key, _| !shown.contains_key(key));
    let is_ours = |(key, value): &(&String, &String)| {
        !is_inventory_key(key) && (own_keys.contains(key) || shown.get(*key) != Some(value))
    };
    let own_keys = edited
        .iter()
        .filter(is_ours)
        .map(|(key, _)| key.clone())
        .collect();
    entries.extend(edited);
    Merged { entries, own_keys }
}

/// A sync's inventory labels outlive a plain `apply`, or the object would never be pruned.
pub(crate) fn is_inventory_key(key: &str) -> bool {
    key.starts_with("sdk.cozystack.io/inventory") || key == OWNING_INVENTORY
}

/// A copy of an object must not look like a member of the original's inventory.
pub(crate) fn remove_inventory_keys(metadata: &mut ObjectMeta) {
    for entries in [&mut metadata.labels, &mut metadata.annotations] {
        if let Some(entries) = entries {
            entries.retain(|key, _| !is_inventory_key(key));
        }
        entries.take_if(|entries| entries.is_empty());
    }
}

/// Both sides' metadata for a diff, masked so that a changed secret still differs.
pub(super) fn masked_pair(old: &[Entries; 2], new: &[Entries; 2]) -> [Map<String, Value>; 2] {
    let side = |shown: &[Entries; 2]| {
        let named = ["labels", "annotations"].into_iter().zip(shown).zip(old);
        let filled = named.filter(|((_, entries), _)| !entries.is_empty());
        filled
            .map(|((name, entries), old)| (name.to_owned(), masked(entries, old)))
            .collect()
    };
    [side(old), side(new)]
}

fn masked(entries: &Entries, old: &Entries) -> Value {
    let show = |(key, value): (&String, &String)| {
        let shown = match old.get(key) {
            _ if key != LAST_APPLIED_ANNOTATION && !names_a_secret(key) => value.clone(),
            Some(old) if old != value => MASK_CHANGED.to_owned(),
            _ => MASK.to_owned(),
        };
        (key.clone(), shown)
    };
    entries.iter().map(show).collect()
}
