//! Sets of applications, on the simulator.

use std::time::Duration;

use cozystack::{
    Release, catalog,
    client::{
        self, Allow,
        sync::{Error, Lift},
    },
    kinds::Redis,
    sim::{Disruption, Installer, Simulator},
};
use serde_json::{Value, json};

use crate::{manifests::*, watched::*};

#[tokio::test(start_paused = true)]
async fn the_log_shows_the_diff_and_then_the_progress() {
    let sim = platform();
    let (syncer, log) = Log::of(shop(&sim));
    sync(&syncer, &[redis("cache", 3), balancer("edge")])
        .await
        .unwrap();
    log.take();
    sync(&syncer, &[redis("cache", 4)]).await.unwrap();
    let mut lines = log.take();
    lines.retain(|it| !it.starts_with([' ', '@']) && !it.starts_with("waiting"));
    lines.retain(|it| !it.starts_with("footprint"));
    let expected = "comparing with live objects
< update Redis tenant-acme/cache
--- live
+++ wanted
-  replicas: 3
+  replicas: 4
< delete TCPBalancer tenant-acme/edge
--- live
+++ wanted
-spec: {}
applying manifests
updated Redis tenant-acme/cache
Redis tenant-acme/cache is ready
pruning
deleted TCPBalancer tenant-acme/edge
TCPBalancer tenant-acme/edge is gone
done";
    assert_eq!(lines.join("\n"), expected);

    sync(&syncer, &[redis("cache", 4)]).await.unwrap();
    let idle = [
        "comparing with live objects",
        "< no changes detected",
        "applying manifests",
        "done",
    ];
    assert_eq!(log.take(), idle);
}

#[tokio::test(start_paused = true)]
async fn typed_applications_sync_in_a_spawned_task_and_pin_nothing() {
    let sim = platform();
    let syncer = shop(&sim);
    let task = tokio::spawn(async move { syncer.run(&[Redis::new("cache")]).await });
    assert!(task.await.unwrap().unwrap().has_changes());
    let stored = sim.stored("Redis", HOME, "cache").unwrap();
    assert_eq!((stored.get("replicas"), stored.get("size")), (None, None));
}

#[tokio::test(start_paused = true)]
async fn a_dry_run_sends_no_write_to_a_server_that_would_carry_it_out() {
    let login = object(
        "core.cozystack.io/v1alpha1",
        "TenantSecret",
        "login",
        json!({"stringData": {"a": PASSWORD}}),
    );
    let first = [
        postgres("orders"),
        redis("cache", 3),
        security_group("web", "10.0.0.0/8"),
        login,
    ];
    let second = [
        redis("cache", 4),
        redis("new", 3),
        security_group("web", "10.1.0.0/16"),
    ];
    for inventory in both_stores(HOME, "shop") {
        let sim = platform();
        let real = syncer(sim.client(), inventory).allowing(Allow::DataLoss);
        let dry = real.clone().dry_run(true);
        for (set, count) in [(&first[..], 4), (&second[..], 5)] {
            sim.clear_requests();
            let foretold = changes(&dry, set).await;
            assert_eq!((foretold.len(), sim.writes().len()), (count, 0));
            assert_eq!(changes(&real, set).await, foretold);
            assert!(
                sim.requests()
                    .iter()
                    .all(|it| !it.is_dry_run() && it.method != "PATCH")
            );
            sim.clear_requests();
            assert_eq!(
                (changes(&real, set).await.len(), sim.writes().len()),
                (0, 0)
            );
        }
        assert_eq!(sim.faults(), []);
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_sync_makes_no_write_and_no_more_requests_for_more_objects() {
    for inventory in both_stores(HOME, "shop") {
        let mut counts = Vec::new();
        for size in [4, 100] {
            let sim = platform();
            let member = |n: usize| {
                let make = [postgres, balancer][n % 2];
                within([HOME, "tenant-root"][n / 2 % 2], make(&format!("a{n}")))
            };
            let set: Vec<_> = (0..size).map(member).collect();
            syncer(sim.client(), inventory.clone())
                .run(&set)
                .await
                .unwrap();
            sim.clear_requests();
            let again = sync(&syncer(sim.client(), inventory.clone()), &set)
                .await
                .unwrap();
            assert_eq!((again.unchanged().len(), sim.writes().len()), (size, 0));
            counts.push(sim.requests().len());
        }
        assert_eq!(counts[0], counts[1]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_plan_tells_what_rolls_what_is_dropped_and_what_is_dangerous() {
    let sim = Simulator::builder(catalog::builtin(Release::V1_7))
        .installer(Installer::off())
        .build();
    let syncer = shop(&sim).wait(false);
    let pool = |size| {
        app(
            "KubernetesNodes",
            "prod-a",
            json!({"cluster": "prod", "instanceType": size}),
        )
    };
    let database = |spec| app("Postgres", "orders", spec);
    let before = database(json!({"storageClass": "local", "databases": {"a": {}}}));
    sync(&syncer, &[pool("u1.medium"), before.clone()])
        .await
        .unwrap();
    let pools = client::Cozystack::new(sim.client())
        .namespace(HOME)
        .apps_of_kind("KubernetesNodes");
    let by_hand = pools.modify("prod-a", |pool| {
        pool.spec["roles"] = json!(["ingress-nginx"]);
        Ok(())
    });
    by_hand.await.unwrap();

    let plan = syncer.plan(&[pool("u1.large"), before]).await.unwrap();
    let text = plan.to_string();
    assert!(
        text.contains("! rolls workers: spec.instanceType"),
        "{text}"
    );
    assert!(text.contains("! drops an override: spec.roles"), "{text}");
    assert_eq!(
        json!(plan)["changes"][0]["droppedOverrides"],
        json!(["spec.roles"])
    );
    for (spec, allow) in [
        (
            json!({"storageClass": "replicated", "databases": {"a": {}}}),
            Allow::ImmutableChange,
        ),
        (json!({"storageClass": "replicated"}), Allow::DataLoss),
    ] {
        let set = [pool("u1.large"), database(spec)];
        assert_eq!(
            blocker(&syncer, &set).await.reason.lifted_by(),
            Some(Lift::Allow(allow))
        );
        sync(&syncer.clone().allowing(allow), &set).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_changed_password_shows_as_changed_and_nothing_more() {
    let sim = platform();
    let mut orders = postgres("orders");
    sync(&shop(&sim), &[orders.clone()]).await.unwrap();
    orders["spec"]["users"]["app"]["password"] = format!("{PASSWORD}2").into();
    let plan = sync(&shop(&sim), &[orders]).await.unwrap();
    assert!(plan.changes()[0].diff.contains("(sensitive, changed)"));
}

#[tokio::test(start_paused = true)]
async fn a_spec_that_moved_since_the_plan_is_a_conflict_and_nothing_is_pruned() {
    let sim = platform();
    sync(&shop(&sim), &[redis("cache", 3), balancer("edge")])
        .await
        .unwrap();
    let plan = shop(&sim).plan(&[redis("cache", 4)]).await.unwrap();
    sim.seed(redis("cache", 5)).unwrap();
    let Err(Error::Failed(failures)) = plan.apply().await else {
        panic!("the rival's write was lost");
    };
    assert!(matches!(
        failures[..],
        [(_, client::Error::Conflict { .. })]
    ));
    assert_eq!(sim.stored("Redis", HOME, "cache").unwrap()["replicas"], 5);
    assert_eq!(sim.applications().len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_set_that_does_not_become_ready_times_out_each_time_and_prunes_nothing() {
    let sim = Simulator::builder(catalog::builtin(Release::V1_6))
        .installer(Installer::off())
        .build();
    sync(&shop(&sim).wait(false), &[balancer("edge")])
        .await
        .unwrap();
    let syncer = shop(&sim).reconcile_timeout(Duration::from_secs(30));
    let failed = json!({"conditions": [{
        "type": "Ready", "status": "False", "lastTransitionTime": "2026-01-01T00:00:00Z",
        "reason": "InstallFailed", "message": format!("bad value {PASSWORD}"),
    }]});
    for expected in ["has not tried", "bad value (sensitive)"] {
        let error = sync(&syncer, &[postgres("orders")]).await.unwrap_err();
        assert!(matches!(error, Error::Timeout { waited, .. } if waited.as_secs() == 30));
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(sim.applications().len(), 2);
        sim.set_status("Postgres", HOME, "orders", failed.clone())
            .unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn writes_run_side_by_side_up_to_the_concurrency() {
    let set: Vec<Value> = (0..12).map(|n| balancer(&format!("a{n}"))).collect();
    for (concurrency, seconds) in [(0, 12), (4, 3), (100, 1)] {
        let (sim, started) = (platform(), tokio::time::Instant::now());
        sim.disrupt_all(
            |it| it.is_write(),
            Disruption::Delay(Duration::from_secs(1)),
        );
        sync(&shop(&sim).concurrency(concurrency).wait(false), &set)
            .await
            .unwrap();
        assert_eq!(started.elapsed().as_secs(), seconds);
    }
}

/// The real server stores a protocol in capitals, and the simulator as it was sent.
#[tokio::test(start_paused = true)]
async fn the_case_of_a_ports_protocol_is_no_difference() {
    let with = |protocol: &str| {
        let mut group = security_group("web", "10.0.0.0/8");
        group["spec"]["ingress"][0]["toPorts"] =
            json!([{"ports": [{"port": "80", "protocol": protocol}]}]);
        [group]
    };
    let syncer = shop(&platform());
    sync(&syncer, &with("TCP")).await.unwrap();
    assert!(changes(&syncer, &with("tcp")).await.is_empty());
    assert_eq!(changes(&syncer, &with("udp")).await.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn what_a_tenant_secret_drops_is_removed() {
    let sim = platform();
    let login = |rest| {
        [object(
            "core.cozystack.io/v1alpha1",
            "TenantSecret",
            "login",
            rest,
        )]
    };
    let data = json!({"a": PASSWORD});
    let labelled = json!({"metadata": {"labels": {"team": "a"}, "annotations": {"note": "a"}}, "stringData": data});
    for set in [labelled, json!({"stringData": data}), json!({})].map(login) {
        assert_eq!(changes(&shop(&sim), &set).await.len(), 1);
        assert!(changes(&shop(&sim), &set).await.is_empty());
    }
    let request = http::Request::get(format!("/api/v1/namespaces/{HOME}/secrets/login"));
    let stored: Value = sim
        .client()
        .request(request.body(Vec::new()).unwrap())
        .await
        .unwrap();
    let dropped = [
        "/metadata/labels/team",
        "/metadata/annotations/note",
        "/data/a",
    ];
    assert_eq!(dropped.map(|it| stored.pointer(it)), [None; 3]);
}
