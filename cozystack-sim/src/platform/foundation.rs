//! What a platform holds before anyone uses it, and its upgrade.

use cozystack_models::GROUP;
use cozystack_schema::Catalog;
use cozystack_validate::Validator;
use serde_json::{Value, json};

use super::tenancy::{ROOT, is_tenant_namespace};
use crate::{
    NAMESPACE,
    store::{BACKUP_CLASSES, CONFIG_MAPS, DEFINITIONS, Key, OPTIONS},
    world::World,
};

pub(crate) const DASHBOARD: &str = "cozy-dashboard";
pub(crate) const VERSION_CONFIG_MAP: &str = "cozy-dashboard-console-config";
const BACKUP_CLASS: &str = "cozy-default";

/// Each kind that the default backup class covers, and the kind of its strategy.
const BACKED_UP: [(&str, &str); 6] = [
    ("ClickHouse", "Altinity"),
    ("Etcd", "Etcd"),
    ("MariaDB", "MariaDB"),
    ("Postgres", "CNPG"),
    ("VMDisk", "Velero"),
    ("VMInstance", "Velero"),
];

pub(super) fn strategy_for(kind: &str) -> Value {
    let known = BACKED_UP.into_iter().find(|(covered, _)| *covered == kind);
    let strategy = known.map_or("Job", |(_, strategy)| strategy);
    let name = format!("{BACKUP_CLASS}-{}", strategy.to_lowercase());
    json!({"apiGroup": "strategy.backups.cozystack.io", "kind": strategy, "name": name})
}

impl World {
    pub(crate) fn found(&mut self, more_namespaces: &[String]) {
        let more = more_namespaces.iter().map(String::as_str);
        for name in ["default", ROOT, NAMESPACE].into_iter().chain(more) {
            self.make_namespace(name, &Value::Null);
        }
        let strategies = BACKED_UP.map(|(kind, _)| {
            json!({"application": {"apiGroup": GROUP, "kind": kind}, "strategyRef": strategy_for(kind)})
        });
        self.upsert(
            BACKUP_CLASSES,
            json!({
                "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "BackupClass",
                "metadata": {"name": BACKUP_CLASS}, "spec": {"strategies": strategies},
            }),
        );
        self.publish_catalog();
    }

    pub(crate) fn upgrade(&mut self, catalog: Catalog) {
        self.store.watches.cut();
        self.validator = Validator::new(catalog.clone());
        self.catalog = catalog;
        self.publish_catalog();
        for key in self.releases.keys().cloned().collect::<Vec<_>>() {
            self.make_outputs(&key);
        }
    }

    fn publish_catalog(&mut self) {
        self.registry.set_applications(&self.catalog);
        let manifests: Vec<_> = self
            .catalog
            .definitions()
            .map(|each| each.to_manifest())
            .collect();
        let mut retired: Vec<_> = self
            .store
            .scan(DEFINITIONS, "", None)
            .map(Key::of)
            .collect();
        for manifest in manifests {
            retired.retain(|key| manifest["metadata"]["name"] != key.name);
            self.upsert(DEFINITIONS, manifest);
        }
        retired
            .iter()
            .for_each(|key| self.store.remove(DEFINITIONS, key));
        if self.settings.serves_version {
            let version = self.settings.personality.version(self.catalog.release());
            self.upsert(
                CONFIG_MAPS,
                json!({
                    "apiVersion": "v1", "kind": "ConfigMap",
                    "metadata": {"name": VERSION_CONFIG_MAP, "namespace": DASHBOARD},
                    "data": {"config.json": json!({"version": version}).to_string()},
                }),
            );
        }
    }

    pub(super) fn offer_options(&mut self, namespace: &str) {
        if !is_tenant_namespace(namespace) {
            return;
        }
        let sizes = [
            "nano", "micro", "small", "medium", "large", "xlarge", "2xlarge", "4xlarge", "8xlarge",
        ];
        let instance_types = ["cx1", "m1", "n1", "o1", "u1"]
            .into_iter()
            .flat_map(|series| sizes.map(|size| json!({"value": format!("{series}.{size}")})));
        let storage_classes = json!([
            {"value": "local"},
            {"value": "replicated", "label": "replicated (default)", "default": true},
        ]);
        for (name, items) in [
            ("backupclass", json!([{"value": BACKUP_CLASS}])),
            ("instancetype", instance_types.collect()),
            ("storageclass", storage_classes),
        ] {
            self.upsert(
                OPTIONS,
                json!({
                    "apiVersion": "core.cozystack.io/v1alpha1", "kind": "Option",
                    "metadata": {"name": name, "namespace": namespace}, "spec": {"items": items},
                }),
            );
        }
    }
}
