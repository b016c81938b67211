use super::{chart::Chart, components, kind::Kind, sizes};
use crate::state::{State, object::Key, release::HelmRelease};

pub(super) const KIND: Kind = Kind {
    name: "KubernetesNodes",
    title: Some("Kubernetes Nodes"),
    category: "IaaS",
    related: clusters,
    timeout_minutes: 15,
    render,
    ..Kind::PLAIN
};

/// The clusters that a pool's name could belong to. Looking only those up keeps an install cheap
/// in a large namespace.
fn clusters(state: &State, pool: &HelmRelease) -> Vec<Key> {
    let prefixes = pool
        .name
        .match_indices('-')
        .map(|(end, _)| &pool.name[..end]);
    prefixes
        .filter_map(|name| state.locate("Kubernetes", &pool.key.namespace, name).ok())
        .collect()
}

fn render(chart: &mut Chart) {
    let size = sizes::machine_size(&chart.values);
    let disk = components::volume(&chart.values["diskSize"], &chart.values["storageClass"]);
    let least = chart.values["minReplicas"].as_u64().unwrap_or(0);
    let workers = chart.component_of(("MachineDeployment", "virt-launcher-$"), "$", "worker", "");
    (workers.replicas, workers.min_replicas) = (least, least);
    (workers.resources, workers.volume) = (size, disk.filter(|_| least > 0));
}
