//! The Options that a tenant's namespace offers.

use serde_json::json;

use crate::state::{State, tables::OPTIONS, tenancy::is_tenant_namespace};

pub(super) const BACKUP_CLASS: &str = "cozy-default";

pub(super) fn offer_options(state: &mut State, namespace: &str) {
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
        state.upsert(
            OPTIONS,
            json!({
                "apiVersion": "core.cozystack.io/v1alpha1", "kind": "Option",
                "metadata": {"name": name, "namespace": namespace}, "spec": {"items": items},
            }),
        );
    }
}
