use serde_json::{Value, json};

use super::{chart::Chart, components, kind::Kind};
use crate::state::release::HelmRelease;

pub(super) const KIND: Kind = Kind {
    name: "VMDisk",
    title: Some("VM Disk"),
    category: "IaaS",
    backup_strategy: Some("Velero"),
    option: Some(("vmdisk", offered)),
    render,
    ..Kind::PLAIN
};

fn offered(disk: &HelmRelease) -> Vec<Value> {
    let size = disk.values["storage"].as_str().unwrap_or("5Gi");
    vec![json!({"value": disk.name, "label": format!("{} ({size})", disk.name)})]
}

fn render(chart: &mut Chart) {
    let volume = components::volume(&chart.values["storage"], &chart.values["storageClass"]);
    chart.storage("vm-disk").volume = volume;
}
