//! A hosting back end, on the simulator: quote, check the quota, order, diagnose, report usage.

use std::time::Duration;

use anyhow::{Result, ensure};
use cozystack::{
    Release, Sensitive, catalog,
    client::{Cozystack, Namespace, QuotaExceeded},
    kinds::{Postgres, Tenant},
    sim::{Simulator, Trouble},
    validate::Footprint,
};

/// The hosting company's own tenant. Its customers' tenants are its children.
const HOME: &str = "tenant-acme";
const PATIENCE: Duration = Duration::from_secs(600);

/// Gives a customer a tenant with a quota, and returns its namespace. It can be repeated.
async fn sign_up(cozy: &Cozystack, customer: &str) -> Result<String> {
    let mut tenant = Tenant::new(customer);
    tenant.spec.resource_quotas.insert("cpu", 8);
    tenant.spec.resource_quotas.insert("memory", "16Gi");
    let tenants = cozy.namespace(HOME).apps::<Tenant>();
    tenants.apply(&tenant).await?;
    Ok(tenants.wait_outputs(customer, PATIENCE).await?.namespace)
}

/// Quotes a new database, orders it if it fits, and returns its connection URI.
async fn order(cozy: &Cozystack, customer: &Namespace, preset: &str) -> Result<Sensitive<String>> {
    let mut postgres = Postgres::new("main");
    postgres.spec.replicas.set(3);
    postgres.spec.resources_preset.set(preset);
    postgres.spec.users.edit().edit("app"); // the platform makes up the password
    let shop = postgres.spec.databases.edit().edit("shop");
    shop.roles.edit().admin.set_items(["app"]);

    let footprint = Footprint::of(&cozy.catalog().await?, &postgres)?;
    println!("Quote for {preset}: {}", footprint.total());
    customer.quota().await?.check(&footprint)?;

    let databases = customer.apps::<Postgres>();
    databases.create(&postgres).await?;
    let outputs = databases.wait_outputs("main", PATIENCE).await?;
    databases.wait_workloads("main", PATIENCE).await?;
    Ok(outputs.primary.uri_to(&outputs.users["app"], "shop"))
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a cluster: `Cozystack::connect().await?`, as an account that may impersonate.
    let sim = Simulator::new(catalog::builtin(Release::V1_7));
    let cozy = Cozystack::new(sim.client());
    let namespace = sign_up(&cozy, "globex").await?;
    // From here on the customer's own role decides what a call may do.
    let alice = cozy.acting_as("alice", [format!("{namespace}-admin")]);
    let globex = alice.namespace(&namespace);

    let too_large = order(&alice, &globex, "s1.large").await.unwrap_err();
    println!("Declined: {too_large}\n");
    ensure!(too_large.is::<QuotaExceeded>());

    let uri = order(&alice, &globex, "s1.small").await?;
    let (_, place) = uri.expose().split_once('@').unwrap_or_default();
    println!("Ordered: {place}\n");

    sim.set_trouble("Postgres", &namespace, "main", Trouble::Crashing)?;
    let diagnosis = globex.apps::<Postgres>().diagnose("main").await?;
    println!("{diagnosis}\n");
    ensure!(!diagnosis.is_healthy());

    let usage = globex.usage().await?;
    println!("{usage}\n\n{}", globex.quota().await?);
    ensure!(usage.total.pods == 3);
    ensure!(sim.faults().is_empty(), "{:?}", sim.faults());
    Ok(())
}
