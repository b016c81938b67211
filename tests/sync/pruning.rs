//! Pruning applications, on the simulator.

use std::time::Duration;

use cozystack::{
    Release, catalog,
    client::{
        Allow,
        sync::{Error, Inventory, Lift, Policy, Reason},
    },
    sim::{Disruption, Installer, Role, Simulator},
};
use serde_json::json;
use tokio::time::sleep;

use crate::{manifests::*, watched::*};

#[tokio::test(start_paused = true)]
async fn a_postgres_that_another_set_adopts_survives_the_old_set() {
    for old in both_stores(HOME, "old") {
        let same_name = both_stores("tenant-root", "old");
        for new in both_stores(HOME, "new").into_iter().chain(same_name) {
            let sim = platform();
            let old = syncer(sim.client(), old.clone()).allowing(Allow::DataLoss);
            let new = syncer(sim.client(), new).default_namespace(HOME);
            sync(&old, &[postgres("orders"), balancer("edge")])
                .await
                .unwrap();
            let stale = old.plan(&[balancer("edge")]).await.unwrap();
            let refused = blocker(&new, &[postgres("orders")]).await;
            assert_eq!(
                refused.reason,
                Reason::OwnedBy("tenant-acme/old".to_owned())
            );
            sync(&new.clone().policy(Policy::AdoptAll), &[postgres("orders")])
                .await
                .unwrap();

            sleep(Duration::from_secs(600)).await;
            assert!(changes(&old, &[balancer("edge")]).await.is_empty());
            stale.apply().await.unwrap();
            old.destroy().await.unwrap();
            assert_eq!(sim.applications(), ["Postgres tenant-acme/orders"]);
            assert!(changes(&new, &[postgres("orders")]).await.is_empty());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn what_was_just_adopted_is_uninstalled_though_its_finalizer_is_gone() {
    let sim = platform();
    sim.seed(balancer("edge")).unwrap();
    assert_eq!(
        blocker(&shop(&sim), &[balancer("edge")]).await.reason,
        Reason::Unowned
    );
    sync(
        &shop(&sim).policy(Policy::AdoptIfNoInventory),
        &[balancer("edge")],
    )
    .await
    .unwrap();

    sync(&shop(&sim), &[balancer("next")]).await.unwrap();
    assert_eq!(sim.applications(), ["TCPBalancer tenant-acme/next"]);
    assert_eq!(sim.faults(), []);
}

#[tokio::test(start_paused = true)]
async fn a_tenant_syncs_and_prunes_also_in_a_namespace_that_left_the_set() {
    let sim = platform();
    sim.seed(tenant("dev")).unwrap();
    let client = || sim.client_as(HOME, Role::Admin);
    let own = syncer(client(), Inventory::labels(HOME, "shop")).allowing(Allow::DataLoss);
    let namesake = syncer(client(), Inventory::labels("tenant-acme-dev", "shop"));
    sync(&namesake, &[balancer("theirs")]).await.unwrap();
    sync(
        &own,
        &[
            redis("cache", 3),
            within("tenant-acme-dev", postgres("orders")),
        ],
    )
    .await
    .unwrap();
    assert_eq!(
        changes(&own, &[redis("cache", 3)]).await,
        ["delete Postgres tenant-acme-dev/orders"]
    );
    let left = [
        "Redis tenant-acme/cache",
        "TCPBalancer tenant-acme-dev/theirs",
        "Tenant tenant-acme/dev",
    ];
    assert_eq!(sim.applications(), left);
}

#[tokio::test(start_paused = true)]
async fn an_inventory_that_cannot_be_read_is_never_taken_for_empty() {
    let sim = platform();
    sync(&shop(&sim), &[balancer("edge")]).await.unwrap();
    sim.clear_requests();
    let client = || sim.client_as(HOME, Role::SuperAdmin);
    let is_unusable = async |inventory| {
        let outcome = sync(&syncer(client(), inventory), &[redis("cache", 3)]).await;
        matches!(outcome, Err(Error::Inventory { .. }))
    };
    assert!(is_unusable(Inventory::config_map(HOME, "shop")).await);
    assert!(is_unusable(Inventory::labels(HOME, "shop,other")).await);
    for code in [403, 500, 503] {
        sim.disrupt_all(
            |it| it.path.ends_with("/tcpbalancers"),
            Disruption::Fail(code),
        );
        assert!(is_unusable(Inventory::labels(HOME, "shop")).await, "{code}");
        sim.clear_disruptions();
    }
    assert!(sim.writes().is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_empty_set_and_a_loss_of_data_are_refused_before_any_write() {
    let sim = platform();
    sync(&shop(&sim), &[postgres("orders")]).await.unwrap();
    sim.clear_requests();
    assert!(matches!(sync(&shop(&sim), &[]).await, Err(Error::EmptySet)));
    let refused = blocker(&shop(&sim), &[balancer("edge")]).await;
    assert_eq!(
        refused.reason.lifted_by(),
        Some(Lift::Allow(Allow::DataLoss))
    );
    assert!(
        refused
            .to_string()
            .contains("`allowing(Allow::DataLoss)` lifts"),
        "{refused}"
    );
    assert!(matches!(shop(&sim).destroy().await, Err(Error::Refused(_))));
    assert!(sim.writes().is_empty());
}

#[tokio::test(start_paused = true)]
async fn what_no_prune_leaves_is_pruned_later_and_what_says_keep_never() {
    let keep = |name, key, value| annotated(postgres(name), key, value);
    let set = [
        balancer("stays"),
        balancer("leaves"),
        keep("a", "cli-utils.sigs.k8s.io/on-remove", "keep"),
        keep("b", "client.lifecycle.config.k8s.io/deletion", "detach"),
        keep("c", "kustomize.toolkit.fluxcd.io/prune", "disabled"),
    ];
    for inventory in both_stores(HOME, "shop") {
        let sim = platform();
        let syncer = syncer(sim.client(), inventory);
        sync(&syncer, &set).await.unwrap();
        assert!(
            changes(&syncer.clone().prune(false), &set[..1])
                .await
                .is_empty()
        );
        let plan = sync(&syncer, &set[..1]).await.unwrap();
        assert_eq!((plan.changes().len(), plan.kept().len()), (1, 3));
        syncer.destroy().await.unwrap();
        assert_eq!(
            sim.applications(),
            ["a", "b", "c"].map(|it| format!("Postgres {HOME}/{it}"))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_that_holds_wanted_kept_or_foreign_objects_is_not_pruned() {
    let inside = |object| within("tenant-acme-dev", object);
    let kept = annotated(
        inside(balancer("held")),
        "cli-utils.sigs.k8s.io/on-remove",
        "keep",
    );
    for (own, foreign, is_wanted) in [
        (Some(inside(balancer("held"))), None, true),
        (Some(kept), None, false),
        (None, Some(inside(balancer("held"))), false),
        (None, Some(inside(config_map("held", ""))), false),
    ] {
        let sim = platform();
        let syncer = shop(&sim).allowing(Allow::DataLoss);
        let mut set = vec![tenant("dev"), balancer("edge")];
        set.extend(own);
        sync(&syncer, &set).await.unwrap();
        foreign.into_iter().for_each(|it| sim.seed(it).unwrap());
        sim.clear_requests();
        let refused = blocker(&syncer, &set[1..if is_wanted { 3 } else { 2 }]).await;
        assert!(
            matches!(&refused.reason, Reason::Holds(all) if all.len() == 1 && all[0].name == "held"),
            "{refused}"
        );
        assert!(sim.writes().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_that_fills_after_the_plan_is_not_pruned() {
    let sim = platform();
    let syncer = shop(&sim).allowing(Allow::DataLoss);
    sync(&syncer, &[app("Tenant", "dev", json!({"etcd": true}))])
        .await
        .unwrap();
    let plan = syncer.plan_destroy().await.unwrap();
    assert_eq!(plan.blockers(), []);
    sim.seed(within("tenant-acme-dev", postgres("late")))
        .unwrap();
    assert!(matches!(plan.apply().await, Err(Error::Failed(_))));
    assert_eq!(sim.applications().len(), 2);

    syncer
        .allowing(Allow::NonEmptyTenant)
        .destroy()
        .await
        .unwrap();
    assert!(sim.applications().is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_uninstall_that_outlasts_the_prune_timeout_is_an_error() {
    let slow = Installer::quick().uninstall_takes(Duration::from_secs(60));
    let sim = Simulator::builder(catalog::builtin(Release::V1_6))
        .installer(slow)
        .build();
    let syncer = shop(&sim).prune_timeout(Duration::from_secs(20));
    sync(&syncer, &[balancer("a")]).await.unwrap();
    let error = sync(&syncer, &[balancer("b")]).await.unwrap_err();
    let expected = "gave up waiting after 20s:\n  TCPBalancer tenant-acme/a: it is still there";
    assert_eq!(error.to_string(), expected);

    // The next sync takes up the wait, with no write.
    sim.clear_requests();
    let error = sync(&syncer, &[balancer("b")]).await.unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), sim.writes().len()),
        (expected, 0)
    );
}

#[tokio::test(start_paused = true)]
async fn what_a_lagging_list_does_not_show_yet_is_not_forgotten() {
    let sim = platform();
    let process = || syncer(sim.client(), Inventory::config_map(HOME, "shop")).wait(false);
    sim.lag_reads(Duration::from_millis(70));
    let is_create = |request: &cozystack::sim::Request| {
        request.is_write() && request.path.ends_with("tcpbalancers")
    };
    sim.disrupt_next(is_create, Disruption::HangAnswer);
    let (first, set) = (process(), [balancer("a")]);
    tokio::select! {
        _ = sync(&first, &set) => panic!("the create was answered"),
        () = sim.hanging() => {}
    }
    sync(&process(), &[balancer("b")]).await.unwrap();
    sleep(Duration::from_secs(5)).await;
    assert_eq!(sim.applications(), ["TCPBalancer tenant-acme/b"]);
}

#[tokio::test(start_paused = true)]
async fn an_object_that_is_served_under_two_kinds_is_pruned_as_the_one_in_the_set() {
    let syncer = shop(&platform());
    let login = object(
        "core.cozystack.io/v1alpha1",
        "TenantSecret",
        "login",
        json!({"data": {"key": "YQ=="}}),
    );
    sync(&syncer, &[balancer("a"), login]).await.unwrap();
    assert_eq!(
        changes(&syncer, &[balancer("a")]).await,
        ["delete TenantSecret tenant-acme/login"]
    );
}
