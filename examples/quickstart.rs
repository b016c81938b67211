//! The main job, step by step, on the simulator: write a worker pool, read it back with no drift,
//! resize it, see it follow a default that a plain get-and-replace would have pinned, and learn
//! why it is not ready.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cozystack::{
    Release, catalog,
    client::Cozystack,
    kinds::{Kubernetes, KubernetesNodes},
    kube::{Api, api::DynamicObject},
    sim::{NAMESPACE, Simulator, Trouble},
    validate::Footprint,
};

const NEWER_TALOS: &str = "v1.99.0";

#[tokio::main]
async fn main() -> Result<()> {
    println!("1. Start a simulator that serves `next`.");
    let sim = Simulator::new(catalog::builtin(Release::Next));
    let tenant = Cozystack::new(sim.client()).namespace(NAMESPACE);
    let pools = tenant.apps::<KubernetesNodes>();
    let stored = |name| {
        sim.stored("KubernetesNodes", NAMESPACE, name)
            .context("no such pool")
    };

    println!("\n2. Create the cluster `prod` and its pool `sandbox`.");
    tenant
        .apps::<Kubernetes>()
        .apply(&Kubernetes::new("prod"))
        .await?;
    let mut pool = KubernetesNodes::pool("prod", "sandbox")?;
    pool.spec
        .talos
        .edit()
        .sysctls
        .insert("user.max_user_namespaces", "11255");
    println!("{}", pools.preview(&pool).await?);
    let footprint = Footprint::of(&sim.catalog(), &pool)?;
    println!("At its largest it takes {}.", footprint.at_max_replicas());
    pools.apply(&pool).await?;

    println!("\n3. Wait for it, and read it back.");
    let live = pools
        .wait_ready("prod-sandbox", Duration::from_secs(30))
        .await?;
    let talos = live.spec()?.talos.unwrap_or_default();
    let version = talos
        .version
        .get()
        .context("the read shows no Talos version")?;
    println!("The read shows Talos {version}, which is only today's default.");
    println!("Stored: talos = {}", stored("prod-sandbox")?["talos"]);
    ensure!(
        pools.flatten(&pool).await?.as_ref() == Some(&pool),
        "the pool has drifted"
    );
    println!("Flattened, it equals what was written: no drift.");
    println!("Applying it again: {}.", pools.apply(&pool).await?.action());

    println!("\n4. Change its size.");
    let resized = pools.modify("prod-sandbox", |pool| {
        pool.spec.min_replicas.set(1);
        pool.spec.max_replicas.set(8);
        Ok(())
    });
    println!("{}", resized.await?.preview);

    println!(
        "\n5. Resize a second pool, `plain`, as any Kubernetes client would: get, then replace."
    );
    pools
        .apply(&KubernetesNodes::pool("prod", "plain")?)
        .await?;
    let resource = catalog::api_resource(&KubernetesNodes::definition());
    let plain: Api<DynamicObject> = Api::namespaced_with(sim.client(), NAMESPACE, &resource);
    let mut read = plain.get("prod-plain").await?;
    read.data["spec"]["maxReplicas"] = 8.into();
    plain
        .replace("prod-plain", &Default::default(), &read)
        .await?;

    println!("\n6. The platform moves its default Talos version from {version} to {NEWER_TALOS}.");
    sim.set_default("KubernetesNodes", "talos.version", NEWER_TALOS)?;
    for name in ["prod-sandbox", "prod-plain"] {
        let values = sim
            .effective("KubernetesNodes", NAMESPACE, name)
            .context("no such pool")?;
        let runs = &values["talos"]["version"];
        match stored(name)?["talos"].get("version") {
            None => println!("{name} stores no version, so it follows: it runs {runs}."),
            Some(pin) => println!("{name} stores {pin}, so it is stuck: it runs {runs}."),
        }
        ensure!(
            (runs == NEWER_TALOS) == (name == "prod-sandbox"),
            "{name} runs the wrong version"
        );
    }

    println!("\n7. The platform runs out of room. Ask why the pool is not ready.");
    pools
        .wait_ready("prod-sandbox", Duration::from_secs(30))
        .await?;
    sim.set_trouble(
        "KubernetesNodes",
        NAMESPACE,
        "prod-sandbox",
        Trouble::Unschedulable,
    )?;
    let diagnosis = pools.diagnose("prod-sandbox").await?;
    println!("{diagnosis}");
    ensure!(!diagnosis.is_healthy(), "the diagnosis found nothing");
    Ok(())
}
