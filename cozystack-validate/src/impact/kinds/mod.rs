//! What one kind does that neither a mark nor a fact can say.

mod foundationdb;
mod kafka;
mod kubernetes;
mod kubernetes_nodes;
mod mongodb;
mod postgres;

use super::{
    effect::Consequences,
    sides::{Place, Sides},
};

pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    match sides.definition.kind() {
        "FoundationDB" => foundationdb::follow(sides, found),
        "Kafka" => kafka::follow(sides, found),
        "MongoDB" => mongodb::follow(sides, found),
        "Postgres" => postgres::follow(sides, found),
        _ => {}
    }
}

/// Whether a field that is marked as rolling workers does so, where its text does not tell.
pub(super) fn rolls(sides: Sides<'_>, place: &Place<'_>) -> Option<bool> {
    match sides.definition.kind() {
        "Kubernetes" => kubernetes::rolls(place),
        "KubernetesNodes" => kubernetes_nodes::rolls(sides, place),
        _ => None,
    }
}
