//! An infrastructure provider that serves every kind, with no code for any one of them. Its schema
//! comes from the platform's catalog, and an attribute that the user left out stays out of the state.
//! It runs on the simulator.

use std::time::Duration;

use anyhow::{Result, ensure};
use cozystack::{
    DynamicApp, Release, catalog,
    client::{Action, Apps, Cozystack, Preview, outputs::DynamicOutputs},
    serde_json::{Value, json},
    sim::{NAMESPACE, Simulator},
};

const PATIENCE: Duration = Duration::from_secs(900);

/// The resource of one kind. A configuration and a state are both a spec, as JSON.
struct Resource(Apps<DynamicApp>);

impl Resource {
    fn app(&self, name: &str, spec: &Value) -> DynamicApp {
        DynamicApp::new(self.0.kind(), name).with_spec(spec.clone())
    }

    async fn plan(&self, name: &str, spec: &Value) -> Result<Preview> {
        Ok(self.0.preview(&self.app(name, spec)).await?)
    }

    /// Creates or updates, and returns the computed attributes.
    async fn apply(&self, name: &str, spec: &Value) -> Result<DynamicOutputs> {
        self.0.apply(&self.app(name, spec)).await?;
        Ok(self.0.wait_outputs(name, PATIENCE).await?)
    }

    /// The state as it now stands, or `None` if the application is gone.
    async fn read(&self, name: &str, state: &Value) -> Result<Option<Value>> {
        let app = self.0.flatten(&self.app(name, state)).await?;
        Ok(app.map(|app| app.spec))
    }

    async fn import(&self, name: &str) -> Result<Value> {
        Ok(self.0.import(name).await?.spec)
    }

    async fn delete(&self, name: &str) -> Result<()> {
        self.0.delete(name).await?;
        Ok(self.0.wait_deleted(name, PATIENCE).await?)
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a cluster: `Cozystack::connect().await?`.
    let sim = Simulator::new(catalog::builtin(Release::V1_7));
    let cozy = Cozystack::new(sim.client());
    let resource = |kind: &str| {
        Resource(
            cozy.namespace(NAMESPACE)
                .apps_of_kind(kind)
                .stopping_on_failure(),
        )
    };

    println!("The provider's schema:");
    for definition in cozy.catalog().await?.definitions() {
        let fields = definition.fields();
        let sensitive = fields.iter().filter(|field| field.is_sensitive()).count();
        println!(
            "  {:<20} {:>3} attributes, {sensitive} sensitive",
            definition.kind(),
            fields.len()
        );
    }

    // What a user wrote: the kind, the name, a configuration, and a later one.
    let configurations = [
        (
            "Redis",
            "cache",
            json!({"size": "2Gi"}),
            json!({"size": "2Gi", "replicas": 3}),
        ),
        (
            "Bucket",
            "files",
            json!({"users": {"app": {}}}),
            json!({"users": {"app": {}, "ci": {}}}),
        ),
        (
            "VMDisk",
            "boot",
            json!({"storage": "10Gi"}),
            json!({"storage": "20Gi"}),
        ),
    ];
    for (kind, name, first, second) in configurations {
        let resource = resource(kind);
        ensure!(resource.read(name, &first).await?.is_none());
        resource.apply(name, &first).await?;
        ensure!(
            resource.read(name, &first).await? == Some(first),
            "a default is no drift"
        );

        println!("\n{}", resource.plan(name, &second).await?);
        let outputs = resource.apply(name, &second).await?;
        // `with_secrets()` is for the state file. This form is for the terminal.
        println!("Outputs: {}", json!(outputs)["typed"]);

        let imported = resource.import(name).await?;
        ensure!(resource.plan(name, &imported).await?.action == Action::Unchanged);
        resource.delete(name).await?;
    }
    ensure!(sim.faults().is_empty(), "{:?}", sim.faults());
    Ok(())
}
