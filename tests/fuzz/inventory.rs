//! An inventory's keys decide what is deleted, so only the exact key of an object may prune it.

use cozystack::{
    Catalog, Release,
    client::{
        Cozystack,
        sync::{Error, Inventory},
    },
    sim::{NAMESPACE, Simulator},
};
use proptest::prelude::*;
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    fuzzer::{fuzz, on_paused_time},
    support::mutation,
};

const KEY_OF_OLD: &str = "tenant-acme_old__ConfigMap";
const CONFIG_MAPS: &str = "/api/v1/namespaces/tenant-acme/configmaps";

fn key() -> impl Strategy<Value = String> {
    let seeds = [
        KEY_OF_OLD,
        "_system__old_rbac.authorization.k8s.io_ClusterRole",
        "tenant-acme_old_apps.cozystack.io_Redis",
        "_old__Namespace",
    ];
    let pieces = [
        "_",
        "__",
        ".",
        "..",
        "/",
        "/..",
        "-",
        "?",
        "%2F",
        "#",
        "old",
        "tenant-acme",
    ];
    mutation::text(&seeds, &pieces)
}

fn config_map(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": NAMESPACE}})
}

/// Whether the key was taken.
async fn prunes_only_what_it_names(key: &str, form: &Regex) -> bool {
    let simulator = Simulator::new(Catalog::new(Release::V1_7, []));
    let mut stored = config_map("shop");
    stored["data"] = json!({key: ""});
    simulator.seed(stored).unwrap();
    let mut old = config_map("old");
    old["metadata"]["annotations"] = json!({"config.k8s.io/owning-inventory": "shop"});
    simulator.seed(old).unwrap();

    let syncer = Cozystack::new(simulator.client()).sync(Inventory::config_map(NAMESPACE, "shop"));
    let outcome = syncer.destroy().await;

    let writes = simulator.writes();
    let deleted: Vec<_> = writes
        .iter()
        .filter(|write| write.method == "DELETE")
        .collect();
    let was_deleted = |name: &str| {
        deleted
            .iter()
            .any(|write| write.path == format!("{CONFIG_MAPS}/{name}"))
    };
    assert_eq!(was_deleted("old"), key == KEY_OF_OLD);
    match &outcome {
        Ok(plan) => {
            assert!(form.is_match(key));
            assert_eq!(was_deleted("shop"), plan.kept().is_empty());
            let known = ["old", "shop"].into_iter().filter(|name| was_deleted(name));
            assert_eq!(deleted.len(), known.count());
        }
        Err(error) => {
            assert!(writes.is_empty());
            assert!(
                matches!(error, Error::Inventory { .. } | Error::Client(_)),
                "{error:?}"
            );
            mutation::assert_printable(error);
        }
    }
    outcome.is_ok()
}

#[test]
fn any_key_prunes_its_object_or_stops_the_sync_before_a_write() {
    let form = Regex::new("^[^_]*_([^_]|__)+_[^_]*_[^_]+$").unwrap();
    fuzz(150, key(), |key| {
        on_paused_time(prunes_only_what_it_names(key, &form))
    });
}
