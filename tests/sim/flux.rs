//! Flux's workers, its finalizer and its Events.

use cozystack::{
    Release,
    sim::{FaultKind, Hook, NAMESPACE, Personality, Role, Simulator},
};
use serde_json::{Value, json};

use crate::wire::{APPS, CACHE, EVENTS, REDISES, RELEASES, Wire, app, cache, condition, on, pass};

const MINUTE: u64 = 60_000;

fn with_cache(personality: Personality) -> (Simulator, kube::Client) {
    let sim = on(Release::V1_6).personality(personality).build();
    sim.seed(cache(json!({"replicas": 1}))).unwrap();
    let client = sim.client();
    (sim, client)
}

fn running(sim: &Simulator) -> Option<Value> {
    Some(sim.running("Redis", NAMESPACE, "cache")?["replicas"].clone())
}

async fn release(client: &kube::Client) -> Value {
    client.get(&format!("{RELEASES}/redis-cache")).await.body
}

async fn has_finalizer(client: &kube::Client) -> bool {
    release(client).await["metadata"]
        .get("finalizers")
        .is_some()
}

async fn patch_release(client: &kube::Client, patch: Value) -> u16 {
    client
        .merge(&format!("{RELEASES}/redis-cache"), patch)
        .await
        .code
}

async fn events(client: &kube::Client, reason: &str) -> Vec<Value> {
    let path = format!("{EVENTS}?fieldSelector=reason%3D{reason}");
    client.get(&path).await.body["items"]
        .as_array()
        .unwrap()
        .clone()
}

#[tokio::test(start_paused = true)]
async fn a_busy_flux_leaves_the_old_ready_and_the_old_spec() {
    let (sim, client) = with_cache(Personality::V1_6_2);
    sim.keep_flux_busy();
    client.put(CACHE, cache(json!({"replicas": 2}))).await;
    pass(60 * MINUTE).await;
    assert_eq!(
        condition(&client.get(CACHE).await.body, "Ready")["status"],
        "True"
    );
    assert!(!has_finalizer(&client).await);
    assert_eq!(running(&sim), Some(json!(1)));
    assert_eq!(sim.flux().busy, 5);

    sim.free_flux();
    assert!(has_finalizer(&client).await);
    pass(100).await;
    assert_eq!(running(&sim), Some(json!(2)));
    assert_eq!(release(&client).await["status"]["observedGeneration"], 2);
}

#[tokio::test(start_paused = true)]
async fn five_slow_installs_hold_every_worker_until_helm_gives_up() {
    let (sim, client) = with_cache(Personality::Later);
    for name in ["a", "b", "c", "d", "e"] {
        sim.set_hook("Redis", NAMESPACE, name, Hook::Hangs).unwrap();
        client.post(REDISES, app("Redis", name, json!({}))).await;
    }
    pass(100).await;
    client.put(CACHE, cache(json!({"replicas": 2}))).await;
    pass(9 * MINUTE).await;
    assert_eq!(running(&sim), Some(json!(1)));
    pass(MINUTE + 100).await;
    assert_eq!(running(&sim), Some(json!(2)));
    assert_eq!(events(&client, "InstallFailed").await.len(), 5);
}

#[tokio::test(start_paused = true)]
async fn an_orphan_is_taken_back_by_a_new_application_of_its_name() {
    let (sim, client) = with_cache(Personality::V1_6_2);
    let secret = "/api/v1/namespaces/tenant-acme/secrets/redis-cache-auth";
    let password = client.get(secret).await.body["data"].clone();
    sim.keep_flux_busy();
    client.put(CACHE, cache(json!({"replicas": 2}))).await;
    client.delete(CACHE).await;
    assert_eq!(client.get(CACHE).await.code, 404);
    sim.free_flux();
    pass(10 * MINUTE).await;
    assert_eq!(sim.orphans(), ["Redis tenant-acme/cache"]);
    assert_eq!(sim.faults()[0].kind, FaultKind::OrphanedWorkload);
    assert_eq!(running(&sim), Some(json!(1)));

    // Flux has the finalizer on by now, but has not seen Helm's record, so it uninstalls nothing.
    client.post(REDISES, cache(json!({"replicas": 2}))).await;
    client.delete(CACHE).await;
    pass(MINUTE).await;
    assert_eq!(sim.orphans(), ["Redis tenant-acme/cache"]);

    client.post(REDISES, cache(json!({"replicas": 2}))).await;
    pass(100).await;
    assert_eq!(
        condition(&client.get(CACHE).await.body, "Ready")["reason"],
        "UpgradeSucceeded"
    );
    assert_eq!(sim.helm_revision("Redis", NAMESPACE, "cache"), Some(2));
    assert_eq!(client.get(secret).await.body["data"], password);
    assert_eq!(sim.faults(), []);
    client.delete(CACHE).await;
    pass(50).await;
    assert_eq!((running(&sim), client.get(secret).await.code), (None, 404));
    assert_eq!(events(&client, "UninstallSucceeded").await.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn five_parents_leave_no_worker_for_their_children() {
    let buckets = format!("{APPS}/buckets");
    for (count, flows) in [(4, true), (6, false)] {
        let sim = on(Release::V1_6).build();
        let (client, names) = (sim.client(), ["a", "b", "c", "d", "e", "f"]);
        for name in &names[..count] {
            client.post(&buckets, app("Bucket", name, json!({}))).await;
        }
        pass(80_000).await;
        let list = client.get(&buckets).await.body;
        for bucket in list["items"].as_array().unwrap() {
            assert_eq!(condition(bucket, "Ready")["status"] == "True", flows);
        }
        assert_eq!(sim.flux().most_parents, count.min(5));

        let sim = on(Release::V1_6).build();
        for name in &names[..count] {
            sim.seed(app("Bucket", name, json!({}))).unwrap();
            sim.client().delete(&format!("{buckets}/{name}")).await;
        }
        pass(80_000).await;
        assert_eq!(sim.applications().is_empty(), flows);
    }
}

#[tokio::test(start_paused = true)]
async fn a_values_error_never_counts_as_observed() {
    let client = on(Release::V1_6).build().client();
    let outside = |path: &str| path.replace(NAMESPACE, "default");
    client.post(&outside(REDISES), cache(json!({}))).await;
    pass(100).await;
    client
        .put(&outside(CACHE), cache(json!({"replicas": 3})))
        .await;
    pass(100).await;
    let release = client
        .get(&outside(&format!("{RELEASES}/redis-cache")))
        .await
        .body;
    let ready = condition(&release, "Ready");
    assert_eq!(ready["reason"], "ValuesError");
    assert_eq!(ready["observedGeneration"], 2);
    assert_eq!(release["status"]["observedGeneration"], -1);
    assert_eq!(
        client.get(&outside(EVENTS)).await.body["items"][0]["count"],
        2
    );
}

#[tokio::test(start_paused = true)]
async fn an_operator_restores_the_finalizer_with_a_real_compare_and_swap() {
    let (sim, client) = with_cache(Personality::V1_6_2);
    let stale = release(&client).await["metadata"]["resourceVersion"].clone();
    client.put(CACHE, cache(json!({"replicas": 1}))).await;
    assert!(!has_finalizer(&client).await);
    let finalizers = json!(["finalizers.fluxcd.io"]);
    let guarded = json!({"metadata": {"finalizers": finalizers, "resourceVersion": stale}});
    assert_eq!(patch_release(&client, guarded).await, 409);
    let plain = json!({"metadata": {"finalizers": finalizers}});
    let tenant = sim.client_as(NAMESPACE, Role::SuperAdmin);
    assert_eq!(patch_release(&tenant, plain.clone()).await, 403);
    assert_eq!(patch_release(&client, plain).await, 200);
    client.delete(CACHE).await;
    let more = json!({"metadata": {"finalizers": ["finalizers.fluxcd.io", "a.example/b"]}});
    assert_eq!(patch_release(&client, more).await, 422);
    pass(50).await;
    assert_eq!(running(&sim), None);
}

#[tokio::test(start_paused = true)]
async fn an_update_ends_a_suspension_only_on_the_old_server() {
    for (personality, replicas) in [(Personality::V1_6_2, 2), (Personality::Later, 1)] {
        let (sim, client) = with_cache(personality);
        patch_release(&client, json!({"spec": {"suspend": true}})).await;
        client.put(CACHE, cache(json!({"replicas": 2}))).await;
        pass(MINUTE).await;
        assert_eq!(running(&sim), Some(json!(replicas)));
        client.delete(CACHE).await;
        pass(MINUTE).await;
        assert_eq!(sim.orphans().is_empty(), personality == Personality::V1_6_2);
    }
}

#[tokio::test(start_paused = true)]
async fn events_expire_get_lost_and_are_limited() {
    let (sim, client) = with_cache(Personality::Later);
    pass(59 * MINUTE).await;
    assert_eq!(events(&client, "InstallSucceeded").await.len(), 1);
    pass(MINUTE).await;
    assert_eq!(events(&client, "InstallSucceeded").await.len(), 0);

    let upgrade = async |replicas: u32| {
        client
            .put(CACHE, cache(json!({"replicas": replicas})))
            .await;
        pass(100).await;
    };
    sim.lose_events(true);
    upgrade(2).await;
    sim.lose_events(false);
    assert_eq!(events(&client, "UpgradeSucceeded").await.len(), 0);
    for replicas in 3..40 {
        upgrade(replicas).await;
    }
    let all = events(&client, "UpgradeSucceeded").await;
    assert_eq!(all.len(), 10);
    assert_eq!(all[9]["count"], 25 - 9);
    assert!(all[9]["message"].as_str().unwrap().starts_with("(combined"));
    sim.drop_events();
    assert_eq!(events(&client, "UpgradeSucceeded").await.len(), 0);
    assert_eq!(
        client
            .get(&format!("{EVENTS}?fieldSelector=count%3D1"))
            .await
            .code,
        400
    );
}

#[tokio::test(start_paused = true)]
async fn a_watch_shows_every_accepted_write_in_order_and_a_monitor_is_none() {
    let (sim, client) = with_cache(Personality::V1_6_2);
    let watch = client.events(&format!("{REDISES}?watch=true")).await;
    let write = async |replicas: u32| {
        client
            .put(CACHE, cache(json!({"replicas": replicas})))
            .await
    };
    let replies = futures::future::join_all((2..12).map(write)).await;
    pass(1000).await;
    let version = |object: &Value| object["metadata"]["resourceVersion"].clone();
    let before = version(&client.get(CACHE).await.body);
    sim.set_workloads_ready("Redis", NAMESPACE, "cache", false)
        .unwrap();
    sim.cut_watches();

    let events = watch.until_end().await.unwrap();
    let mut shown = events.iter().map(|event| &event["object"]);
    for reply in &replies {
        assert_eq!(
            shown.find(|it| version(it) == version(&reply.body)),
            Some(&reply.body)
        );
    }
    assert_ne!(version(shown.next_back().unwrap()), before);
    assert_eq!(version(&client.get(CACHE).await.body), before);
}
