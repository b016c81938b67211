//! The caller learns what is wrong before the write.

use cozystack::{
    Application, DynamicApp, Release,
    client::{Allow, Error, Refusal},
    kinds::{KubernetesNodes, Postgres, Redis},
};
use serde_json::json;

use crate::fixture::{platforms, refusal, replicas};

#[tokio::test(start_paused = true)]
async fn a_pool_that_collides_with_the_implicit_md0_is_never_written() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Kubernetes", "prod", json!({}));
        let pool = KubernetesNodes::pool("prod", "md0").unwrap();
        let Err(Error::Invalid { findings, .. }) = platform.apps().create(&pool).await else {
            panic!("the pool was not refused");
        };
        assert!(
            findings.errors().any(|error| error.message.contains("md0")),
            "{findings}"
        );
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn an_immutable_change_needs_permission() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Postgres", "db", json!({"storageClass": "local"}));
        let (databases, mut database) = (platform.apps(), Postgres::new("db"));
        database.spec.storage_class.set("replicated");
        assert!(matches!(
            refusal(databases.apply(&database).await),
            Refusal::ImmutableChange(_)
        ));
        assert_eq!(platform.sim.writes().len(), 0);
        databases
            .allowing(Allow::ImmutableChange)
            .apply(&database)
            .await
            .unwrap();
        assert_eq!(
            platform.stored("Postgres", "db")["storageClass"],
            "replicated"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn dropping_a_database_needs_permission() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Postgres", "db", json!({"databases": {"orders": {}}}));
        let (databases, database) = (platform.apps(), Postgres::new("db"));
        let message = databases.apply(&database).await.unwrap_err().to_string();
        assert!(
            message.contains("spec.databases.orders") && message.contains("Allow::DataLoss"),
            "{message}"
        );
        assert_eq!(platform.sim.writes().len(), 0);
        databases
            .allowing(Allow::DataLoss)
            .apply(&database)
            .await
            .unwrap();
        assert_eq!(platform.stored("Postgres", "db").get("databases"), None);
    }
}

#[tokio::test(start_paused = true)]
async fn a_read_that_was_smuggled_into_a_configuration_needs_permission() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        let read = Redis::from_json(caches.get("cache").await.unwrap().to_json().unwrap()).unwrap();
        assert_eq!(refusal(caches.apply(&read).await), Refusal::WritingARead);
        caches
            .allowing(Allow::WritingARead)
            .apply(&read)
            .await
            .unwrap();
        assert_eq!(platform.stored("Redis", "cache")["replicas"], 2);
    }
}

#[tokio::test(start_paused = true)]
async fn a_terminating_application_is_not_updated() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        caches.delete("cache").await.unwrap();
        assert_eq!(
            refusal(caches.modify("cache", replicas(3)).await),
            Refusal::Terminating
        );
        assert_eq!(
            refusal(caches.apply(&Redis::new("cache")).await),
            Refusal::Terminating
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_failed_edit_a_rename_and_a_wrong_handle_write_nothing() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        assert!(matches!(
            caches.modify("cache", |_| Err("no".into())).await,
            Err(Error::Edit(_))
        ));
        let rename = |cache: &mut Redis| {
            cache.metadata.name = Some("other".into());
            Ok(())
        };
        assert!(matches!(
            caches.modify("cache", rename).await,
            Err(Error::Argument(_))
        ));
        let elsewhere = Redis::new("cache").with_namespace("tenant-other");
        assert!(matches!(
            caches.apply(&elsewhere).await,
            Err(Error::Argument(_))
        ));
        let untyped = platform.tenant().apps_of_kind("Redis");
        assert!(matches!(
            untyped.apply(&DynamicApp::new("Postgres", "db")).await,
            Err(Error::Argument(_))
        ));
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn what_the_server_would_drop_is_warned_about() {
    for platform in platforms(Release::V1_6) {
        let mut cache = Redis::new("cache");
        cache.metadata.finalizers = Some(vec!["example.org/hold".into()]);
        cache.metadata.owner_references = Some(vec![Default::default()]);
        let findings = platform
            .apps()
            .apply(&cache)
            .await
            .unwrap()
            .preview
            .findings;
        for path in ["metadata.finalizers", "metadata.ownerReferences"] {
            assert!(
                findings
                    .warnings()
                    .any(|each| each.path.to_string() == path),
                "{findings}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_live_options_reach_the_validator() {
    for platform in platforms(Release::V1_7) {
        let mut cache = Redis::new("cache");
        cache.spec.storage_class.set("replicatd");
        let findings = platform.apps().preview(&cache).await.unwrap().findings;
        assert!(
            findings
                .iter()
                .any(|each| each.path.to_string() == "spec.storageClass"),
            "{findings}"
        );
        cache.spec.storage_class.set("replicated");
        assert!(
            platform
                .apps()
                .preview(&cache)
                .await
                .unwrap()
                .findings
                .is_empty()
        );
    }
}
