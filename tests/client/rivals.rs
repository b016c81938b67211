//! Writers in several processes lose none of each other's acknowledged writes.

use std::time::Duration;

use cozystack::{
    Release,
    client::{Allow, Apps, BoxError, Error, Owner, Refusal},
    k8s_openapi::api::core::v1::ConfigMap,
    kinds::{Postgres, Redis},
    sim::{Disruption, Request},
};
use futures::future::join_all;
use kube::ResourceExt;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::fixture::{MINUTE, Platform, label, method, platforms, refusal, replicas, roles};

const LAGS: [u64; 3] = [0, 70, 1000];

/// Reads lag, and PUTs take uneven times, so that they overtake each other.
async fn racetrack(writers: usize, lag: u64, seed: u64) -> (Platform, Vec<Apps<Redis>>) {
    // The client's jitter draws from this thread's generator.
    fastrand::seed(seed);
    let platform = platforms(Release::V1_6).remove(0);
    platform.ready_cache().await;
    sleep(MINUTE).await;
    platform.sim.lag_reads(Duration::from_millis(lag));
    for delay in [31, 7, 19, 3] {
        let mut random = fastrand::Rng::with_seed(delay + lag);
        let some_puts =
            move |it: &Request| it.method == "PUT" && (delay == 3 || random.u8(..3) == 0);
        platform
            .sim
            .disrupt_all(some_puts, Disruption::Delay(Duration::from_millis(delay)));
    }
    let clients = Vec::from_iter((0..writers).map(|_| platform.other_process().apps()));
    (platform, clients)
}

/// Writers, lag and seed.
fn races() -> impl Iterator<Item = (usize, u64, u64)> {
    // In these, a writer's next edit begins while its rivals still repair.
    let close = [(3, 0, 19), (5, 0, 29), (5, 0, 122), (8, 0, 100)];
    let each_lag = |writers| LAGS.map(|lag| (writers, lag, 0));
    [2, 3, 8].into_iter().flat_map(each_lag).chain(close)
}

fn is_acknowledged<T>(outcome: Result<T, Error>) -> bool {
    match outcome {
        Ok(_) => true,
        Err(Error::Conflict { .. }) => false,
        Err(error) => panic!("{error}"),
    }
}

#[tokio::test(start_paused = true)]
async fn changes_of_different_labels_all_stand() {
    for (writers, lag, seed) in races() {
        let (platform, clients) = racetrack(writers, lag, seed).await;
        let write = async |(writer, caches): (usize, &Apps<Redis>)| {
            for round in 0..3 {
                let key = format!("writer-{writer}-{round}");
                caches.modify("cache", label(&key, "x")).await.unwrap();
            }
        };
        join_all(clients.iter().enumerate().map(write)).await;
        sleep(MINUTE).await;
        let cache = platform.raw("Redis").get("cache").await.unwrap();
        let written = cache
            .labels()
            .keys()
            .filter(|key| key.starts_with("writer-"));
        assert_eq!(
            written.count(),
            writers * 3,
            "{writers} writers, {lag} ms, seed {seed}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn of_changes_to_one_field_exactly_the_acknowledged_ones_count() {
    fn add_one(cache: &mut Redis) -> Result<(), BoxError> {
        let labels = cache.metadata.labels.get_or_insert_default();
        let count = labels
            .get("count")
            .map_or(Ok(0), |it| it.parse::<usize>())?;
        labels.insert("count".into(), (count + 1).to_string());
        Ok(())
    }
    for (writers, lag, seed) in races() {
        let (platform, clients) = racetrack(writers, lag, seed).await;
        let write = async |caches: &Apps<Redis>| {
            let mut acknowledged = 0;
            for _ in 0..3 {
                acknowledged += usize::from(is_acknowledged(caches.modify("cache", add_one).await));
            }
            acknowledged
        };
        let acknowledged: usize = join_all(clients.iter().map(write)).await.iter().sum();
        sleep(MINUTE).await;
        let cache = platform.raw("Redis").get("cache").await.unwrap();
        assert_eq!(
            cache.labels()["count"],
            acknowledged.to_string(),
            "{writers} writers, {lag} ms, seed {seed}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_earlier_write_of_a_field_stands_and_nothing_of_the_later() {
    for platform in roles() {
        let (late, early) = (platform.apps(), platform.other_process().apps());
        late.apply(&Postgres::new("db")).await.unwrap();
        sleep(MINUTE).await;
        platform
            .sim
            .disrupt_next(method("PUT"), Disruption::Delay(Duration::from_secs(1)));
        let two_fields = |db: &mut Postgres| {
            db.spec.replicas.set(3);
            db.spec.users.edit().edit("ann").replication.set(true);
            Ok(())
        };
        let one_field = async {
            sleep(Duration::from_millis(500)).await;
            let four = |db: &mut Postgres| {
                db.spec.replicas.set(4);
                Ok(())
            };
            early.modify("db", four).await
        };
        let (lost, won) = tokio::join!(late.modify("db", two_fields), one_field);
        assert!(is_acknowledged(won) && !is_acknowledged(lost));
        assert_eq!(
            platform.stored("Postgres", "db"),
            json!({"replicas": 4, "version": "v18"})
        );
        early.wait_ready("db", MINUTE).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn another_tools_write_just_before_ours_is_put_back() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform
            .sim
            .disrupt_next(method("PUT"), Disruption::Delay(Duration::from_millis(100)));
        let rival = async {
            sleep(Duration::from_millis(50)).await;
            let edit = |it: &mut kube::api::DynamicObject| {
                it.data["spec"]["size"] = "9Gi".into();
                it.labels_mut().insert("team".into(), "b".into());
            };
            platform.rival_edits(edit).await;
        };
        let applied = tokio::join!(caches.modify("cache", replicas(3)), rival)
            .0
            .unwrap();
        assert_eq!(applied.live.label("team"), Some("b"));
        caches.wait_ready("cache", MINUTE).await.unwrap();
        assert_eq!(
            platform.running(),
            json!({"replicas": 3, "size": "9Gi", "version": "v8"})
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_that_lost_to_fluxs_status_is_repeated() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform
            .sim
            .disrupt_next(method("PUT"), Disruption::StatusConflict);
        caches.modify("cache", replicas(3)).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache")["replicas"], 3);
    }
}

#[tokio::test(start_paused = true)]
async fn no_read_from_before_a_cancelled_write_is_trusted() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform.sim.lag_reads(Duration::from_secs(5));
        platform
            .sim
            .disrupt_next(method("PUT"), Disruption::HangAnswer);
        let cancelled = timeout(Duration::from_secs(1), caches.modify("cache", replicas(3)));
        cancelled.await.unwrap_err();
        // On a lagging read this would look unchanged.
        caches.apply(&Redis::new("cache")).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache"), json!({"version": "v8"}));
    }
}

#[tokio::test(start_paused = true)]
async fn apply_leaves_another_owners_application_alone() {
    let owned_by = |name: &str| {
        let mut owner = ConfigMap::default();
        owner.metadata.name = Some(name.into());
        Owner::of(&owner).mark(Redis::new("cache"))
    };
    for platform in platforms(Release::V1_6) {
        let caches = platform.apps();
        caches.apply(&owned_by("shop")).await.unwrap();
        let refused = refusal(caches.apply(&owned_by("blog")).await);
        assert_eq!(refused, Refusal::OtherOwner("ConfigMap shop".into()));
        assert_eq!(
            caches
                .preview(&owned_by("blog"))
                .await
                .unwrap()
                .refusal(&[]),
            Some(refused)
        );
        caches
            .allowing(Allow::OtherOwner)
            .apply(&owned_by("blog"))
            .await
            .unwrap();
    }
}
