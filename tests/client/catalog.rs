//! Where the client's catalog comes from.

use std::sync::{Arc, Mutex};

use cozystack::{
    Definition, DynamicApp, Release,
    client::Error,
    kinds::Redis,
    sim::{Builder, Disruption, NAMESPACE},
};
use serde_json::json;

use crate::fixture::{platforms, platforms_with, replicas};

type Source = fn(Builder) -> Builder;

#[tokio::test(start_paused = true)]
async fn a_default_that_moves_between_two_calls_is_not_pinned() {
    let sources: [Source; 2] = [|sim| sim, Builder::without_definitions];
    for platform in sources
        .into_iter()
        .flat_map(|source| platforms_with(Release::V1_7, source))
    {
        let caches = platform.ready_cache().await;
        platform.sim.set_default("Redis", "size", "3Gi").unwrap();
        caches.modify("cache", replicas(3)).await.unwrap();
        assert_eq!(
            platform.stored("Redis", "cache"),
            json!({"replicas": 3, "version": "v8"})
        );
    }
}

#[tokio::test(start_paused = true)]
async fn every_source_tells_the_release_and_only_the_last_resort_warns() {
    let sources: [(Source, usize); 3] = [
        (|sim| sim, 0),
        (Builder::without_definitions, 0),
        (|sim| sim.without_definitions().without_openapi(), 1),
    ];
    for (source, expected_warnings) in sources {
        for release in [Release::V1_6, Release::V1_7] {
            let platform = platforms_with(release, source).remove(0);
            let warnings = Arc::new(Mutex::new(0));
            let count = warnings.clone();
            let cozy = platform
                .cozy
                .clone()
                .on_warning(move |_| *count.lock().unwrap() += 1);
            let catalog = cozy.catalog().await.unwrap();
            assert_eq!(catalog.release(), release);
            assert_eq!(
                catalog.definitions().len(),
                platform.sim.catalog().definitions().len()
            );
            assert_eq!(catalog.get("Redis").unwrap().prefix(), "redis-");
            assert_eq!(*warnings.lock().unwrap(), expected_warnings);
            assert_eq!(
                cozy.with_release(Release::Next)
                    .catalog()
                    .await
                    .unwrap()
                    .release(),
                Release::Next
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_outage_is_no_reason_to_fall_back() {
    for platform in platforms(Release::V1_7) {
        platform.sim.disrupt_all(
            |request| request.path.contains("applicationdefinitions"),
            Disruption::Fail(503),
        );
        let outcome = platform.apps().apply(&Redis::new("cache")).await;
        assert!(matches!(outcome, Err(Error::Server { code: 503, .. })));
    }
}

#[tokio::test(start_paused = true)]
async fn a_kind_that_appears_later_works_by_name() {
    for platform in platforms(Release::V1_7) {
        platform.cozy.catalog().await.unwrap();
        let schema =
            json!({"type": "object", "properties": {"slots": {"type": "integer", "default": 4}}});
        let game = Definition::new("Game", "games", "game-", schema).unwrap();
        platform
            .sim
            .set_catalog(platform.sim.catalog().with([game]));
        let games = platform.cozy.namespace(NAMESPACE).apps_of_kind("Game");
        let live = games
            .apply(&DynamicApp::new("Game", "chess"))
            .await
            .unwrap()
            .live;
        assert_eq!(live.spec_json().unwrap(), &json!({"slots": 4}));
        assert_eq!(platform.stored("Game", "chess"), json!({}));
        let bad = DynamicApp::new("Game", "chess").with_spec(json!({"slots": "many"}));
        assert!(matches!(
            games.apply(&bad).await,
            Err(Error::Invalid { .. })
        ));
    }
}

#[tokio::test(start_paused = true)]
async fn nothing_is_imported_while_the_server_still_runs_the_old_definition() {
    for platform in platforms(Release::V1_7) {
        let caches = platform.ready_cache().await;
        let upgraded = cozystack::sim::Simulator::new(platform.sim.catalog());
        upgraded.set_default("Redis", "size", "3Gi").unwrap();
        platform
            .sim
            .seed(upgraded.catalog().get("Redis").unwrap().to_manifest())
            .unwrap();
        let error = caches.modify("cache", replicas(3)).await.unwrap_err();
        assert!(
            matches!(error, Error::Upgrading { .. }) && error.is_transient(),
            "{error}"
        );

        platform.sim.set_catalog(upgraded.catalog());
        caches.modify("cache", replicas(3)).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache").get("size"), None);
    }
}
