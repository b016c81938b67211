//! What the last-write annotation remembers.

use cozystack::{
    Application, Field, Release,
    client::{Action, Allow, Refusal},
    kinds::Redis,
};
use serde_json::json;

use crate::fixture::{object, platforms, refusal, replicas};

#[tokio::test(start_paused = true)]
async fn a_recorded_null_is_shown_and_not_written_back_unasked() {
    for platform in platforms(Release::V1_6) {
        let lenient = platform
            .cozy
            .clone()
            .with_validator(|rules| rules.allow("schema.required"));
        let caches = lenient.namespace("tenant-acme").apps::<Redis>();
        let mut cache = Redis::new("cache");
        cache.spec.auth_enabled = Field::Null;
        caches.apply(&cache).await.unwrap();
        assert_eq!(
            caches.apply(&cache).await.unwrap().action(),
            Action::Unchanged
        );
        assert!(matches!(
            refusal(caches.import("cache").await),
            Refusal::RecordedNulls(_)
        ));
        let export = platform.tenant().export(Default::default()).await.unwrap();
        assert_eq!(export.recorded_nulls.len(), 1);
        assert!(
            caches
                .allowing(Allow::RecordedNulls)
                .import("cache")
                .await
                .unwrap()
                .spec
                .auth_enabled
                .is_null()
        );

        let refused = refusal(caches.modify("cache", replicas(3)).await);
        assert_eq!(
            refused,
            Refusal::RecordedNulls(vec!["spec.authEnabled".parse().unwrap()])
        );
        caches
            .allowing(Allow::RecordedNulls)
            .modify("cache", replicas(3))
            .await
            .unwrap();
        assert_eq!(
            platform.stored("Redis", "cache").get("authEnabled"),
            Some(&json!(null))
        );

        let unset = |cache: &mut Redis| {
            cache.spec.auth_enabled.unset();
            Ok(())
        };
        caches.modify("cache", unset).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache").get("authEnabled"), None);
    }
}

#[tokio::test(start_paused = true)]
async fn a_damaged_or_later_annotation_is_only_a_missing_hint() {
    let texts = [
        "",
        "{",
        "[]",
        "null",
        r#"{"v":"1"}"#,
        r#"{"v":2,"pins":["spec.size"]}"#,
        r#"{"v":1,"pins":["spec.["]}"#,
        r#"{"v":1,"pins":["", "spec", "size", "spec.size[9].x"],"nulls":["spec", ""]}"#,
        r#"{"v":1,"at":"9999-12-30T00:00:00Z","awaiting":{"since":"0001-01-01T00:00:00Z"}}"#,
    ];
    for platform in platforms(Release::V1_7) {
        for text in texts {
            let mut cache = object("Redis", "cache", json!({}));
            cache["metadata"]["annotations"] = json!({"sdk.cozystack.io/last-write": text});
            platform.sim.seed(cache).unwrap();
            platform.apps().modify("cache", replicas(3)).await.unwrap();
            assert_eq!(
                platform.stored("Redis", "cache"),
                json!({"replicas": 3, "version": "v8"}),
                "{text}"
            );
        }
    }
}

/// Later releases must go on reading this text.
#[tokio::test(start_paused = true)]
async fn format_1_of_the_annotation_is_read() {
    let text = r#"{"v":1,"id":"00000000000000aa","pins":["spec.size"],"nulls":["spec.external"],"labels":["team"],"at":"2026-01-01T00:00:00Z","specChanged":true}"#;
    for platform in platforms(Release::V1_7) {
        let mut cache = object("Redis", "cache", json!({"size": "1Gi", "external": null}));
        cache["metadata"]["annotations"] = json!({"sdk.cozystack.io/last-write": text});
        cache["metadata"]["labels"] = json!({"team": "a"});
        platform.sim.seed(cache).unwrap();
        let caches = platform.apps::<Redis>();
        let spec = caches
            .allowing(Allow::RecordedNulls)
            .import("cache")
            .await
            .unwrap()
            .to_json()["spec"]
            .take();
        assert_eq!(
            spec,
            json!({"size": "1Gi", "external": null, "version": "v8"})
        );
        assert_eq!(
            caches
                .apply(&Redis::new("cache"))
                .await
                .unwrap()
                .live
                .label("team"),
            None
        );
    }
}

/// As the first version of this library left it, with no version to match an Event by.
#[tokio::test(start_paused = true)]
async fn an_update_that_format_1_recorded_is_still_waited_for() {
    for platform in crate::fixture::roles() {
        let caches = platform.ready_cache().await;
        let live = caches.get("cache").await.unwrap();
        let ready = live.status().condition("Ready").unwrap();
        let time = &ready.last_transition_time;
        let found = json!({"status": "True", "reason": ready.reason, "time": time, "revision": 1});
        let awaiting =
            json!({"since": time, "ready": found, "certain": true, "overlapping": false});
        let record = json!({"v": 1, "id": "00000000000000aa", "at": time, "specChanged": true, "awaiting": awaiting});
        platform.sim.keep_flux_busy();
        let as_it_did = |it: &mut kube::api::DynamicObject| {
            it.data["spec"] = json!({"replicas": 3});
            let annotations = it.metadata.annotations.get_or_insert_default();
            annotations.insert("sdk.cozystack.io/last-write".into(), record.to_string());
        };
        platform.rival_edits(as_it_did).await;
        let caches = platform.other_process().apps::<Redis>();
        let minute = crate::fixture::MINUTE;
        caches.wait_ready("cache", 5 * minute).await.unwrap_err();
        platform.sim.free_flux();
        caches.wait_ready("cache", minute).await.unwrap();
        assert_eq!(platform.running()["replicas"], 3);
    }
}
