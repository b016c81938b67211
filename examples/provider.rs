//! An infrastructure provider's resource for a worker pool, on the simulator: plan, create, read,
//! update and import. An attribute that the user left out stays out of the state.

use std::time::Duration;

use cozystack::{
    Application, Release, catalog,
    client::{Action, Apps, BoxError, Cozystack, Preview},
    kinds::{Kubernetes, KubernetesNodes},
    sim::{NAMESPACE, Simulator},
};

type Result<T> = std::result::Result<T, BoxError>;

const PATIENCE: Duration = Duration::from_secs(900);

/// The resource as the provider's framework holds it, in a configuration and in the state.
#[derive(Clone, Debug, Default, PartialEq)]
struct Pool {
    cluster: String,
    name: String,
    max_replicas: Option<i64>,
    disk_size: Option<String>,
    talos_version: Option<String>,
}

impl Pool {
    fn to_app(&self) -> Result<KubernetesNodes> {
        let mut app = KubernetesNodes::pool(&self.cluster, &self.name)?;
        app.spec.max_replicas.set_opt(self.max_replicas);
        app.spec.disk_size.set_opt(self.disk_size.as_ref());
        let talos = app.spec.talos.edit();
        talos.version.set_opt(self.talos_version.as_ref());
        Ok(app)
    }

    fn from_app(app: &KubernetesNodes) -> Result<Self> {
        let (name, spec) = (app.pool_name()?, &app.spec);
        let talos_version = spec.talos.get().and_then(|talos| talos.version.get());
        Ok(Self {
            cluster: name.cluster().to_owned(),
            name: name.pool().to_owned(),
            max_replicas: spec.max_replicas.get().copied(),
            disk_size: spec.disk_size.get().map(ToString::to_string),
            talos_version: talos_version.cloned(),
        })
    }
}

struct PoolResource(Apps<KubernetesNodes>);

impl PoolResource {
    async fn plan(&self, pool: &Pool) -> Result<Preview> {
        Ok(self.0.preview(&pool.to_app()?).await?)
    }

    async fn create(&self, pool: &Pool) -> Result<()> {
        let app = pool.to_app()?;
        self.0.create(&app).await?;
        self.0.wait_ready(app.name(), PATIENCE).await?;
        Ok(())
    }

    /// The state as it now stands, or `None` if the pool is gone.
    async fn read(&self, state: &Pool) -> Result<Option<Pool>> {
        let app = self.0.flatten(&state.to_app()?).await?;
        app.as_ref().map(Pool::from_app).transpose()
    }

    async fn update(&self, pool: &Pool) -> Result<()> {
        let app = pool.to_app()?;
        self.0.apply(&app).await?;
        self.0.wait_ready(app.name(), PATIENCE).await?;
        Ok(())
    }

    async fn import(&self, id: &str) -> Result<Pool> {
        Pool::from_app(&self.0.import(id).await?)
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a cluster: `Cozystack::connect().await?`.
    let sim = Simulator::new(catalog::builtin(Release::V1_7));
    let tenant = Cozystack::new(sim.client()).namespace(NAMESPACE);
    let clusters = tenant.apps::<Kubernetes>();
    clusters.create(&Kubernetes::new("prod")).await?;
    let pools = tenant.apps::<KubernetesNodes>();
    let resource = PoolResource(pools.stopping_on_failure());

    let mut pool = Pool {
        cluster: "prod".to_owned(),
        name: "web".to_owned(),
        max_replicas: Some(5),
        ..Pool::default()
    };
    assert_eq!(resource.read(&pool).await?, None);
    resource.create(&pool).await?;
    println!("Created {pool:?}");

    // A default that moves is no drift. Someone else's change is.
    sim.set_default("KubernetesNodes", "talos.version", "v1.99.0")?;
    assert_eq!(resource.read(&pool).await?.as_ref(), Some(&pool));
    let scale = |app: &mut KubernetesNodes| {
        app.spec.max_replicas.set(9);
        Ok(())
    };
    pools.modify("prod-web", scale).await?;
    pools.wait_ready("prod-web", PATIENCE).await?;
    let drifted = resource.read(&pool).await?.ok_or("the pool is gone")?;
    println!("Read {drifted:?}");
    assert_eq!(drifted.max_replicas, Some(9));

    pool.disk_size = Some("40Gi".to_owned());
    let plan = resource.plan(&pool).await?;
    println!("\n{plan}\n");
    assert_eq!(plan.impact.rolls()[0].path.to_string(), "spec.diskSize");
    resource.update(&pool).await?;
    assert_eq!(resource.read(&pool).await?.as_ref(), Some(&pool));

    let imported = resource.import("prod-web").await?;
    println!("Imported {imported:?}");
    assert_eq!(imported, pool);
    assert_eq!(resource.plan(&imported).await?.action, Action::Unchanged);
    assert_eq!(sim.faults(), []);
    Ok(())
}
