//! Why an object that has left the set is not pruned.

use cozystack_schema::printable;

use super::{identity::Inventory, policy::Ownership};
use crate::sync::live::Live;

/// The annotations or labels that retain an object: two of cli-utils, Flux's, and the platform's.
const RETAIN: [(&str, &str); 4] = [
    ("cli-utils.sigs.k8s.io/on-remove", "keep"),
    ("client.lifecycle.config.k8s.io/deletion", "detach"),
    ("kustomize.toolkit.fluxcd.io/prune", "disabled"),
    ("platform.cozystack.io/no-delete", "true"),
];

pub(crate) fn reason_to_retain(inventory: &Inventory, live: &Live) -> Option<String> {
    let is_set = |(key, value): &&(&str, &str)| {
        let mut given = [live.annotation(key), live.label(key)]
            .into_iter()
            .flatten();
        given.any(|given| given.eq_ignore_ascii_case(value))
    };
    match inventory.ownership(live) {
        Ownership::Unowned => Some("it does not carry this inventory's annotations".to_owned()),
        Ownership::Other(owner) => Some(format!(
            "it belongs to the inventory {} now",
            printable(&owner)
        )),
        Ownership::Ours => {
            (RETAIN.iter().find(is_set)).map(|(key, value)| format!("it has `{key}: {value}`"))
        }
    }
}
