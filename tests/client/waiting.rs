use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use cozystack::{
    Application, DynamicApp, Release,
    client::{Apps, Error, Readiness, Waiting},
    kinds::{Postgres, RabbitMQ, Redis},
    sim::{Disruption, Installer, NAMESPACE},
};
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::fixture::{MINUTE, Platform, platforms, platforms_with, replicas};

/// Writes a spec that the validator would have stopped.
async fn write_failing_spec(platform: &Platform) {
    let careless = platform
        .cozy
        .clone()
        .with_validator(|rules| rules.allow("schema.type"));
    let caches: Apps<DynamicApp> = careless.namespace(NAMESPACE).apps_of_kind("Redis");
    let cache = DynamicApp::new("Redis", "cache").with_spec(json!({"replicas": "two"}));
    caches.apply(&cache).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_failing_update_is_never_reported_as_ready_in_any_process() {
    for platform in platforms(Release::V1_6) {
        platform.ready_cache().await;
        write_failing_spec(&platform).await;
        let caches = platform.other_process().apps::<Redis>();
        let stale = caches.get("cache").await.unwrap();
        assert!(stale.status().condition("Ready").unwrap().is_true());
        assert_eq!(Readiness::of(&stale), Readiness::NotTried);

        assert!(matches!(
            caches.wait_ready("cache", 5 * MINUTE).await,
            Err(Error::Timeout(_))
        ));
        let stopped = caches
            .stopping_on_failure()
            .wait_ready("cache", MINUTE)
            .await;
        assert!(
            matches!(stopped, Err(Error::ReleaseFailed { .. })),
            "{stopped:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_earlier_writes_success_does_not_count() {
    let slow = Installer::realistic().install_takes(Duration::from_secs(8));
    for platform in platforms_with(Release::V1_6, |sim| sim.installer(slow)) {
        for head_start in [0, 3] {
            let caches = platform.ready_cache().await;
            caches.modify("cache", replicas(3)).await.unwrap();
            sleep(Duration::from_secs(head_start)).await;
            write_failing_spec(&platform).await;
            // A change of labels in between must not make the stale condition count either.
            let labelled = platform
                .cozy
                .clone()
                .with_validator(|rules| rules.allow("schema.type"));
            let label = |cache: &mut DynamicApp| {
                *cache = cache.clone().with_label("round", head_start.to_string());
                Ok(())
            };
            labelled
                .namespace(NAMESPACE)
                .apps_of_kind("Redis")
                .modify("cache", label)
                .await
                .unwrap();
            assert!(matches!(
                caches.wait_ready("cache", 5 * MINUTE).await,
                Err(Error::Timeout(_))
            ));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn writes_that_start_no_attempt_still_end_ready() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        let labelled = Redis::new("cache").with_label("team", "a");
        caches.apply(&labelled).await.unwrap();
        caches.wait_ready("cache", Duration::ZERO).await.unwrap();

        caches.modify("cache", replicas(3)).await.unwrap();
        caches.apply(&labelled).await.unwrap();
        caches.wait_ready("cache", 2 * MINUTE).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_runs_out_hands_over_the_object_with_its_secrets_masked() {
    for platform in platforms_with(Release::V1_6, |sim| sim.installer(Installer::off())) {
        let (databases, mut database) = (platform.apps(), Postgres::new("db"));
        database
            .spec
            .users
            .edit()
            .edit("ann")
            .password
            .set("hunter-two");
        databases.create(&database).await.unwrap();
        let ready = json!({"type": "Ready", "status": "False", "reason": "InstallFailed", "message": "near hunter-two", "lastTransitionTime": "2026-01-01T00:00:00Z"});
        platform
            .sim
            .set_status("Postgres", NAMESPACE, "db", json!({"conditions": [ready]}))
            .unwrap();

        let error = databases.wait_ready("db", MINUTE).await.unwrap_err();
        let shown = format!("{error} {error:?}");
        assert!(
            shown.contains("InstallFailed: near (sensitive)") && !shown.contains("hunter"),
            "{shown}"
        );
        let Error::Timeout(timeout) = error else {
            panic!("{shown}")
        };
        assert_eq!(timeout.waited, MINUTE);
        assert_eq!(timeout.last.unwrap().name(), "db");
        assert_eq!(platform.sim.applications().len(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn progress_is_reported_once_for_each_stage() {
    let slow = Installer::realistic().install_takes(Duration::from_secs(10));
    for platform in platforms_with(Release::V1_6, |sim| sim.installer(slow)) {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let queues = platform
            .apps()
            .on_progress(move |progress| log.lock().unwrap().push(progress.waiting.clone()));
        queues.create(&RabbitMQ::new("mq")).await.unwrap();
        let live = queues.wait_workloads("mq", Duration::MAX).await.unwrap();
        assert!(live.status().condition("WorkloadsReady").unwrap().is_true());
        let seen = seen.lock().unwrap();
        use {Readiness::*, Waiting::*};
        assert!(
            matches!(
                seen[..],
                [Release(NotTried), Release(InProgress), Workloads(_)]
            ),
            "{seen:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_outlasts_an_outage_and_keeps_its_deadline_in_one() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        platform.sim.disrupt_all(|_| true, Disruption::Fail(503));
        let recover = async {
            sleep(3 * MINUTE).await;
            platform.sim.clear_disruptions();
        };
        tokio::join!(caches.wait_ready("cache", 5 * MINUTE), recover)
            .0
            .unwrap();

        platform.sim.disrupt_all(|_| true, Disruption::HangAnswer);
        let started = Instant::now();
        assert!(matches!(
            caches.wait_ready("cache", MINUTE).await,
            Err(Error::Timeout(_))
        ));
        assert_eq!(started.elapsed(), MINUTE);
    }
}

#[tokio::test(start_paused = true)]
async fn waiting_for_what_does_not_exist_says_so() {
    for platform in platforms(Release::V1_6) {
        let outcome = platform.apps::<Redis>().wait_ready("ghost", MINUTE).await;
        assert!(matches!(outcome, Err(Error::NotFound { .. })));
    }
}

#[tokio::test(start_paused = true)]
async fn a_rewrite_that_a_read_cannot_show_waits_for_its_own_attempt() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Redis", "cache", json!({"replicas": 2}));
        let caches = platform.apps().forcing_rewrite();
        let before = caches.apply(&Redis::new("cache")).await.unwrap().live;
        let after = caches.wait_ready("cache", MINUTE / 2).await.unwrap();
        assert_ne!(
            after.status().condition("Ready"),
            before.status().condition("Ready")
        );
    }
}
