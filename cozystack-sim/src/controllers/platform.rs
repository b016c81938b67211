//! What a platform holds before anyone uses it, and its upgrade.

use cozystack_models::GROUP;
use cozystack_schema::Catalog;
use cozystack_validate::Validator;
use serde_json::{Value, json};

use super::{
    backups::take,
    definitions,
    flux::instant,
    namespaces,
    options::{BACKUP_CLASS, DEFAULT_CLASS_ANNOTATION},
    outputs,
};
use crate::{
    NAMESPACE, Personality,
    charts::{self, tenant},
    state::{
        State,
        resources::DEFAULT_STORAGE_CLASS,
        tables::{BACKUP_CLASSES, CONFIG_MAPS, STORAGE_CLASSES},
        tenancy::ROOT,
    },
};

pub(crate) const DASHBOARD: &str = "cozy-dashboard";
pub(crate) const VERSION_CONFIG_MAP: &str = "cozy-dashboard-console-config";

pub(crate) fn install(state: &mut State, more_namespaces: &[String]) {
    let more = more_namespaces.iter().map(String::as_str);
    for name in ["default", ROOT, NAMESPACE].into_iter().chain(more) {
        namespaces::make_namespace(state, name, &Value::Null);
    }
    let strategy = |kind| {
        let application = json!({"apiGroup": GROUP, "kind": kind});
        json!({"application": application, "strategyRef": take::strategy_for(kind)})
    };
    let covered = charts::KINDS
        .iter()
        .filter(|it| it.backup_strategy.is_some());
    let strategies: Vec<_> = covered.map(|kind| strategy(kind.name)).collect();
    state.upsert(
        BACKUP_CLASSES,
        json!({
            "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "BackupClass",
            "metadata": {"name": BACKUP_CLASS}, "spec": {"strategies": strategies},
        }),
    );
    for (name, is_default) in [("local", false), (DEFAULT_STORAGE_CLASS, true)] {
        let annotations = json!({DEFAULT_CLASS_ANNOTATION: is_default.to_string()});
        let class = json!({
            "apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
            "metadata": {"name": name, "annotations": annotations},
            "provisioner": "linstor.csi.linbit.com", "allowVolumeExpansion": true,
        });
        state.upsert(STORAGE_CLASSES, class);
    }
    publish_catalog(state);
    if let Some(root) = tenant::root(&state.catalog) {
        instant::seed(state, root);
    }
}

pub(crate) fn upgrade(state: &mut State, catalog: Catalog) {
    state.store.watches.cut();
    if catalog.version() != state.catalog.version() {
        state.settings.version = None;
        if catalog.version().patch().is_some() {
            state.settings.personality = Personality::of(catalog.version());
        }
    }
    state.validator = Validator::new(catalog.clone());
    state.catalog = catalog;
    publish_catalog(state);
    for key in state.records.keys().cloned().collect::<Vec<_>>() {
        outputs::render(state, &key);
    }
}

fn publish_catalog(state: &mut State) {
    definitions::publish_definitions(state);
    if state.settings.serves_version {
        let given = state.settings.version.clone();
        let version = given.unwrap_or_else(|| format!("v{}", state.version()));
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
