//! What a plan foresees from the cluster's state, and what a wait that runs out explains.

use std::time::Duration;

use cozystack::{
    client::{
        Allow, Refusal,
        sync::{Error, Inventory, Reason},
    },
    sim::{Role, Simulator, Trouble},
    validate::ALLOW_ANNOTATION,
};
use serde_json::{Value, json};

use crate::{manifests::*, watched::*};

fn sized(name: &str, cpu: u32) -> Value {
    let resources = json!({"cpu": cpu, "memory": "1Gi"});
    app(
        "Postgres",
        name,
        json!({"replicas": 1, "resources": resources}),
    )
}

async fn rules(sim: &Simulator, set: &[Value]) -> Vec<String> {
    let plan = shop(sim).plan(set).await.unwrap();
    plan.findings().iter().map(|it| it.rule.clone()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_change_shows_its_restarts_and_its_footprints_difference() {
    let sim = platform();
    let syncer = shop(&sim).allowing(Allow::DataLoss);
    sync(&syncer, &[sized("grows", 1), sized("leaves", 1)])
        .await
        .unwrap();
    let plan = sync(&syncer, &[sized("grows", 3)]).await.unwrap();
    let growth = Vec::from_iter(
        plan.changes()
            .iter()
            .map(|it| it.footprint.as_ref().unwrap().cpu_limit_milli),
    );
    assert_eq!(growth, [2000, -1000]);
    let text = plan.to_string();
    assert!(
        text.contains("! restarts: spec.resources") && text.contains("\nfootprint: CPU +2"),
        "{text}"
    );
}

#[tokio::test(start_paused = true)]
async fn the_growth_of_the_whole_set_is_held_against_the_quota() {
    let sim = platform();
    sim.set_quota(HOME, json!({"cpu": 4})).unwrap();
    assert!(
        !rules(&sim, &[sized("a", 3)])
            .await
            .iter()
            .any(|it| it.starts_with("quota"))
    );
    let set = [sized("a", 3), sized("b", 3)];
    let Err(Error::Refused(blockers)) = sync(&shop(&sim), &set).await else {
        panic!("six CPUs fit into four");
    };
    assert!(blockers[0].to_string().contains("quota.hard-limit") && sim.writes().is_empty());

    let allowed = set.map(|it| annotated(it, ALLOW_ANNOTATION, "quota.hard-limit"));
    assert_eq!(shop(&sim).plan(&allowed).await.unwrap().blockers(), []);
}

#[tokio::test(start_paused = true)]
async fn a_missing_module_is_found_unless_the_set_turns_it_on() {
    let sim = platform();
    let dev = |is_on: bool| app("Tenant", "dev", json!({"seaweedfs": is_on}));
    sync(&shop(&sim), &[dev(false)]).await.unwrap();
    for is_on in [false, true] {
        let set = [
            dev(is_on),
            within("tenant-acme-dev", app("Bucket", "photos", json!({}))),
        ];
        let found = rules(&sim, &set).await;
        assert_eq!(
            found.contains(&"tenant.missing-module".to_owned()),
            !is_on,
            "{found:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_runs_out_carries_the_diagnosis() {
    let sim = platform();
    let syncer = syncer(
        sim.client_as(HOME, Role::Admin),
        Inventory::labels(HOME, "shop"),
    );
    sync(&syncer, &[postgres("orders")]).await.unwrap();
    sim.set_trouble("Postgres", HOME, "orders", Trouble::ImagePull)
        .unwrap();
    sim.keep_flux_busy();
    let mut changed = postgres("orders");
    changed["spec"]["replicas"] = 3.into();
    let error = sync(
        &syncer.reconcile_timeout(Duration::from_secs(600)),
        &[changed],
    )
    .await
    .unwrap_err();
    assert!(
        matches!(error, Error::Timeout { .. }) && error.to_string().contains("image"),
        "{error}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_disk_is_pruned_only_once_no_machine_needs_it() {
    let sim = platform();
    let syncer = shop(&sim).allowing(Allow::DataLoss);
    let disk = |name| app("VMDisk", name, json!({}));
    let machine = |name, disk| app("VMInstance", name, json!({"disks": [{"name": disk}]}));
    sync(&syncer, &[disk("a"), disk("b"), machine("own", "a")])
        .await
        .unwrap();
    sim.seed(machine("foreign", "b")).unwrap();
    for (set, user) in [
        ([disk("b"), machine("own", "a")], "own"),
        ([disk("a"), machine("own", "a")], "foreign"),
    ] {
        let refused = blocker(&syncer, &set).await;
        assert!(
            matches!(&refused.reason, Reason::Dangerous(Refusal::InUse(all)) if all[0].name == user),
            "{refused}"
        );
    }
    assert_eq!(
        changes(&syncer, &[disk("b"), machine("own", "b")])
            .await
            .len(),
        2
    );
}

#[tokio::test(start_paused = true)]
async fn with_flux_busy_a_tenants_prune_ends_only_with_the_uninstall() {
    let sim = platform();
    let syncer = syncer(
        sim.client_as(HOME, Role::Admin),
        Inventory::labels(HOME, "shop"),
    )
    .wait(false);
    sync(&syncer.clone().wait(true), &[balancer("a"), balancer("b")])
        .await
        .unwrap();
    sim.keep_flux_busy();
    sync(
        &syncer,
        &[balancer("a"), annotated(balancer("b"), "note", "new")],
    )
    .await
    .unwrap();
    let set = [balancer("a")];
    assert!(matches!(
        sync(&syncer, &set).await,
        Err(Error::Timeout { .. })
    ));
    sim.free_flux();
    sync(&syncer.wait(true), &set).await.unwrap();
    assert_eq!(
        (sim.applications().len(), sim.orphans(), sim.faults()),
        (1, vec![], vec![])
    );
}
