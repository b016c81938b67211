//! Lag, selectors, watches and the clock.

use std::time::{Duration, SystemTime};

use cozystack::{Release, sim::Personality};
use serde_json::{Value, json};

use crate::wire::{CACHE, REDISES, Wire, app, cache, names, on, pass, still};

fn version(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap()
}

#[tokio::test(start_paused = true)]
async fn lagging_reads_show_each_state_late_and_watches_do_not() {
    let sim = still(Personality::V1_6_2);
    sim.lag_reads(Duration::from_millis(100));
    let client = sim.client();
    let events = client
        .events(&format!("{REDISES}?watch=1&resourceVersion=1"))
        .await;
    let replicas = async || client.get(CACHE).await.body["spec"]["replicas"].as_u64();

    client.post(REDISES, cache(json!({"replicas": 1}))).await;
    assert_eq!(replicas().await, None);
    assert!(names(&client.get(REDISES).await.body).is_empty());
    assert_eq!(client.put(CACHE, cache(json!({}))).await.code, 404);
    pass(100).await;
    client.put(CACHE, cache(json!({"replicas": 3}))).await;
    pass(50).await;
    client.delete(CACHE).await;
    sim.cut_watches();
    assert_eq!(
        events.summary().await,
        ["ADDED cache", "MODIFIED cache", "DELETED cache"]
    );
    for expected in [Some(1), Some(3), None] {
        assert_eq!(replicas().await, expected);
        pass(50).await;
    }
}

#[tokio::test(start_paused = true)]
async fn dates_follow_tokios_clock_and_versions_grow() {
    let start = SystemTime::UNIX_EPOCH + Duration::from_secs(86_400);
    let sim = on(Release::V1_7).start_time(start).build();
    let client = sim.client();
    let created = client.post(REDISES, cache(json!({}))).await;
    assert_eq!(
        created.header("date"),
        Some("Fri, 02 Jan 1970 00:00:00 GMT")
    );
    assert_eq!(
        created.body["metadata"]["creationTimestamp"],
        "1970-01-02T00:00:00Z"
    );
    pass(3_600_000).await;
    let later = client.get(CACHE).await;
    assert_eq!(later.header("date"), Some("Fri, 02 Jan 1970 01:00:00 GMT"));
    assert_eq!(sim.now(), start + Duration::from_secs(3600));
    assert!(version(&later.body) > version(&created.body));
}

#[tokio::test]
async fn selectors_pick_by_label_and_name() {
    let sim = still(Personality::V1_6_2);
    for (name, labels) in [
        ("a", json!({"t": "x"})),
        ("b", json!({"t": "y"})),
        ("c", json!({})),
    ] {
        let mut redis = app("Redis", name, json!({}));
        redis["metadata"]["labels"] = labels;
        sim.seed(redis).unwrap();
    }
    let client = sim.client();
    for (query, expected) in [
        ("labelSelector=t!=x", vec!["b", "c"]),
        ("labelSelector=t+in+(x,y),t!=y", vec!["a"]),
        ("labelSelector=t+notin+(x,y)", vec!["c"]),
        ("fieldSelector=metadata.name!=a", vec!["b", "c"]),
    ] {
        let list = client.get(&format!("{REDISES}?{query}")).await;
        assert_eq!(names(&list.body), expected, "{query}");
    }
    for query in [
        "labelSelector=t+in+(",
        "labelSelector=a/b/c",
        "fieldSelector=spec.size=1",
    ] {
        assert_eq!(
            client.get(&format!("{REDISES}?{query}")).await.code,
            400,
            "{query}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_leaves_a_selection_is_deleted_from_it() {
    let sim = still(Personality::Later);
    sim.seed(cache(json!({}))).unwrap();
    let client = sim.client();
    let events = client
        .events(&format!("{REDISES}?watch=true&labelSelector=made-by"))
        .await;
    client
        .merge(CACHE, json!({"metadata": {"labels": null}}))
        .await;
    assert_eq!(
        events.summary().await,
        ["ADDED cache", "BOOKMARK -", "DELETED cache"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_deletion_while_watches_are_down_is_lost() {
    let sim = still(Personality::Later);
    sim.seed(cache(json!({}))).unwrap();
    let client = sim.client();
    let since = version(&client.get(REDISES).await.body);
    let path = format!("{REDISES}?watch=true&resourceVersion={since}");
    let open = client.events(&path).await;

    sim.keep_watches_down(Duration::from_secs(10));
    assert!(open.until_end().await.is_err());
    assert_eq!(client.get(&path).await.code, 503);
    client.delete(CACHE).await;
    client.post(REDISES, app("Redis", "other", json!({}))).await;
    pass(10_000).await;
    assert_eq!(client.events(&path).await.summary().await, ["ADDED other"]);
}
