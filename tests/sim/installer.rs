//! Readiness: by the validator's verdict, and by hand.

use std::time::Duration;

use cozystack::{
    Release, catalog,
    sim::{Error, Installer, NAMESPACE, Personality},
};
use serde_json::{Value, json};

use crate::wire::{
    APPS, CACHE, REDISES, Wire, app, cache, condition, on, pass, still, stored_cache,
};

const AUTH: &str =
    "/apis/core.cozystack.io/v1alpha1/namespaces/tenant-acme/tenantsecrets/redis-cache-auth";

async fn state(client: &kube::Client, path: &str, kind: &str) -> Value {
    condition(&client.get(path).await.body, kind)["status"].clone()
}

#[tokio::test(start_paused = true)]
async fn ready_goes_stale_then_unknown_then_follows_the_verdict() {
    for &personality in Personality::ALL {
        let sim = on(Release::V1_6).personality(personality).build();
        sim.seed(cache(json!({}))).unwrap();
        let client = sim.client();
        for (spec, expected) in [
            (json!({"size": "lots"}), ["True", "Unknown", "False"]),
            (json!({"size": "2Gi"}), ["False", "Unknown", "True"]),
        ] {
            client.put(CACHE, cache(spec)).await;
            for status in expected {
                assert_eq!(state(&client, CACHE, "Ready").await, status);
                pass(50).await;
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_failure_names_its_field_and_has_no_outputs() {
    let client = on(Release::V1_7).build().client();
    client
        .post(REDISES, cache(json!({"replicas": "two"})))
        .await;
    pass(100).await;
    let redis = client.get(CACHE).await.body;
    let ready = condition(&redis, "Ready");
    assert_eq!(ready["reason"], "InstallFailed");
    assert!(ready["message"].as_str().unwrap().contains("spec.replicas"));
    assert_eq!(client.get(AUTH).await.code, 404);
}

#[tokio::test(start_paused = true)]
async fn outputs_come_with_the_install_and_go_with_the_uninstall() {
    let client = on(Release::V1_7).build().client();
    client.post(REDISES, cache(json!({}))).await;
    assert_eq!(client.get(AUTH).await.code, 404);
    pass(100).await;
    assert_eq!(client.get(AUTH).await.code, 200);
    assert_eq!(state(&client, CACHE, "WorkloadsReady").await, "False");
    pass(50).await;
    assert_eq!(state(&client, CACHE, "WorkloadsReady").await, "True");

    client.delete(CACHE).await;
    assert!(client.get(CACHE).await.body["metadata"]["deletionTimestamp"].is_string());
    pass(50).await;
    assert_eq!(
        [client.get(CACHE).await.code, client.get(AUTH).await.code],
        [404, 404]
    );
}

#[tokio::test(start_paused = true)]
async fn a_machine_is_retried_until_its_disk_is_there() {
    let pace = Installer::quick().retry_after(Duration::from_secs(2));
    let sim = on(Release::V1_7).installer(pace).build();
    sim.seed(app(
        "VMInstance",
        "vm",
        json!({"disks": [{"name": "root"}]}),
    ))
    .unwrap();
    let (client, machine) = (sim.client(), format!("{APPS}/vminstances/vm"));
    sim.seed(app("VMDisk", "root", json!({}))).unwrap();
    pass(1999).await;
    assert_eq!(state(&client, &machine, "Ready").await, "False");
    pass(51).await;
    assert_eq!(state(&client, &machine, "Ready").await, "True");
}

#[tokio::test]
async fn a_pool_is_judged_beside_its_cluster() {
    let sim = on(Release::V1_6).build();
    sim.seed(app("Kubernetes", "prod", json!({}))).unwrap();
    for (name, expected) in [("prod-md0", "False"), ("prod-gpu", "True")] {
        sim.seed(app("KubernetesNodes", name, json!({"cluster": "prod"})))
            .unwrap();
        let path = format!("{APPS}/kubernetesnodeses/{name}");
        assert_eq!(
            state(&sim.client(), &path, "Ready").await,
            expected,
            "{name}"
        );
    }
}

#[tokio::test]
async fn another_releases_field_does_not_fail_the_release() {
    let sim = on(Release::V1_7).build();
    sim.seed(app(
        "Kubernetes",
        "prod",
        json!({"nodeGroups": {"md0": {}}}),
    ))
    .unwrap();
    let path = format!("{APPS}/kuberneteses/prod");
    assert_eq!(state(&sim.client(), &path, "Ready").await, "True");
}

#[tokio::test(start_paused = true)]
async fn a_test_drives_readiness_by_hand() {
    let sim = still(Personality::Later);
    let client = sim.client();
    client.post(REDISES, cache(json!({}))).await;
    pass(60_000).await;
    assert_eq!(client.get(CACHE).await.body["status"], json!({}));
    for (ready, status, secret) in [(false, "False", 404), (true, "True", 200)] {
        sim.set_ready("Redis", NAMESPACE, "cache", ready).unwrap();
        sim.set_workloads_ready("Redis", NAMESPACE, "cache", ready)
            .unwrap();
        assert_eq!(state(&client, CACHE, "Ready").await, status);
        assert_eq!(state(&client, CACHE, "WorkloadsReady").await, status);
        assert_eq!(client.get(AUTH).await.code, secret);
    }
    let status = json!({"version": "1", "conditions": [{
        "type": "Ready", "status": "Unknown", "reason": "Odd", "message": "so",
        "lastTransitionTime": "2020-01-01T00:00:00Z",
    }]});
    sim.set_status("Redis", NAMESPACE, "cache", status.clone())
        .unwrap();
    assert_eq!(client.get(CACHE).await.body["status"], status);
}

#[tokio::test]
async fn a_monitor_decides_whether_workloads_are_ready() {
    let sim = still(Personality::V1_6_2);
    sim.seed(cache(json!({}))).unwrap();
    let (client, all) = (
        sim.client(),
        "/apis/cozystack.io/v1alpha1/namespaces/tenant-acme/workloadmonitors",
    );
    let labels = json!({
        "apps.cozystack.io/application.kind": "Redis", "apps.cozystack.io/application.name": "cache",
    });
    client
        .post(all, json!({"metadata": {"name": "m", "labels": labels}}))
        .await;
    assert_eq!(state(&client, CACHE, "WorkloadsReady").await, "Unknown");
    client
        .merge(
            &format!("{all}/m/status"),
            json!({"status": {"operational": false}}),
        )
        .await;
    assert_eq!(state(&client, CACHE, "WorkloadsReady").await, "False");
    client.delete(&format!("{all}/m")).await;
    assert_eq!(state(&client, CACHE, "WorkloadsReady").await, Value::Null);
}

#[tokio::test]
async fn a_moved_default_shows_in_reads_and_not_in_what_is_stored() {
    let sim = still(Personality::V1_6_2);
    sim.seed(cache(json!({"size": "1Gi"}))).unwrap();
    sim.set_default("Redis", "replicas", 5).unwrap();
    sim.set_default("Redis", "spec.size", "9Gi").unwrap();
    let spec = &sim.client().get(CACHE).await.body["spec"];
    assert_eq!(
        [&spec["replicas"], &spec["size"]],
        [&json!(5), &json!("1Gi")]
    );
    assert_eq!(stored_cache(&sim), Some(json!({"size": "1Gi"})));

    sim.seed(app("KubernetesNodes", "a-b", json!({"cluster": "a"})))
        .unwrap();
    sim.set_default("KubernetesNodes", "talos.version", "v9.9.9")
        .unwrap();
    let pool = sim.effective("KubernetesNodes", NAMESPACE, "a-b").unwrap();
    assert_eq!(pool["talos"]["version"], "v9.9.9");
}

#[tokio::test]
async fn an_upgrade_serves_new_kinds_and_ends_watches() {
    let sim = on(Release::V1_6).build();
    let (client, valkeys) = (sim.client(), format!("{APPS}/valkeys"));
    let events = client.events(&format!("{REDISES}?watch=true")).await;
    assert_eq!(client.get(&valkeys).await.code, 404);
    sim.set_catalog(catalog::builtin(Release::V1_7));
    assert_eq!(events.summary().await, ["BOOKMARK -"]);
    assert_eq!(client.get(&valkeys).await.code, 200);
    assert_eq!(client.get(&format!("{APPS}/httpcaches")).await.code, 404);
}

#[test]
fn a_control_that_misses_says_so() {
    let sim = still(Personality::Later);
    assert!(matches!(
        sim.set_default("Reddis", "size", 1),
        Err(Error::UnknownKind(_))
    ));
    assert!(matches!(
        sim.set_default("Redis", "sise", 1),
        Err(Error::NoField { .. })
    ));
    assert!(matches!(
        sim.set_ready("Redis", NAMESPACE, "x", true),
        Err(Error::NoApplication { .. })
    ));
    assert!(matches!(
        sim.seed(app("Redis", "Cache", json!({}))),
        Err(Error::Refused(_))
    ));
    assert!(matches!(sim.seed(json!([])), Err(Error::Refused(_))));
}
