use std::time::Duration;

use cozystack::{
    API_VERSION, DynamicApp, Release, catalog,
    client::{Cozystack, Namespace},
    sim::{Builder, NAMESPACE, Role, Simulator},
};
use serde_json::{Value, json};

pub(crate) const MINUTE: Duration = Duration::from_secs(60);

pub(crate) struct Platform {
    pub(crate) sim: Simulator,
}

impl Platform {
    pub(crate) fn new() -> Self {
        Self::with(|builder| builder)
    }

    pub(crate) fn with(set_up: impl FnOnce(Builder) -> Builder) -> Self {
        let builder = Simulator::builder(catalog::builtin(Release::V1_6));
        Self {
            sim: set_up(builder).build(),
        }
    }

    pub(crate) fn cozy(&self, role: Role) -> Cozystack {
        Cozystack::new(self.sim.client_as(NAMESPACE, role))
    }

    pub(crate) fn tenant(&self, role: Role) -> Namespace {
        self.cozy(role).namespace(NAMESPACE)
    }

    /// A hosting back end, acting as a customer who has this role.
    pub(crate) fn customer(&self, role: &str) -> Cozystack {
        Cozystack::new(self.sim.client()).acting_as("alice", [format!("{NAMESPACE}-{role}")])
    }

    /// Stores an application as another tool would, so that nothing checks it.
    pub(crate) fn seed(&self, kind: &str, name: &str, spec: Value) {
        self.seed_in(NAMESPACE, kind, name, spec);
    }

    pub(crate) fn seed_in(&self, namespace: &str, kind: &str, name: &str, spec: Value) {
        let metadata = json!({"name": name, "namespace": namespace});
        let app =
            json!({"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec});
        self.sim.seed(app).unwrap();
    }

    /// Creates an application, and lets its workloads start.
    pub(crate) async fn install(&self, kind: &str, name: &str, spec: Value) {
        let apps = self.tenant(Role::SuperAdmin).apps_of_kind(kind);
        apps.apply(&DynamicApp::new(kind, name).with_spec(spec))
            .await
            .unwrap();
        apps.wait_ready(name, MINUTE).await.unwrap();
        settle().await;
    }

    pub(crate) async fn install_machine(&self, spec: Value) {
        self.install("VMDisk", "web", json!({})).await;
        let mut spec = spec;
        spec["disks"] = json!([{"name": "web"}]);
        self.install("VMInstance", "web", spec).await;
    }

    pub(crate) fn requests_for(&self, plural: &str) -> usize {
        let requests = self.sim.requests();
        requests
            .iter()
            .filter(|request| request.path.ends_with(plural))
            .count()
    }
}

/// Lets the simulator's controllers finish.
pub(crate) async fn settle() {
    tokio::time::sleep(Duration::from_secs(5)).await;
}
