//! A provisioning back end, on the simulator: each customer gets a tenant, a Postgres in it, and
//! its connection URI. Both calls can be repeated.

use std::time::Duration;

use anyhow::{Result, ensure};
use cozystack::{
    Release, Sensitive, catalog,
    client::{Cozystack, Error},
    kinds::{Postgres, Tenant},
    names::tenant_namespace,
    sim::{Role, Simulator},
};

/// The back end's own tenant. The customers' tenants are its children.
const HOME: &str = "tenant-acme";
const PATIENCE: Duration = Duration::from_secs(600);

async fn provision(cozy: Cozystack, customer: &str) -> Result<Sensitive<String>> {
    let mut tenant = Tenant::new(customer);
    tenant.spec.resource_quotas.insert("cpu", 8);
    tenant.spec.resource_quotas.insert("memory", "16Gi");

    let tenants = cozy.namespace(HOME).apps::<Tenant>();
    tenants.apply(&tenant).await?;
    let namespace = tenants.wait_outputs(customer, PATIENCE).await?.namespace;

    let mut postgres = Postgres::new("main");
    postgres.spec.size.set("20Gi");
    postgres.spec.users.edit().edit("app"); // the platform makes up the password
    let shop = postgres.spec.databases.edit().edit("shop");
    shop.roles.edit().admin.set_items(["app"]);

    let databases = cozy.namespace(namespace).apps::<Postgres>();
    for warning in &databases.apply(&postgres).await?.preview.findings {
        eprintln!("{warning}");
    }
    let outputs = databases.wait_outputs("main", PATIENCE).await?;
    databases.wait_workloads("main", PATIENCE).await?;
    Ok(outputs.primary.uri_to(&outputs.users["app"], "shop"))
}

async fn deprovision(cozy: Cozystack, customer: &str) -> Result<()> {
    let tenants = cozy.namespace(HOME).apps::<Tenant>();
    // Ask the tenant first: a namespace that is gone is forbidden, not empty.
    let tenant = tenants.get_opt(customer).await?;
    if tenant.is_some_and(|tenant| !tenant.is_terminating()) {
        let namespace = tenant_namespace(HOME, customer)?;
        let databases = cozy.namespace(namespace).apps::<Postgres>();
        databases.delete("main").await?;
        databases.wait_deleted("main", PATIENCE).await?;
    }
    tenants.delete(customer).await?;
    Ok(tenants.wait_deleted(customer, PATIENCE).await?)
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a cluster: `Cozystack::connect().await?`, as the tenant's service account.
    let sim = Simulator::new(catalog::builtin(Release::V1_7));
    let cozy = Cozystack::new(sim.client_as(HOME, Role::SuperAdmin));

    let uri = tokio::spawn(provision(cozy.clone(), "globex")).await??;
    let (_, place) = uri.expose().split_once('@').unwrap_or_default();
    println!("globex has a database at {place}");
    ensure!(place.starts_with("postgres-main-rw.tenant-acme-globex.svc:5432/shop"));

    sim.clear_requests();
    ensure!(provision(cozy.clone(), "globex").await? == uri);
    ensure!(sim.writes().is_empty(), "a repeated call writes nothing");

    // A customer's mistake is an error of its own, which a web service would answer with a 400.
    let mistake = provision(cozy.clone(), "globex-eu").await.unwrap_err();
    println!("globex-eu gets none: {mistake}");
    ensure!(matches!(mistake.downcast(), Ok(Error::Invalid { .. })));

    deprovision(cozy.clone(), "globex").await?;
    deprovision(cozy.clone(), "globex").await?;
    println!("globex is gone");
    let tenants = cozy.namespace(HOME).apps::<Tenant>();
    ensure!(tenants.list().await?.is_empty());
    ensure!(sim.faults().is_empty(), "{:?}", sim.faults());
    Ok(())
}
