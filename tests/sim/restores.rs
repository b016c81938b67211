//! What a restore does to its target.

use cozystack::{
    Release,
    sim::{NAMESPACE, Simulator},
};
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value, json};

use crate::wire::{APPS, RELEASES, Wire, app, on, pass};

const JOBS: &str = "/apis/backups.cozystack.io/v1alpha1/namespaces/tenant-acme";

async fn back_up(sim: &Simulator, kind: &str, name: &str) {
    let spec = json!({"applicationRef": {"kind": kind, "name": name}});
    let job = json!({"metadata": {"name": "nightly"}, "spec": spec});
    sim.client().post(&format!("{JOBS}/backupjobs"), job).await;
    pass(100).await;
}

async fn start_restore(sim: &Simulator, target: &str) {
    let spec = json!({"backupRef": {"name": "nightly"}, "targetApplicationRef": {"name": target}});
    let job = json!({"metadata": {"name": target}, "spec": spec});
    sim.client().post(&format!("{JOBS}/restorejobs"), job).await;
}

async fn phase(sim: &Simulator, target: &str) -> Value {
    let job = sim
        .client()
        .get(&format!("{JOBS}/restorejobs/{target}"))
        .await;
    job.body["status"]["phase"].clone()
}

#[tokio::test(start_paused = true)]
async fn a_copy_gets_the_sources_users_and_a_secret_with_other_passwords() {
    for &release in Release::ALL {
        let sim = on(release).build();
        sim.seed(app("Postgres", "db", json!({"users": {"shop": {}}})))
            .unwrap();
        sim.seed(app("Postgres", "copy", json!({"users": {"other": {}}})))
            .unwrap();
        back_up(&sim, "Postgres", "db").await;
        start_restore(&sim, "copy").await;
        pass(50).await;
        let suspended = sim.client().get(&format!("{RELEASES}/postgres-copy")).await;
        assert_eq!(suspended.body["spec"]["suspend"], true);
        assert_eq!(sim.running("Postgres", NAMESPACE, "copy"), None);
        pass(1000).await;
        assert_eq!(phase(&sim, "copy").await, "Succeeded", "{release}");

        let spec = sim.running("Postgres", NAMESPACE, "copy").unwrap();
        assert_eq!(spec["users"], json!({"shop": {}}));
        assert_eq!(spec["bootstrap"]["oldName"], "tenant-acme-db");
        let secrets = kube::Api::<Secret>::default_namespaced(sim.client());
        for (name, is_right) in [("db", true), ("copy", false)] {
            let secret = secrets
                .get(&format!("postgres-{name}-credentials"))
                .await
                .unwrap();
            let accepted = sim.database_password(NAMESPACE, name, "shop").unwrap();
            assert_eq!(
                secret.data.unwrap()["shop"].0 == accepted.as_bytes(),
                is_right
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_target_that_uses_the_system_bucket_stays_destroyed() {
    let sim = on(Release::V1_6).build();
    let spec = json!({"backup": {"enabled": true, "useSystemBucket": true}});
    sim.seed(app("Postgres", "db", spec)).unwrap();
    assert!(sim.running("Postgres", NAMESPACE, "db").is_some());
    back_up(&sim, "Postgres", "db").await;
    start_restore(&sim, "db").await;
    pass(31 * 60_000).await;
    assert_eq!(phase(&sim, "db").await, "Failed");
    assert_eq!(sim.running("Postgres", NAMESPACE, "db"), None);
}

#[tokio::test(start_paused = true)]
async fn velero_brings_a_deleted_machine_back_under_its_own_name_only() {
    let sim = on(Release::V1_6).build();
    sim.seed(app("VMDisk", "root", json!({}))).unwrap();
    sim.seed(app(
        "VMInstance",
        "web",
        json!({"disks": [{"name": "root"}]}),
    ))
    .unwrap();
    back_up(&sim, "VMInstance", "web").await;
    for path in ["vminstances/web", "vmdisks/root"] {
        sim.client().delete(&format!("{APPS}/{path}")).await;
    }
    pass(100).await;
    for (target, end, count) in [("other", "Failed", 0), ("web", "Succeeded", 2)] {
        start_restore(&sim, target).await;
        pass(1000).await;
        assert_eq!(phase(&sim, target).await, end);
        assert_eq!(sim.applications().len(), count);
    }
    assert!(sim.running("VMInstance", NAMESPACE, "web").is_some());
}
