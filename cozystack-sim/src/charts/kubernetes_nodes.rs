use super::kind::Kind;
use crate::state::{State, object::Key, release::HelmRelease};

pub(super) const KIND: Kind = Kind {
    name: "KubernetesNodes",
    related: clusters,
    timeout_minutes: 15,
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
