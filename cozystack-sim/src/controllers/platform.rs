//! What a platform holds before anyone uses it, and its upgrade.

use cozystack_models::GROUP;
use cozystack_schema::Catalog;
use cozystack_validate::Validator;
use serde_json::{Value, json};

use super::{namespaces, options::BACKUP_CLASS, outputs};
use crate::{
    NAMESPACE, charts,
    state::{
        State,
        object::Key,
        tables::{BACKUP_CLASSES, CONFIG_MAPS, DEFINITIONS},
        tenancy::ROOT,
    },
};

pub(crate) const DASHBOARD: &str = "cozy-dashboard";
pub(crate) const VERSION_CONFIG_MAP: &str = "cozy-dashboard-console-config";

pub(super) fn strategy_for(kind: &str) -> Value {
    let strategy = charts::of(kind).backup_strategy.unwrap_or("Job");
    let name = format!("{BACKUP_CLASS}-{}", strategy.to_lowercase());
    json!({"apiGroup": "strategy.backups.cozystack.io", "kind": strategy, "name": name})
}

pub(crate) fn install(state: &mut State, more_namespaces: &[String]) {
    let more = more_namespaces.iter().map(String::as_str);
    for name in ["default", ROOT, NAMESPACE].into_iter().chain(more) {
        namespaces::make_namespace(state, name, &Value::Null);
    }
    let covered = charts::KINDS
        .iter()
        .filter(|kind| kind.backup_strategy.is_some());
    let strategies: Vec<_> = covered.map(|kind| kind.name).map(|kind| {
            json!({"application": {"apiGroup": GROUP, "kind": kind}, "strategyRef": strategy_for(kind)})
        }).collect();
    state.upsert(
        BACKUP_CLASSES,
        json!({
            "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "BackupClass",
            "metadata": {"name": BACKUP_CLASS}, "spec": {"strategies": strategies},
        }),
    );
    publish_catalog(state);
}

pub(crate) fn upgrade(state: &mut State, catalog: Catalog) {
    state.store.watches.cut();
    state.validator = Validator::new(catalog.clone());
    state.catalog = catalog;
    publish_catalog(state);
    for key in state.releases.keys().cloned().collect::<Vec<_>>() {
        outputs::make_outputs(state, &key);
    }
}

fn publish_catalog(state: &mut State) {
    let manifests: Vec<_> = state
        .catalog
        .definitions()
        .map(|each| each.to_manifest())
        .collect();
    let mut retired: Vec<_> = state
        .store
        .scan(DEFINITIONS, "", None)
        .map(Key::of)
        .collect();
    for manifest in manifests {
        retired.retain(|key| manifest["metadata"]["name"] != key.name);
        state.upsert(DEFINITIONS, manifest);
    }
    retired
        .iter()
        .for_each(|key| state.store.remove(DEFINITIONS, key));
    if state.settings.serves_version {
        let version = state.settings.personality.version(state.catalog.release());
        state.upsert(
            CONFIG_MAPS,
            json!({
                "apiVersion": "v1", "kind": "ConfigMap",
                "metadata": {"name": VERSION_CONFIG_MAP, "namespace": DASHBOARD},
                "data": {"config.json": json!({"version": version}).to_string()},
            }),
        );
    }
}
