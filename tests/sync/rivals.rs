//! Two syncs of one set at once.

use std::time::Duration;

use cozystack::{
    client::{
        self, Allow,
        sync::{Error, Inventory, Syncer},
    },
    sim::{Disruption, Hook, Simulator},
};
use kube::client::Body;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::{cluster::Cluster, manifests::*, support::property::samples, watched::*};

const RUNS: usize = 20;

/// A process whose requests are delayed by these many milliseconds, in turn.
fn lagging(sim: &Simulator, inventory: &Inventory, lags: Vec<u64>) -> Syncer {
    let (client, mut lags) = (sim.client(), lags.into_iter().cycle());
    let send = move |request: http::Request<Body>| {
        let (client, lag) = (client.clone(), lags.next().unwrap());
        async move {
            sleep(Duration::from_millis(lag)).await;
            client.send(request).await
        }
    };
    let client = kube::Client::new(tower::service_fn(send), HOME);
    syncer(client, inventory.clone()).allowing(Allow::DataLoss)
}

fn is_conflict(error: &Error) -> bool {
    use client::Error::{AlreadyExists, Conflict, NotFound, Refused};
    match error {
        Error::Failed(all) => all.iter().all(|(_, it)| {
            matches!(
                it,
                Conflict { .. } | AlreadyExists { .. } | NotFound { .. } | Refused { .. }
            )
        }),
        // The other has pruned what this one waits for, or is pruning what this one wants.
        Error::Unhealthy(_) | Error::Refused(_) => true,
        _ => false,
    }
}

/// Returns in how many runs both succeeded.
async fn race(inventory: Inventory) -> usize {
    let labelled = |mut app: Value, team: &str| {
        app["metadata"]["labels"] = json!({team: "yes"});
        app
    };
    let first = [
        redis("cache", 3),
        redis("queue", 3),
        balancer("old"),
        balancer("older"),
    ];
    let sets = [
        [
            redis("cache", 4),
            labelled(redis("queue", 3), "a"),
            balancer("old"),
            balancer("a"),
        ],
        [
            redis("cache", 3),
            redis("queue", 5),
            balancer("older"),
            balancer("b"),
        ],
    ];
    let lags = || proptest::collection::vec(0..60_u64, 7..20);
    let mut both_succeeded = 0;
    for (run, (a, b, offset)) in samples(RUNS, &(lags(), lags(), 0..2500_u64))
        .into_iter()
        .enumerate()
    {
        let sim = Simulator::builder(few_kinds()).without_workloads().build();
        let calm = lagging(&sim, &inventory, vec![0]);
        sync(&calm, &first).await.unwrap();
        let (a, b) = (lagging(&sim, &inventory, a), lagging(&sim, &inventory, b));
        let later = async {
            sleep(Duration::from_millis(offset >> (run % 6))).await;
            b.run(&sets[1]).await
        };
        let outcomes = <[_; 2]>::from(tokio::join!(a.run(&sets[0]), later));
        for error in outcomes.iter().filter_map(|it| it.as_ref().err()) {
            assert!(is_conflict(error), "run {run}: {error}");
        }
        sleep(Duration::from_secs(5)).await;
        if outcomes.iter().all(Result::is_ok) {
            both_succeeded += 1;
            let differs = async |set: &[Value]| calm.plan(set).await.unwrap().has_changes();
            assert!(
                !differs(&sets[0]).await || !differs(&sets[1]).await,
                "run {run}"
            );
        }
        sync(&calm, &first[..1]).await.unwrap();
        assert_eq!(sim.applications(), ["Redis tenant-acme/cache"], "run {run}");
    }
    both_succeeded
}

#[tokio::test(start_paused = true)]
async fn with_a_config_map_they_run_one_after_the_other() {
    assert_eq!(race(Inventory::config_map(HOME, "shop")).await, RUNS);
}

#[tokio::test(start_paused = true)]
async fn with_labels_they_never_both_succeed_unless_one_set_stands() {
    assert!((1..RUNS).contains(&race(Inventory::labels(HOME, "shop")).await));
}

#[tokio::test(start_paused = true)]
async fn the_lock_lasts_while_its_holder_lives_and_ends_soon_after() {
    let sim = platform();
    let process = || syncer(sim.client(), Inventory::config_map(HOME, "shop"));
    sim.set_hook("Redis", HOME, "slow", Hook::Hangs).unwrap();
    let (holder, slow) = (process(), [redis("slow", 3)]);
    let (next, log) = Log::of(
        process()
            .prune(false)
            .reconcile_timeout(Duration::from_secs(120)),
    );
    let (mut holding, set) = (Box::pin(holder.run(&slow)), [balancer("edge")]);
    let waiting = async {
        sleep(Duration::from_secs(1)).await;
        sync(&next, &set).await
    };
    let error = tokio::select! {
        _ = &mut holding => panic!("the install has ended"),
        outcome = waiting => outcome.unwrap_err(),
    };
    assert!(
        matches!(error, Error::Timeout { .. })
            && error.to_string().contains("another sync holds its lock"),
        "{error}"
    );
    assert!(
        log.take()
            .iter()
            .any(|it| it.starts_with("waiting for ConfigMap tenant-acme/shop"))
    );
    assert_eq!(sim.applications().len(), 1);

    // A holder that is no longer polled is as one that was killed, or is suspended.
    let stopped = Instant::now();
    sync(&next, &set).await.unwrap();
    assert!((20..36).contains(&stopped.elapsed().as_secs()));
    assert!(holding.await.is_err());
}

#[tokio::test(start_paused = true)]
async fn a_holder_that_cannot_renew_its_lock_stops_before_it_expires() {
    let sim = platform();
    sim.set_hook("Redis", HOME, "slow", Hook::Hangs).unwrap();
    sim.disrupt_all(
        |it| it.method == "PUT" && it.path.ends_with("/shop"),
        Disruption::Fail(500),
    );
    let (syncer, started) = (
        syncer(sim.client(), Inventory::config_map(HOME, "shop")),
        Instant::now(),
    );
    let error = sync(&syncer, &[redis("slow", 3)]).await.unwrap_err();
    assert!(
        matches!(error, Error::Inventory { .. }) && started.elapsed().as_secs() < 30,
        "{error}"
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_plan_that_another_sync_has_overtaken_is_a_conflict() {
    for store in 0..2 {
        for theirs in [
            vec![
                config_map("a", "theirs"),
                config_map("b", "1"),
                config_map("old", "1"),
            ],
            vec![config_map("b", "1"), config_map("old", "1")],
            vec![
                config_map("a", "1"),
                config_map("b", "1"),
                config_map("old", "theirs"),
            ],
            vec![
                config_map("a", "1"),
                config_map("b", "1"),
                config_map("old", "1"),
                config_map("new", "1"),
            ],
        ] {
            let cluster = Cluster::new("overtaken").await;
            let syncer = cluster.syncer_of(both_stores(&cluster.home, "shop")[store].clone());
            sync(&syncer, &["a", "b", "old"].map(|it| config_map(it, "1")))
                .await
                .unwrap();
            let plan = syncer
                .plan(&[config_map("a", "1"), config_map("b", "2")])
                .await
                .unwrap();
            sync(&syncer, &theirs).await.unwrap();
            let error = plan.apply().await.unwrap_err();
            assert!(
                matches!(&error, Error::Failed(all) if matches!(all[..], [(_, client::Error::Conflict { .. })])),
                "{error}"
            );
            assert!(cluster.has(&config_map("old", "")).await);
        }
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_locked_inventory_has_only_the_keys_that_talos_reads() {
    let cluster = Cluster::new("locked").await;
    let (syncer, set) = (
        cluster.syncer("shop"),
        [deployment("web", json!({"name": "a", "image": "a"}))],
    );
    let inventory = async |is_locked: bool| loop {
        let stored = cluster.get(&config_map("shop", "")).await;
        if let Some(stored) =
            stored.filter(|it| it["metadata"]["annotations"].is_object() == is_locked)
        {
            break stored;
        }
        sleep(Duration::from_millis(20)).await;
    };
    let locked = tokio::select! {
        outcome = syncer.run(&set) => panic!("{outcome:?}"),
        locked = inventory(true) => locked,
    };
    assert_eq!(
        locked["data"],
        json!({format!("{}_web_apps_Deployment", cluster.home): ""})
    );
    // The cancelled sync gives it up.
    tokio::time::timeout(Duration::from_secs(10), inventory(false))
        .await
        .unwrap();
}
