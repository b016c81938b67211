//! The `operator` example's controller, on the simulator.

#[path = "../../examples/operator/controller.rs"]
mod controller;

use controller::{Shop, ShopSpec};
use cozystack::{
    Release,
    client::Cozystack,
    kinds::{Postgres, postgres::PostgresSpec},
    sim::NAMESPACE,
};
use kube::Api;
use serde_json::json;
use tokio::time::sleep;

use crate::fixture::{MINUTE, Platform, platforms_with};

async fn start_with_a_shop(platform: &Platform) -> Api<Shop> {
    tokio::spawn(controller::run(
        Cozystack::new(platform.sim.client()),
        NAMESPACE,
    ));
    let shops = Api::<Shop>::namespaced(platform.sim.client(), NAMESPACE);
    let database = PostgresSpec::default().with_size("20Gi");
    shops
        .create(
            &Default::default(),
            &Shop::new("books", ShopSpec { database }),
        )
        .await
        .unwrap();
    sleep(MINUTE).await;
    shops
}

#[tokio::test(start_paused = true)]
async fn it_keeps_a_database_for_each_shop() {
    for platform in platforms_with(Release::V1_6, |sim| sim.resource::<Shop>()) {
        let shops = start_with_a_shop(&platform).await;
        assert!(shops.get("books").await.unwrap().status.unwrap().ready);
        assert_eq!(
            platform.stored("Postgres", "books"),
            json!({"size": "20Gi", "version": "v18"})
        );
        let writes = platform.sim.writes();
        assert_eq!(
            writes
                .iter()
                .filter(|write| write.path.contains("postgreses"))
                .count(),
            1
        );

        // Back-to-back changes, the second during the first's attempt.
        for size in ["30Gi", "40Gi"] {
            let patch = kube::api::Patch::Merge(json!({"spec": {"database": {"size": size}}}));
            shops
                .patch("books", &Default::default(), &patch)
                .await
                .unwrap();
            sleep(std::time::Duration::from_millis(1500)).await;
        }
        sleep(MINUTE / 2).await;
        assert!(shops.get("books").await.unwrap().status.unwrap().ready);
        assert_eq!(
            platform
                .sim
                .running("Postgres", NAMESPACE, "books")
                .unwrap()["size"],
            "40Gi"
        );

        // Sooner than the periodic look, so it is the mapper that wakes the controller.
        platform.apps::<Postgres>().delete("books").await.unwrap();
        sleep(MINUTE).await;
        assert_eq!(platform.sim.applications(), ["Postgres tenant-acme/books"]);

        shops.delete("books", &Default::default()).await.unwrap();
        sleep(MINUTE).await;
        assert!(
            platform.sim.applications().is_empty()
                && shops.get_opt("books").await.unwrap().is_none()
        );
    }
}

#[tokio::test(start_paused = true)]
async fn it_leaves_anothers_database_alone() {
    for platform in platforms_with(Release::V1_6, |sim| sim.resource::<Shop>()) {
        platform.seed("Postgres", "books", json!({}));
        let shops = start_with_a_shop(&platform).await;
        assert!(
            shops
                .get("books")
                .await
                .unwrap()
                .status
                .unwrap()
                .message
                .contains("not this shop's")
        );
        shops.delete("books", &Default::default()).await.unwrap();
        sleep(MINUTE).await;
        assert_eq!(platform.stored("Postgres", "books"), json!({}));
    }
}
