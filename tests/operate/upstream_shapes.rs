//! Objects as upstream's controllers and Kubernetes write them, which the simulator's own lack.

use cozystack::{
    client::{CauseKind, Diagnosis},
    kinds::Postgres,
    sim::{NAMESPACE, Role},
};
use serde_json::{Value, json};

use crate::platform::Platform;

fn seed(
    platform: &Platform,
    api_version: &str,
    kind: &str,
    name: &str,
    labels: Value,
    rest: Value,
) {
    let mut object = rest;
    object["apiVersion"] = api_version.into();
    object["kind"] = kind.into();
    object["metadata"] = json!({"name": name, "labels": labels});
    platform.sim.seed(object).unwrap();
}

fn labels_of(kind: &str, name: &str) -> Value {
    json!({"apps.cozystack.io/application.kind": kind, "apps.cozystack.io/application.name": name})
}

fn seed_monitor(platform: &Platform, name: &str, labels: Value, replicas: u32, available: u32) {
    let rest = json!({
        "spec": {"replicas": replicas, "minReplicas": 1, "type": "postgres", "selector": {"instance": name}},
        "status": {"availableReplicas": available, "observedReplicas": available, "operational": true},
    });
    seed(
        platform,
        "cozystack.io/v1alpha1",
        "WorkloadMonitor",
        name,
        labels,
        rest,
    );
}

fn seed_warning(platform: &Platform, kind: &str, name: &str, message: &str) {
    let rest = json!({
        "involvedObject": {"kind": kind, "namespace": NAMESPACE, "name": name},
        "type": "Warning", "reason": "Failed", "message": message, "eventTime": null, "count": 4,
    });
    seed(
        platform,
        "v1",
        "Event",
        &format!("{name}.1"),
        json!({}),
        rest,
    );
}

/// Two neighbours with no workloads of the simulator's.
async fn neighbours() -> Platform {
    let platform = Platform::with(|sim| sim.without_workloads());
    for name in ["db", "db-2"] {
        platform
            .install("Postgres", name, json!({"users": {"app": {}}}))
            .await;
        seed_monitor(
            &platform,
            &format!("postgres-{name}"),
            labels_of("Postgres", name),
            3,
            1,
        );
    }
    platform
}

async fn diagnose(platform: &Platform, role: Role, name: &str) -> Diagnosis {
    platform
        .tenant(role)
        .apps::<Postgres>()
        .diagnose(name)
        .await
        .unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_refusal_of_the_second_instances_job_is_not_the_neighbours() {
    let platform = neighbours().await;
    let refusal = r#"(combined from similar events): Error creating: pods "postgres-db-2-join-x7k2p" is forbidden: exceeded quota: tenant-quota, requested: limits.memory=2Gi,requests.memory=2147483648, used: limits.memory=3584Mi,requests.memory=3758096384, limited: limits.memory=4Gi,requests.memory=4294967296"#;
    seed_warning(&platform, "Job", "postgres-db-2-join", refusal);

    let db = diagnose(&platform, Role::View, "db").await;
    assert_eq!(db.summary, "1 of 3 instances is up");
    assert_eq!(
        db.causes[0].message,
        "pod postgres-db-2-join-x7k2p was refused by tenant-quota: limits.memory needs 2Gi, and 512Mi is left"
    );
    let neighbour = diagnose(&platform, Role::View, "db-2").await;
    assert!(!format!("{neighbour:#}").contains("join"), "{neighbour:#}");

    // The Event stays for an hour after the pods have started.
    seed_monitor(&platform, "postgres-db", labels_of("Postgres", "db"), 3, 3);
    assert!(diagnose(&platform, Role::View, "db").await.is_healthy());
}

#[tokio::test(start_paused = true)]
async fn a_full_quota_explains_missing_pods_with_no_event() {
    let platform = neighbours().await;
    let rest = json!({"spec": {"hard": {"pods": "2"}}, "status": {"used": {"pods": "2"}}});
    seed(&platform, "v1", "ResourceQuota", "small", json!({}), rest);
    let db = diagnose(&platform, Role::View, "db").await;
    assert_eq!(db.causes[0].kind, CauseKind::QuotaRefusal);
    assert!(db.causes[0].message.contains("pods is 1 short"), "{db}");
}

#[tokio::test(start_paused = true)]
async fn a_generated_password_and_an_earlier_failure_are_not_shown() {
    let platform = neighbours().await;
    let outputs = platform
        .tenant(Role::Use)
        .apps::<Postgres>()
        .outputs("db")
        .await
        .unwrap();
    let password = outputs.users["app"].password.expose();
    seed_warning(
        &platform,
        "Pod",
        "postgres-db-1",
        &format!("Readiness probe failed: {password}\u{1b}[2J"),
    );
    let earlier = "Helm upgrade failed for release tenant-acme/postgres-db with chart postgres@1: bad value old-secret";
    seed_warning(&platform, "HelmRelease", "postgres-db", earlier);

    let db = diagnose(&platform, Role::Use, "db").await;
    let shown = format!("{db:#} {db:?} {}", json!(db));
    assert!(
        shown.contains("Readiness probe failed: (sensitive)")
            && shown.contains("with chart postgres@1"),
        "{shown}"
    );
    assert!(
        !shown.contains(password) && !shown.contains("old-secret") && !shown.contains('\u{1b}')
    );
}

#[tokio::test(start_paused = true)]
async fn a_pod_that_waits_for_its_claim_blames_the_claim() {
    let platform = neighbours().await;
    let rest = json!({
        "spec": {"containers": [], "volumes": [{"name": "pgdata", "persistentVolumeClaim": {"claimName": "postgres-db-2"}}]},
        "status": {"phase": "Pending", "conditions": [{
            "type": "PodScheduled", "status": "False", "reason": "Unschedulable",
            "message": "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.",
        }]},
    });
    seed(
        &platform,
        "v1",
        "Pod",
        "postgres-db-2",
        labels_of("Postgres", "db"),
        rest,
    );
    seed_warning(
        &platform,
        "PersistentVolumeClaim",
        "postgres-db-2",
        r#"storageclass.storage.k8s.io "fast" not found"#,
    );
    let db = diagnose(&platform, Role::View, "db").await;
    assert_eq!(
        db.causes[0].message,
        r#"volume postgres-db-2 is not bound: storageclass.storage.k8s.io "fast" not found"#
    );
    assert!(db.cause(CauseKind::Unschedulable).is_none());
}

#[tokio::test(start_paused = true)]
async fn a_bucket_is_found_through_its_monitor_and_unknown_resources_are_kept() {
    let platform = Platform::with(|sim| sim.without_workloads());
    seed_monitor(
        &platform,
        "bucket-files",
        labels_of("Bucket", "files"),
        0,
        0,
    );
    let workload = |name: &str, labels: Value, resources: Value| {
        let rest = json!({"status": {"operational": true, "resources": resources}});
        seed(
            &platform,
            "cozystack.io/v1alpha1",
            "Workload",
            name,
            labels,
            rest,
        );
    };
    let monitor = json!({"workloads.cozystack.io/monitor": "bucket-files"});
    workload(
        "bucket-bucket-files",
        monitor,
        json!({"s3-storage-bytes": "3Mi"}),
    );
    workload(
        "pod-stray",
        json!({}),
        json!({"cpu": "25m", "memory": "1Gi", "nvidia.com/gpu": "2"}),
    );

    let usage = platform.tenant(Role::View).usage().await.unwrap();
    assert_eq!(
        usage.to_string(),
        "Bucket tenant-acme/files: 0 pods, objects 3Mi\ntotal: 1 pod, CPU 25m and memory 1Gi requested, objects 3Mi"
    );
    assert_eq!(usage.total.other["nvidia.com/gpu"], 2.into());
}

#[tokio::test(start_paused = true)]
async fn a_monitor_that_only_flux_has_labelled_counts() {
    let platform = neighbours().await;
    let labels = json!({"helm.toolkit.fluxcd.io/name": "postgres-db"});
    seed_monitor(&platform, "postgres-db", labels, 3, 0);
    let db = diagnose(&platform, Role::View, "db").await;
    assert_eq!(db.summary, "0 of 3 instances are up");
}
