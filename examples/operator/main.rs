//! A small operator that keeps a Postgres for each of its own `Shop` objects, shown on the
//! simulator. For a real cluster, install `Shop::crd()` and pass `Cozystack::connect()` to `run`.

mod controller;

use std::time::Duration;

use anyhow::{Context, Result};
use controller::{Shop, ShopSpec};
use cozystack::{
    Release, catalog,
    client::Cozystack,
    kinds::{Postgres, postgres::PostgresSpec},
    sim::{NAMESPACE, Simulator},
};
use kube::{Api, runtime::wait::await_condition};

const PATIENCE: Duration = Duration::from_secs(30);

#[tokio::main]
async fn main() -> Result<()> {
    let sim = Simulator::builder(catalog::builtin(Release::V1_7))
        .resource::<Shop>()
        .build();
    let cozy = Cozystack::new(sim.client());
    let databases = cozy.namespace(NAMESPACE).apps::<Postgres>();
    tokio::spawn(controller::run(cozy, NAMESPACE));

    let shops = Api::<Shop>::namespaced(sim.client(), NAMESPACE);
    let database = PostgresSpec::default().with_size("20Gi");
    shops
        .create(
            &Default::default(),
            &Shop::new("books", ShopSpec { database }),
        )
        .await?;
    let is_ready = |shop: Option<&Shop>| {
        shop.and_then(|shop| shop.status.as_ref())
            .is_some_and(|s| s.ready)
    };
    tokio::time::timeout(PATIENCE, await_condition(shops.clone(), "books", is_ready)).await??;
    let stored = sim
        .stored("Postgres", NAMESPACE, "books")
        .context("no database")?;
    println!("The shop is ready. Its database stores {stored}");

    shops.delete("books", &Default::default()).await?;
    databases.wait_deleted("books", PATIENCE).await?;
    println!("The shop is deleted, and so is its database.");
    Ok(())
}
