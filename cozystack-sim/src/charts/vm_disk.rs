use serde_json::{Value, json};

use super::kind::Kind;
use crate::state::release::HelmRelease;

pub(super) const KIND: Kind = Kind {
    name: "VMDisk",
    backup_strategy: Some("Velero"),
    option: Some(("vmdisk", offered)),
    ..Kind::PLAIN
};

fn offered(disk: &HelmRelease) -> Vec<Value> {
    let size = disk.values["storage"].as_str().unwrap_or("5Gi");
    vec![json!({"value": disk.name, "label": format!("{} ({size})", disk.name)})]
}
