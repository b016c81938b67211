//! A wait succeeds on evidence about the current spec, for a tenant and for an operator.

use std::time::Duration;

use cozystack::{
    Application, Release,
    client::{Action, Apps, Cozystack, Error, Readiness},
    kinds::{Postgres, Redis},
    sim::{Hook, NAMESPACE},
};
use kube::api::DynamicObject;
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::fixture::{MINUTE, Platform, label, platforms_with, replicas, roles};

/// The writer's own handle, and one that knows only what the cluster holds.
fn readers(platform: &Platform) -> [Apps<Redis>; 2] {
    [platform.apps(), platform.other_process().apps()]
}

async fn assert_stays_unready(platform: &Platform) {
    for caches in readers(platform) {
        let outcome = caches.wait_ready("cache", 3 * MINUTE).await;
        assert!(matches!(outcome, Err(Error::Timeout(_))), "{outcome:?}");
    }
}

async fn assert_gets_ready(platform: &Platform, replicas: Option<i64>) {
    for caches in readers(platform) {
        let live = caches.wait_ready("cache", MINUTE / 4).await.unwrap();
        assert_eq!(platform.running()["replicas"].as_i64(), replicas);
        assert_eq!(Readiness::of(&live), Readiness::Ready);
    }
}

fn hook(platform: &Platform, hook: Hook) {
    platform
        .sim
        .set_hook("Redis", NAMESPACE, "cache", hook)
        .unwrap();
}

fn five_replicas(cache: &mut DynamicObject) {
    cache.data["spec"]["replicas"] = 5.into();
}

#[tokio::test(start_paused = true)]
async fn no_time_makes_up_for_a_busy_flux() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        caches.modify("cache", replicas(3)).await.unwrap();
        let applied = caches.modify("cache", replicas(4)).await.unwrap();
        assert_eq!(Readiness::of(&applied.live), Readiness::NotTried);
        sleep(120 * MINUTE).await;
        assert_stays_unready(&platform).await;
        platform.sim.free_flux();
        assert_gets_ready(&platform, Some(4)).await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_outcome_of_the_attempt_that_was_running_does_not_count() {
    for loses_events in [false, true] {
        for platform in roles() {
            let caches = platform.ready_cache().await;
            platform.sim.lose_events(loses_events);
            hook(&platform, Hook::Hangs);
            caches.modify("cache", replicas(3)).await.unwrap();
            sleep(MINUTE).await;
            caches.modify("cache", replicas(4)).await.unwrap();
            platform.sim.keep_flux_busy();
            hook(&platform, Hook::Succeeds);
            assert_stays_unready(&platform).await;
            platform.sim.free_flux();
            assert_gets_ready(&platform, Some(4)).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_password_changed_during_an_attempt_is_the_one_handed_out() {
    for platform in roles() {
        let (databases, mut db) = (platform.apps(), Postgres::new("db"));
        let hook = |hook| {
            platform
                .sim
                .set_hook("Postgres", NAMESPACE, "db", hook)
                .unwrap()
        };
        hook(Hook::Hangs);
        for password in ["old-password", "new-password"] {
            db.spec.users.edit().edit("app").password.set(password);
            databases.apply(&db).await.unwrap();
            sleep(MINUTE).await;
        }
        platform.sim.keep_flux_busy();
        hook(Hook::Succeeds);
        sleep(MINUTE).await;
        let pending = databases.outputs("db").await;
        assert!(
            matches!(pending, Err(Error::OutputsPending { .. })),
            "{pending:?}"
        );
        platform.sim.free_flux();
        let outputs = databases.wait_outputs("db", MINUTE).await.unwrap();
        assert_eq!(outputs.users["app"].password.expose(), "new-password");
    }
}

#[tokio::test(start_paused = true)]
async fn our_spec_put_back_over_a_rivals_is_ready_once_it_runs() {
    for delay in [0, 300, 900, 1100, 2500, 10_000] {
        for platform in roles() {
            let caches = platform.ready_cache().await;
            platform.rival_edits(five_replicas).await;
            sleep(Duration::from_millis(delay)).await;
            caches.apply(&Redis::new("cache")).await.unwrap();
            assert_gets_ready(&platform, None).await;
            sleep(MINUTE).await;
            let later = platform
                .other_process()
                .apps()
                .apply(&Redis::new("cache"))
                .await;
            assert_eq!(
                Readiness::of(&later.unwrap().live),
                Readiness::Ready,
                "{delay}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_process_that_never_saw_our_spec_run_learns_it_from_fluxs_own_writes() {
    for platform in roles() {
        platform.ready_cache().await;
        platform.rival_edits(five_replicas).await;
        let caches = platform.other_process().apps();
        caches.apply(&Redis::new("cache")).await.unwrap();
        caches.wait_ready("cache", MINUTE / 4).await.unwrap();
        assert_eq!(platform.running().get("replicas"), None);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rivals_installed_spec_is_not_taken_for_ours() {
    for first_wait in [Duration::ZERO, MINUTE] {
        for platform in roles() {
            let caches = platform.apps();
            caches.apply(&Redis::new("cache")).await.unwrap();
            sleep(first_wait).await;
            platform.rival_edits(five_replicas).await;
            sleep(MINUTE).await;
            platform.sim.keep_flux_busy();
            caches.apply(&Redis::new("cache")).await.unwrap();
            assert_stays_unready(&platform).await;
            platform.sim.free_flux();
            assert_gets_ready(&platform, None).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_operator_waits_for_another_tools_update() {
    for platform in roles().into_iter().filter(|it| it.is_operator) {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        platform.rival_edits(five_replicas).await;
        assert_eq!(
            Readiness::of(&caches.list().await.unwrap()[0]),
            Readiness::NotTried
        );
        assert_stays_unready(&platform).await;
        platform.sim.free_flux();
        assert_gets_ready(&platform, Some(5)).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_failure_before_any_attempt_is_that_of_every_spec() {
    for platform in platforms_with(Release::V1_6, |sim| sim.namespace("outside")) {
        let caches = Cozystack::new(platform.sim.client())
            .with_validator(|rules| rules.allow("common.namespace"))
            .namespace("outside")
            .apps();
        caches.apply(&Redis::new("cache")).await.unwrap();
        sleep(MINUTE).await;
        caches.modify("cache", replicas(3)).await.unwrap();
        let outcome = caches
            .stopping_on_failure()
            .wait_ready("cache", MINUTE)
            .await;
        let Err(Error::ReleaseFailed { condition, .. }) = outcome else {
            panic!("{outcome:?}");
        };
        assert_eq!(condition.reason, "ValuesError");
    }
}

#[tokio::test(start_paused = true)]
async fn going_back_to_the_last_good_spec_is_ready_with_no_event() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform
            .rival_edits(|it| it.data["spec"]["replicas"] = "two".into())
            .await;
        sleep(MINUTE / 4).await;
        let untyped = platform.tenant().apps_of_kind("Redis");
        assert!(matches!(
            caches.readiness("cache").await,
            Ok(Readiness::Failed(_))
        ));
        untyped
            .apply(&Redis::new("cache").to_dynamic())
            .await
            .unwrap();
        assert_gets_ready(&platform, None).await;
    }
}

#[tokio::test(start_paused = true)]
async fn nothing_is_waited_for_that_will_not_come() {
    for platform in roles() {
        platform.seed("Redis", "cache", json!({"replicas": 1}));
        sleep(MINUTE).await;
        let caches = platform.apps::<Redis>();
        caches.modify("cache", label("team", "a")).await.unwrap();
        assert_eq!(caches.readiness("cache").await.unwrap(), Readiness::Ready);

        sleep(MINUTE).await;
        let started = Instant::now();
        for count in [3, 4] {
            caches.modify("cache", replicas(count)).await.unwrap();
        }
        assert_gets_ready(&platform, Some(4)).await;
        assert!(
            started.elapsed() < Duration::from_secs(6),
            "{:?}",
            started.elapsed()
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_ready_application_reads_as_ready_with_its_events_gone() {
    // Back to back, during the first attempt, and after it. The last goes back to the first spec.
    for (pause, second) in [(0, 4), (1500, 4), (30_000, 4), (0, 1), (1500, 1)] {
        for platform in roles() {
            let caches = platform.ready_cache().await;
            caches.modify("cache", replicas(1)).await.unwrap();
            sleep(MINUTE).await;
            caches.modify("cache", replicas(3)).await.unwrap();
            sleep(Duration::from_millis(pause)).await;
            caches.modify("cache", replicas(second)).await.unwrap();
            sleep(MINUTE).await;
            platform.sim.drop_events();
            let readiness = platform
                .other_process()
                .apps::<Redis>()
                .readiness("cache")
                .await;
            assert_eq!(readiness.unwrap(), Readiness::Ready, "{pause} {second}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_unchanged_apply_takes_at_most_four_requests() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        caches.modify("cache", replicas(3)).await.unwrap();
        sleep(MINUTE).await;
        let cache = caches.import("cache").await.unwrap();
        for caches in readers(&platform) {
            platform.sim.clear_requests();
            let applied = caches.apply(&cache).await.unwrap();
            assert_eq!(applied.action(), Action::Unchanged);
            assert!(Readiness::of(&applied.live).is_ready());
            assert!(platform.sim.writes().is_empty());
            assert!(
                platform.sim.requests().len() <= 4,
                "{:#?}",
                platform.sim.requests()
            );
        }
    }
}
