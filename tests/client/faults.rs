//! Lost answers, lagging reads and rival writers.

use std::time::Duration;

use cozystack::{
    Release,
    client::{Action, Error},
    kinds::Redis,
    sim::{Disruption, NAMESPACE},
};
use serde_json::json;
use tokio::time::Instant;

use crate::fixture::{MINUTE, method, object, platforms, platforms_with, replicas};

const CARRIED_OUT: [Disruption; 3] = [
    Disruption::DropAnswer,
    Disruption::FailAnswer(503),
    Disruption::FailAnswer(504),
];
const NOT_CARRIED_OUT: [Disruption; 4] = [
    Disruption::DropRequest,
    Disruption::HangRequest,
    Disruption::Fail(503),
    Disruption::Fail(429),
];

#[tokio::test(start_paused = true)]
async fn a_write_whose_answer_is_lost_is_settled_and_not_repeated() {
    for disruption in CARRIED_OUT {
        for platform in platforms(Release::V1_6) {
            let caches = platform.apps();
            platform.sim.lag_reads(Duration::from_millis(500));
            for verb in ["POST", "PUT", "DELETE"] {
                platform.sim.disrupt_next(method(verb), disruption);
            }
            assert_eq!(
                caches.create(&Redis::new("cache")).await.unwrap().action(),
                Action::Create
            );
            assert_eq!(platform.sim.applications(), ["Redis tenant-acme/cache"]);
            caches.wait_ready("cache", MINUTE).await.unwrap();
            caches.modify("cache", replicas(3)).await.unwrap();
            assert_eq!(platform.sim.writes().len(), 2, "{disruption:?}");
            assert!(caches.delete("cache").await.unwrap());
            caches.wait_deleted("cache", MINUTE).await.unwrap();
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_lost_create_is_recognised_even_when_reads_lag_past_the_first_look() {
    for platform in platforms(Release::V1_6) {
        platform.sim.lag_reads(Duration::from_secs(3));
        platform
            .sim
            .disrupt_next(method("POST"), Disruption::DropAnswer);
        platform.apps().create(&Redis::new("cache")).await.unwrap();
        assert_eq!(platform.sim.applications().len(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_that_never_arrived_is_sent_again() {
    for disruption in NOT_CARRIED_OUT {
        for platform in platforms(Release::V1_6) {
            let caches = platform.apps();
            for verb in ["GET", "POST", "PUT", "DELETE"] {
                platform.sim.disrupt_next(method(verb), disruption);
            }
            caches.apply(&Redis::new("cache")).await.unwrap();
            caches.wait_ready("cache", MINUTE).await.unwrap();
            caches.modify("cache", replicas(3)).await.unwrap();
            assert_eq!(platform.stored("Redis", "cache")["replicas"], 3);
            caches.delete("cache").await.unwrap();
            caches.wait_deleted("cache", MINUTE).await.unwrap();
            assert_eq!(platform.sim.writes().len(), 6, "{disruption:?}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_500_is_never_repeated_and_retries_end() {
    for platform in platforms(Release::V1_6) {
        let (caches, cache) = (platform.apps(), Redis::new("cache"));
        platform
            .sim
            .disrupt_next(method("POST"), Disruption::Fail(500));
        assert!(matches!(
            caches.apply(&cache).await,
            Err(Error::Server { code: 500, .. })
        ));
        assert_eq!(platform.sim.writes().len(), 1);
        platform.sim.disrupt_all(|_| true, Disruption::DropRequest);
        let error = caches.get("cache").await.unwrap_err();
        assert!(matches!(error, Error::Connection { .. }) && error.is_transient());
    }
}

#[tokio::test(start_paused = true)]
async fn retry_after_is_honoured() {
    for platform in platforms(Release::V1_6) {
        for code in [429, 503] {
            let started = Instant::now();
            platform
                .sim
                .disrupt_nth(1, Disruption::FailRetryAfter(code, 17));
            platform.apps::<Redis>().list().await.unwrap();
            assert_eq!(started.elapsed().as_secs(), 17);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn with_lagging_reads_every_write_holds() {
    for platform in platforms(Release::V1_6) {
        platform.sim.lag_reads(Duration::from_secs(5));
        let (caches, cache) = (platform.apps(), Redis::new("cache"));
        caches.create(&cache).await.unwrap();
        assert_eq!(
            caches.apply(&cache).await.unwrap().action(),
            Action::Unchanged
        );
        caches.modify("cache", replicas(3)).await.unwrap();
        let grow = |cache: &mut Redis| {
            cache.spec.size.set("4Gi");
            Ok(())
        };
        caches.modify("cache", grow).await.unwrap();
        assert_eq!(
            platform.stored("Redis", "cache"),
            json!({"replicas": 3, "size": "4Gi", "version": "v8"})
        );
        assert_eq!(platform.sim.writes().len(), 3);

        caches.wait_ready("cache", MINUTE).await.unwrap();
        caches.delete("cache").await.unwrap();
        assert!(
            caches
                .list()
                .await
                .unwrap()
                .iter()
                .all(|live| live.is_terminating())
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_replica_that_lags_is_not_built_on() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        platform.sim.lag_reads(Duration::from_secs(1));
        // The read that confirms the write comes from a replica that has caught up.
        let sim = platform.sim.clone();
        let mut wrote = false;
        let alternate = move |request: &cozystack::sim::Request| {
            sim.lag_reads(Duration::from_secs(u64::from(!wrote)));
            wrote = request.method == "PUT";
            false
        };
        platform.sim.disrupt_all(alternate, Disruption::DropRequest);
        caches.modify("cache", replicas(3)).await.unwrap();
        assert_eq!(
            caches.list().await.unwrap()[0]
                .spec()
                .unwrap()
                .replicas
                .get(),
            Some(&3)
        );
        assert_eq!(
            caches.import("cache").await.unwrap().spec.replicas.get(),
            Some(&3)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn tasks_of_one_client_take_turns() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        platform.sim.lag_reads(Duration::from_millis(70));
        let add_one = |cache: &mut Redis| {
            *cache.spec.replicas.get_or_insert_with(|| 2) += 1;
            Ok(())
        };
        let spawn = |_| {
            let caches = caches.clone();
            tokio::spawn(async move { caches.modify("cache", add_one).await })
        };
        for task in Vec::from_iter((0..5).map(spawn)) {
            task.await.unwrap().unwrap();
        }
        assert_eq!(platform.stored("Redis", "cache")["replicas"], 7);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rival_who_writes_during_the_edit_is_not_overwritten() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        let edit = |cache: &mut Redis| {
            platform.seed("Redis", "cache", json!({"size": "9Gi"}));
            replicas(3)(cache)
        };
        assert!(matches!(
            caches.modify("cache", edit).await,
            Err(Error::Conflict { .. })
        ));
        assert_eq!(platform.stored("Redis", "cache"), json!({"size": "9Gi"}));
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_was_replaced_under_its_name_is_a_conflict() {
    for platform in platforms_with(Release::V1_6, |sim| {
        sim.installer(cozystack::sim::Installer::off())
    }) {
        platform.seed("Redis", "cache", json!({}));
        platform
            .sim
            .disrupt_next(method("PUT"), Disruption::Delay(MINUTE));
        let rival = async {
            tokio::time::sleep(MINUTE / 2).await;
            platform
                .other_process()
                .apps::<Redis>()
                .delete("cache")
                .await
                .unwrap();
            platform
                .sim
                .seed(object("Redis", "cache", json!({"size": "9Gi"})))
                .unwrap();
        };
        let caches = platform.apps();
        let (outcome, ()) = tokio::join!(caches.modify("cache", replicas(3)), rival);
        assert!(
            matches!(outcome, Err(Error::Conflict { .. })),
            "{outcome:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_checks_versions_is_not_tripped_by_a_change_of_status() {
    for platform in platforms_with(Release::V1_7, |sim| sim.check_resource_versions()) {
        let caches = platform.ready_cache().await;
        let sim = platform.sim.clone();
        let status_moves = move |request: &cozystack::sim::Request| {
            request.method == "PUT" && sim.set_ready("Redis", NAMESPACE, "cache", false).is_ok()
        };
        platform
            .sim
            .disrupt_next(status_moves, Disruption::Delay(Duration::ZERO));
        caches.modify("cache", replicas(3)).await.unwrap();
        let statuses: Vec<_> = platform
            .sim
            .writes()
            .iter()
            .map(|write| write.status)
            .collect();
        assert_eq!(statuses, [Some(409), Some(200)]);
    }
}
