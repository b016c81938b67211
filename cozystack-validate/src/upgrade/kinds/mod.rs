//! What an upgrade does to one kind alone.

mod clickhouse;
mod foundationdb;
mod kafka;
mod kubernetes;
mod kubernetes_nodes;
mod opensearch;
mod postgres;
mod seaweedfs;
mod vm_instance;

use cozystack_models::DynamicApp;
use cozystack_schema::{Catalog, Definition};

use super::{chart_change::ChartChange, draft::Draft};

pub(super) fn chart_changes(kind: &str) -> &'static [ChartChange] {
    match kind {
        "ClickHouse" => clickhouse::CHANGES,
        "Kafka" => kafka::CHANGES,
        "KubernetesNodes" => kubernetes_nodes::CHANGES,
        "OpenSearch" => opensearch::CHANGES,
        "Postgres" => postgres::CHANGES,
        "VMInstance" => vm_instance::CHANGES,
        _ => &[],
    }
}

/// The platform's migrations, with what they need to know of the whole set.
pub(super) struct Migrations<'a> {
    pool_names: kubernetes::PoolNames<'a>,
}

impl<'a> Migrations<'a> {
    pub(super) fn new(applications: &'a [DynamicApp]) -> Self {
        Self {
            pool_names: kubernetes::PoolNames::new(applications),
        }
    }

    /// Runs the kind's migration to 1.7, and gives the applications that it creates.
    pub(super) fn run_1_7(&self, draft: &mut Draft, old: &Definition, to: &Catalog) -> Vec<Draft> {
        match old.kind() {
            "Kubernetes" => return kubernetes::split_off(draft, old, to, &self.pool_names),
            "FoundationDB" => foundationdb::migrate(draft),
            "SeaweedFS" => seaweedfs::migrate(draft),
            _ => {}
        }
        Vec::new()
    }
}
