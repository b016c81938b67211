//! A sync fails, or is cancelled, at each request in turn. Then a smaller set must come out exact.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use cozystack::{
    Release, catalog,
    client::{Allow, sync::Inventory},
    sim::{Disruption, Request, Role, Simulator},
};
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, watched::*};

/// A request that is lost or refused, and one that is carried out with no answer to show for it.
const FAILURES: [Disruption; 2] = [Disruption::Fail(500), Disruption::FailAnswer(500)];
const CANCELLATIONS: [Disruption; 2] = [Disruption::HangRequest, Disruption::HangAnswer];

fn loses_answer(disruption: Disruption) -> bool {
    matches!(
        disruption,
        Disruption::FailAnswer(_) | Disruption::HangAnswer
    )
}

fn is_one_of_a_search(request: &Request) -> bool {
    let is_discovery = request.path.starts_with("/apis/") && request.path.matches('/').count() == 3;
    let is_search = is_discovery || request.query.contains("inventory");
    is_search
        && !request.path.ends_with("/redises")
        && !request.path.ends_with("apps.cozystack.io/v1alpha1")
}

/// Runs `work` with its `n`-th request disrupted, and drops it if that hangs. Returns whether it
/// made that many. A read that loses its answer is as one that is lost, so then only writes count.
/// Of the many requests of one search, that for Redis stands for all.
async fn interrupt(sim: &Simulator, n: usize, disruption: Disruption, work: impl Future) -> bool {
    let seen = Arc::new(AtomicUsize::new(0));
    let counter = seen.clone();
    let is_nth = move |request: &Request| {
        (request.is_write() || !loses_answer(disruption) && !is_one_of_a_search(request))
            && counter.fetch_add(1, Relaxed) + 1 == n
    };
    sim.disrupt_next(is_nth, disruption);
    tokio::select! {
        _ = work => {}
        () = sim.hanging() => {}
    }
    sim.clear_disruptions();
    seen.load(Relaxed) >= n
}

async fn names_at(sim: &Simulator, path: &str) -> Vec<Value> {
    let request = http::Request::get(path).body(Vec::new()).unwrap();
    let list: Value = sim.client().request(request).await.unwrap();
    let items = list["items"].as_array().unwrap().iter();
    items.map(|it| it["metadata"]["name"].clone()).collect()
}

async fn applications_at_every_request(inventory: Inventory, disruptions: [Disruption; 2]) {
    let first = [redis("cache", 3), postgres("old")];
    let second = [
        redis("cache", 4),
        balancer("edge"),
        tenant("dev"),
        within("tenant-acme-dev", postgres("orders")),
        security_group("web", "10.0.0.0/8"),
    ];
    let smaller = [redis("cache", 5), balancer("edge")];
    let is_by_label = inventory == Inventory::labels(HOME, "shop");
    let few = few_kinds();
    for disruption in disruptions {
        for n in 1.. {
            let sim = Simulator::builder(few.clone()).without_workloads().build();
            let process = || {
                let client = match is_by_label {
                    true => sim.client_as(HOME, Role::SuperAdmin),
                    false => sim.client(),
                };
                syncer(client, inventory.clone()).allowing(Allow::DataLoss)
            };
            sim.seed(redis("foreign", 7)).unwrap();
            sync(&process(), &first).await.unwrap();
            let is_hit = interrupt(&sim, n, disruption, sync(&process(), &second)).await;
            tokio::time::sleep(Duration::from_secs(1)).await;

            let case = format!("{disruption:?} at request {n}");
            sync(&process(), &smaller).await.expect(&case);
            let expected = [
                "Redis tenant-acme/cache",
                "Redis tenant-acme/foreign",
                "TCPBalancer tenant-acme/edge",
            ];
            assert_eq!(sim.applications(), expected, "{case}");
            assert_eq!(
                sim.stored("Redis", HOME, "cache").unwrap()["replicas"],
                5,
                "{case}"
            );
            let groups = names_at(&sim, "/apis/sdn.cozystack.io/v1alpha1/securitygroups").await;
            assert!(groups.is_empty(), "{case}");
            assert!(
                sim.writes().iter().all(|it| !it.path.ends_with("foreign")),
                "{case}"
            );
            assert_eq!(sim.faults(), [], "{case}");
            if !is_hit {
                assert!(n > if loses_answer(disruption) { 6 } else { 30 }, "{case}");
                break;
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn applications_recover_from_a_failure_with_a_config_map() {
    applications_at_every_request(Inventory::config_map(HOME, "shop"), FAILURES).await;
}

#[tokio::test(start_paused = true)]
async fn applications_recover_from_a_failure_with_labels() {
    applications_at_every_request(Inventory::labels(HOME, "shop"), FAILURES).await;
}

#[tokio::test(start_paused = true)]
async fn applications_recover_from_a_cancellation_with_a_config_map() {
    applications_at_every_request(Inventory::config_map(HOME, "shop"), CANCELLATIONS).await;
}

#[tokio::test(start_paused = true)]
async fn applications_recover_from_a_cancellation_with_labels() {
    applications_at_every_request(Inventory::labels(HOME, "shop"), CANCELLATIONS).await;
}

/// The simulator only disrupts here, and the real server stores. Planning stores nothing, so the
/// requests of the apply are the ones that count.
async fn a_mixed_set_at_every_request(store: usize) {
    let first = [config_map("a", "1"), config_map("old", "1")];
    let second = [
        config_map("a", "2"),
        config_map("b", "2"),
        secret("login", json!({"a": PASSWORD})),
        postgres("orders"),
    ];
    let smaller = [config_map("a", "3")];
    for disruption in FAILURES.into_iter().chain(CANCELLATIONS) {
        for n in 1.. {
            let cluster = Cluster::new("tenant-cut").await;
            let builder =
                Simulator::builder(catalog::builtin(Release::V1_6)).namespace(&cluster.home);
            let sim = builder.fallback(cluster.client.clone()).build();
            let inventory = &both_stores(&cluster.home, "shop")[store];
            let process = || {
                syncer(sim.client(), inventory.clone())
                    .allowing(Allow::DataLoss)
                    .wait(false)
            };
            cluster.put("other", &config_map("foreign", "1")).await;
            let foreign = cluster.get(&config_map("foreign", "")).await;
            sync(&process(), &first).await.unwrap();
            let plan = process().plan(&second).await.unwrap();
            let is_hit = interrupt(&sim, n, disruption, plan.apply()).await;

            let case = format!("{disruption:?} at request {n}");
            sync(&process().wait(true), &smaller).await.expect(&case);
            assert_eq!(
                cluster.get(&smaller[0]).await.unwrap()["data"]["key"],
                "3",
                "{case}"
            );
            for gone in [&first[1], &second[1], &second[2]] {
                assert!(!cluster.has(gone).await, "{case}");
            }
            assert_eq!(
                (sim.applications(), sim.faults()),
                (vec![], vec![]),
                "{case}"
            );
            assert_eq!(
                cluster.get(&config_map("foreign", "")).await,
                foreign,
                "{case}"
            );
            if store == 0 {
                assert_eq!(
                    cluster.listed("shop").await,
                    [format!("{}_a__ConfigMap", cluster.home)]
                );
            }
            if !is_hit {
                assert!(n > 5, "{case}");
                break;
            }
        }
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_mixed_set_recovers_on_a_real_server_with_a_config_map() {
    a_mixed_set_at_every_request(0).await;
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_mixed_set_recovers_on_a_real_server_with_labels() {
    a_mixed_set_at_every_request(1).await;
}
