//! The Options of a namespace, which the server computes for each read.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{
    charts,
    state::{
        State,
        object::{Key, text},
        tables::{BACKUP_CLASSES, BACKUPS, OPTIONS, PLANS, STORAGE_CLASSES},
        tenancy::is_tenant_namespace,
    },
};

pub(super) const BACKUP_CLASS: &str = "cozy-default";
pub(super) const DEFAULT_CLASS_ANNOTATION: &str = "storageclass.kubernetes.io/is-default-class";

const INSTANCE_SERIES: [&str; 5] = ["cx1", "m1", "n1", "o1", "u1"];
const INSTANCE_SIZES: &str = "nano micro small medium large xlarge 2xlarge 4xlarge 8xlarge";
const INSTANCE_PROFILES: &str = "alpine centos.stream9 centos.stream10 cirros debian fedora legacy \
    linux opensuse.leap rhel.8 rhel.9 rhel.10 sles ubuntu windows.10 windows.11 windows.2k19 \
    windows.2k22 windows.2k25";
const IMAGES: &str = "almalinux-9 alpine-3.21 centos-stream-9 debian-12 debian-13 rocky-9 \
    ubuntu-22.04 ubuntu-24.04";

/// Brings a namespace's Options up to date. One that a test has seeded has a uid, and stays.
pub(crate) fn refresh(state: &mut State, namespace: &str) {
    if !is_tenant_namespace(namespace) || !state.has_namespace(namespace) {
        return;
    }
    for (name, mut items) in compute(state, namespace) {
        items.sort_by(|a, b| text(&a["value"]).cmp(text(&b["value"])));
        items.dedup();
        let spec = if items.is_empty() {
            json!({})
        } else {
            json!({"items": items})
        };
        let stored = state.store.get(OPTIONS, &Key::new(namespace, name));
        if stored.is_none_or(|it| it["metadata"]["uid"].is_null() && it["spec"] != spec) {
            let option = json!({
                "apiVersion": "core.cozystack.io/v1alpha1", "kind": "Option",
                "metadata": {"name": name, "namespace": namespace}, "spec": spec,
            });
            state.store.put(OPTIONS, option);
        }
    }
}

fn compute(state: &State, namespace: &str) -> BTreeMap<&'static str, Vec<Value>> {
    let item = |value: &str| json!({"value": value});
    let listed = |words: &str| words.split_whitespace().map(item).collect();
    let names = |table, namespace| {
        let objects = state.store.scan(table, namespace, None);
        objects
            .map(|it| item(text(&it["metadata"]["name"])))
            .collect()
    };
    let instance_types = INSTANCE_SERIES.into_iter().flat_map(|series| {
        (INSTANCE_SIZES.split(' ')).map(move |size| item(&format!("{series}.{size}")))
    });
    let storage_classes = state
        .store
        .scan(STORAGE_CLASSES, "", None)
        .map(storage_class);
    let mut options = BTreeMap::from([
        (
            "appkind",
            state
                .catalog
                .definitions()
                .map(|it| item(it.kind()))
                .collect(),
        ),
        ("backup", names(BACKUPS, namespace)),
        ("backupclass", names(BACKUP_CLASSES, "")),
        ("gpu", Vec::new()),
        ("image", listed(IMAGES)),
        ("instanceprofile", listed(INSTANCE_PROFILES)),
        ("instancetype", instance_types.collect()),
        ("plan", names(PLANS, namespace)),
        ("storageclass", storage_classes.collect()),
    ]);
    for kind in charts::KINDS {
        if let Some((name, offered)) = kind.option {
            let releases = state
                .releases_in(namespace)
                .filter(|it| it.kind == kind.name);
            options.insert(name, releases.flat_map(offered).collect());
        }
    }
    options
}

fn storage_class(class: &Value) -> Value {
    let name = text(&class["metadata"]["name"]);
    match class["metadata"]["annotations"][DEFAULT_CLASS_ANNOTATION] == "true" {
        true => json!({"value": name, "label": format!("{name} (default)"), "default": true}),
        false => json!({"value": name}),
    }
}
