use serde_json::{Value, json};

use super::{chart::Chart, kind::Kind, sizes};
use crate::state::{
    State,
    object::{Key, text},
    release::HelmRelease,
    tables::ENDPOINT_SLICES,
};

pub(super) const KIND: Kind = Kind {
    name: "VMInstance",
    title: Some("VM Instance"),
    category: "IaaS",
    render,
    backup_strategy: Some("Velero"),
    check: check_disks,
    parts: disks,
    run_strategy: |values| Some(values["runStrategy"].as_str().unwrap_or("Always")),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let size = sizes::machine_size(&chart.values);
    let claims = disk_names(&chart.values)
        .map(|disk| format!("vm-disk-{disk}"))
        .collect();
    let launcher = chart.component_of(("VirtualMachineInstance", "$"), "$", "virtual-machine", "");
    (launcher.resources, launcher.mounts) = (size, claims);
    let dummy = [("dummy", 65535)];
    let numbers = chart.values["externalPorts"]
        .as_array()
        .into_iter()
        .flatten();
    let ports: Vec<_> = numbers
        .filter_map(|port| Some((format!("port-{port}"), u16::try_from(port.as_u64()?).ok()?)))
        .collect();
    let ports: Vec<_> = ports
        .iter()
        .map(|(name, port)| (name.as_str(), *port))
        .collect();
    if !chart.is_external() {
        chart.headless("$", &dummy);
    } else if chart.values["externalMethod"] == "WholeIP" && ports.is_empty() {
        chart.service("$", &dummy, true);
    } else {
        chart.service("$", &ports, true);
    }
    if !(chart.release.workloads.machine.as_ref()).is_some_and(|it| it.is_running) {
        return;
    }
    let service = chart.named("$");
    let slice = json!({"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "addressType": "IPv4"});
    chart.add(ENDPOINT_SLICES, "$-ipv4", slice)["metadata"]["labels"]["kubernetes.io/service-name"] =
        service.into();
}

fn disk_names(values: &Value) -> impl Iterator<Item = &str> {
    let disks = values["disks"].as_array().into_iter().flatten();
    disks.map(|disk| text(&disk["name"]))
}

fn disks(state: &State, machine: &HelmRelease) -> Vec<Key> {
    let locate = |name| state.locate("VMDisk", &machine.key.namespace, name).ok();
    disk_names(&machine.values).filter_map(locate).collect()
}

/// The chart looks its disks up, and fails until they are there.
fn check_disks(state: &State, machine: &HelmRelease) -> Result<(), String> {
    let is_missing = |name: &&str| {
        state
            .record_of("VMDisk", &machine.key.namespace, name)
            .is_none()
    };
    let missing = disk_names(&machine.values).find(is_missing);
    missing.map_or(Ok(()), |name| {
        Err(format!("the disk {name:?} does not exist"))
    })
}
