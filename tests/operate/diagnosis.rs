use cozystack::{
    DynamicApp,
    client::{
        CauseKind, Diagnosis, Error,
        sync::{Inventory, Policy},
    },
    kinds::Postgres,
    sim::{Disruption, Hook, NAMESPACE, Role, Trouble},
};
use serde_json::json;
use tokio::time::Instant;

use crate::platform::{MINUTE, Platform, settle};

async fn diagnose(platform: &Platform, kind: &str, name: &str) -> Diagnosis {
    let apps = platform
        .customer("view")
        .namespace(NAMESPACE)
        .apps_of_kind(kind);
    apps.diagnose(name).await.unwrap()
}

#[tokio::test(start_paused = true)]
async fn each_trouble_is_the_first_cause_and_the_neighbour_has_none() {
    let troubles = [
        (Trouble::Queued, CauseKind::Queued),
        (Trouble::QuotaRefusal, CauseKind::QuotaRefusal),
        (Trouble::Unschedulable, CauseKind::Unschedulable),
        (Trouble::Crashing, CauseKind::Crashing),
        (Trouble::ImagePull, CauseKind::ImagePull),
        (Trouble::UnboundVolume, CauseKind::UnboundVolume),
        (Trouble::NoAddress, CauseKind::NoAddress),
        (Trouble::FewerInstances, CauseKind::FewerInstances),
    ];
    let platform = Platform::new();
    for name in ["db", "db-2"] {
        platform
            .install("Postgres", name, json!({"replicas": 3, "external": true}))
            .await;
    }
    for (trouble, cause) in troubles {
        for [sick, well] in [["db", "db-2"], ["db-2", "db"]] {
            platform
                .sim
                .set_trouble("Postgres", NAMESPACE, sick, trouble)
                .unwrap();
            settle().await;
            let diagnosis = diagnose(&platform, "Postgres", sick).await;
            assert_eq!(
                diagnosis.causes.first().map(|first| first.kind),
                Some(cause),
                "{diagnosis:#}"
            );
            let neighbour = diagnose(&platform, "Postgres", well).await;
            assert!(neighbour.is_healthy(), "{trouble:?}: {neighbour:#}");
            let is_shared = |event| neighbour.events.contains(event);
            assert!(
                !diagnosis.events.iter().any(is_shared),
                "{diagnosis:#}\n{neighbour:#}"
            );

            platform
                .sim
                .clear_trouble("Postgres", NAMESPACE, sick)
                .unwrap();
            tokio::time::sleep(MINUTE).await;
            let mended = diagnose(&platform, "Postgres", sick).await;
            assert!(mended.is_healthy(), "{trouble:?}: {mended:#}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn every_kind_that_runs_is_healthy() {
    let platform = Platform::new();
    let kinds = [
        "Bucket",
        "ClickHouse",
        "Kafka",
        "MariaDB",
        "NATS",
        "Redis",
        "VMDisk",
        "VirtualPrivateCloud",
    ];
    for kind in kinds {
        platform.install(kind, "x", json!({})).await;
    }
    platform.install_machine(json!({})).await;
    for (kind, name) in kinds
        .map(|kind| (kind, "x"))
        .into_iter()
        .chain([("VMInstance", "web")])
    {
        let diagnosis = diagnose(&platform, kind, name).await;
        assert_eq!(
            diagnosis.to_string(),
            format!("{kind} tenant-acme/{name}: ready")
        );
    }
}

#[tokio::test(start_paused = true)]
async fn one_of_three_is_not_ready_although_the_platform_says_so() {
    let platform = Platform::new();
    platform
        .install("Postgres", "db", json!({"replicas": 3}))
        .await;
    platform
        .sim
        .set_trouble("Postgres", NAMESPACE, "db", Trouble::FewerInstances)
        .unwrap();
    settle().await;
    let databases = platform.tenant(Role::View).apps::<Postgres>();
    assert!(
        databases
            .get("db")
            .await
            .unwrap()
            .status()
            .condition("WorkloadsReady")
            .unwrap()
            .is_true()
    );
    let diagnosis = json!(databases.diagnose("db").await.unwrap());
    assert_eq!(diagnosis["summary"], "1 of 3 instances is up");
    assert_eq!(diagnosis["causes"][0]["kind"], "fewerInstances");
    assert!(matches!(
        databases.diagnose("ghost").await,
        Err(Error::NotFound { .. })
    ));
}

#[tokio::test(start_paused = true)]
async fn what_is_missing_ranks_before_the_failure_that_it_causes() {
    let platform = Platform::new();
    platform.seed("VMInstance", "web", json!({"disks": [{"name": "boot"}]}));
    platform.install("Kubernetes", "prod", json!({})).await;
    platform
        .sim
        .set_trouble("Kubernetes", NAMESPACE, "prod", Trouble::MissingModule)
        .unwrap();
    settle().await;
    let machine = diagnose(&platform, "VMInstance", "web").await;
    assert_eq!(
        machine.causes[0].message,
        r#"the VMDisk "boot", which spec.disks[0].name names, does not exist"#
    );
    let cluster = diagnose(&platform, "Kubernetes", "prod").await;
    assert_eq!(cluster.causes[0].kind, CauseKind::MissingModule);
    assert!(cluster.causes[0].advice.contains("etcd: true"), "{cluster}");
}

#[tokio::test(start_paused = true)]
async fn a_failure_is_masked() {
    let platform = Platform::new();
    platform
        .install(
            "Postgres",
            "db",
            json!({"users": {"app": {"password": "hunter-two"}}}),
        )
        .await;
    let failed = json!({"type": "Ready", "status": "False", "reason": "UpgradeFailed",
        "lastTransitionTime": "2030-01-01T00:00:00Z", "message": "cannot parse\nhunter-two"});
    platform
        .sim
        .set_status("Postgres", NAMESPACE, "db", json!({"conditions": [failed]}))
        .unwrap();
    let diagnosis = diagnose(&platform, "Postgres", "db").await;
    assert_eq!(
        diagnosis.causes[0].message,
        "UpgradeFailed: cannot parse (sensitive)"
    );
}

#[tokio::test(start_paused = true)]
async fn a_stopped_machine_is_told_from_a_broken_one_in_every_role() {
    let platform = Platform::new();
    platform.install_machine(json!({})).await;
    platform
        .sim
        .set_trouble("VMInstance", NAMESPACE, "web", Trouble::Stopped)
        .unwrap();
    settle().await;
    for (role, words) in [
        (Role::View, "probably stopped"),
        (Role::Admin, "stopped on purpose"),
    ] {
        let diagnosis = platform
            .tenant(role)
            .apps_of_kind("VMInstance")
            .diagnose("web")
            .await
            .unwrap();
        assert_eq!(
            Vec::from_iter(diagnosis.causes.iter().map(|cause| cause.kind)),
            [CauseKind::Stopped]
        );
        assert!(diagnosis.to_string().contains(words), "{diagnosis}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_runs_out_carries_the_diagnosis() {
    let platform = Platform::new();
    platform.install("Postgres", "db", json!({})).await;
    platform
        .sim
        .set_trouble("Postgres", NAMESPACE, "db", Trouble::ImagePull)
        .unwrap();
    settle().await;
    let databases = platform.tenant(Role::View).apps::<Postgres>();
    let Err(Error::Timeout(timeout)) = databases.wait_workloads("db", MINUTE).await else {
        panic!("the wait must run out");
    };
    assert_eq!(
        timeout.diagnosis.as_ref().unwrap().causes[0].kind,
        CauseKind::ImagePull
    );
    assert!(
        timeout.to_string().contains("cannot pull the image"),
        "{timeout}"
    );

    // The diagnosis never holds up the error for long.
    platform.sim.disrupt_all(
        |request| request.path.ends_with("pods"),
        Disruption::HangRequest,
    );
    let started = Instant::now();
    let Err(Error::Timeout(timeout)) = databases.wait_workloads("db", MINUTE).await else {
        panic!("the wait must run out");
    };
    assert!(timeout.diagnosis.is_none() && started.elapsed().as_secs() <= 62);
}

#[tokio::test(start_paused = true)]
async fn a_sync_that_runs_out_carries_it_too() {
    let platform = Platform::new();
    platform.install("Postgres", "db", json!({})).await;
    platform
        .sim
        .set_hook("Postgres", NAMESPACE, "db", Hook::Hangs)
        .unwrap();
    platform
        .sim
        .set_trouble("Postgres", NAMESPACE, "db", Trouble::Unschedulable)
        .unwrap();
    let syncer = platform
        .cozy(Role::SuperAdmin)
        .sync(Inventory::labels(NAMESPACE, "shop"));
    let set = [DynamicApp::new("Postgres", "db").with_spec(json!({"size": "20Gi"}))];
    let error = syncer
        .policy(Policy::AdoptAll)
        .reconcile_timeout(MINUTE)
        .run(&set)
        .await
        .unwrap_err();
    assert!(error.to_string().contains("fits on no node"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_failure_while_waiting_ranks_after_its_cause_and_shows_during_the_retry() {
    let platform = Platform::new();
    platform.install("Postgres", "db", json!({})).await;
    platform
        .sim
        .set_trouble("Postgres", NAMESPACE, "db", Trouble::Crashing)
        .unwrap();
    platform
        .sim
        .set_hook("Postgres", NAMESPACE, "db", Hook::Fails)
        .unwrap();
    let databases = platform.tenant(Role::Admin).apps_of_kind("Postgres");
    databases
        .apply(&DynamicApp::new("Postgres", "db").with_spec(json!({"size": "20Gi"})))
        .await
        .unwrap();
    settle().await;
    let kinds = async || {
        Vec::from_iter(
            databases
                .diagnose("db")
                .await
                .unwrap()
                .causes
                .iter()
                .map(|cause| cause.kind),
        )
    };
    let failed = [
        CauseKind::Crashing,
        CauseKind::FewerInstances,
        CauseKind::ReleaseFailed,
    ];
    assert_eq!(kinds().await, failed);

    platform
        .sim
        .set_hook("Postgres", NAMESPACE, "db", Hook::Hangs)
        .unwrap();
    tokio::time::sleep(MINUTE).await;
    assert_eq!(kinds().await[..3], failed);
}
