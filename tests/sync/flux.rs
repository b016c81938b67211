//! Helm releases that wait for child releases, on the simulator with Flux's five workers.

use std::time::Duration;

use cozystack::{
    client::{Allow, sync::Error},
    sim::{Hook, Simulator},
};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::{manifests::*, watched::*};

fn parents(count: usize, user: &str) -> Vec<Value> {
    let bucket = |n| app("Bucket", &format!("b{n}"), json!({"users": {user: {}}}));
    let broker = |n| {
        app(
            "NATS",
            &format!("n{n}"),
            json!({"users": {user: {"password": PASSWORD}}}),
        )
    };
    (0..count).map(bucket).chain((0..3).map(broker)).collect()
}

async fn assert_never_blocked(sim: &Simulator, started: Instant) {
    sleep(Duration::from_secs(5)).await;
    let flux = sim.flux();
    assert_eq!((flux.most_parents, flux.busy, flux.queued), (3, 0, 0));
    assert!(started.elapsed() < Duration::from_secs(60));
}

#[tokio::test(start_paused = true)]
async fn no_more_than_three_are_created_updated_or_deleted_at_once() {
    for wait in [true, false] {
        let sim = platform();
        let syncer = shop(&sim).wait(wait).allowing(Allow::DataLoss);
        for set in [parents(8, "a"), parents(8, "b"), vec![balancer("edge")]] {
            let started = Instant::now();
            assert!(changes(&syncer, &set).await.len() >= 11);
            assert_never_blocked(&sim, started).await;
        }
        assert_eq!((sim.applications().len(), sim.faults()), (1, vec![]));
    }
}

#[tokio::test(start_paused = true)]
async fn those_that_an_earlier_sync_left_unfinished_count() {
    let (sim, started) = (platform(), Instant::now());
    let syncer = shop(&sim).wait(false);
    for count in [0, 3, 6] {
        sync(&syncer, &parents(count, "a")).await.unwrap();
    }
    assert_never_blocked(&sim, started).await;
}

#[tokio::test(start_paused = true)]
async fn a_failed_one_makes_room_and_a_hanging_one_does_not() {
    for (hook, written) in [(Hook::Fails, 7), (Hook::Hangs, 3)] {
        let sim = platform();
        for name in ["b0", "b1", "b2"] {
            sim.set_hook("Bucket", HOME, name, hook).unwrap();
        }
        let syncer = shop(&sim)
            .wait(false)
            .reconcile_timeout(Duration::from_secs(60));
        let outcome = sync(&syncer, &parents(4, "a")).await;
        assert_eq!(matches!(outcome, Err(Error::Timeout { .. })), written == 3);
        assert_eq!(sim.applications().len(), written);
    }
}

#[tokio::test(start_paused = true)]
async fn other_kinds_are_not_held_back() {
    let sim = platform();
    sim.keep_flux_busy();
    let set = Vec::from_iter((0..20).map(|n| redis(&format!("r{n}"), 3)));
    let started = Instant::now();
    sync(&shop(&sim).wait(false), &set).await.unwrap();
    assert_eq!(
        (sim.applications().len(), started.elapsed().as_secs()),
        (20, 0)
    );
}
