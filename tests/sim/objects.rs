//! Objects that are not applications, such as an operator's own.

use cozystack::{Release, sim::Personality};
use k8s_openapi::api::batch::v1::Job;
use serde_json::json;

use crate::wire::{Wire, on, still};

const MAPS: &str = "/api/v1/namespaces/tenant-acme/configmaps";
const MAP: &str = "/api/v1/namespaces/tenant-acme/configmaps/a";

#[tokio::test(start_paused = true)]
async fn they_have_none_of_the_quirks() {
    let sim = still(Personality::V1_6_2);
    let (client, map) = (sim.client(), json!({"metadata": {"name": "a"}}));
    client
        .post(&format!("{MAPS}?dryRun=All"), map.clone())
        .await;
    assert_eq!(client.get(MAP).await.code, 404);
    let created = client.post(MAPS, map.clone()).await.body;
    assert_eq!(client.post(MAPS, map).await.body["reason"], "AlreadyExists");
    client.merge(MAP, json!({"data": {"k": "v"}})).await;
    assert_eq!(
        client.put(MAP, created.clone()).await.body["reason"],
        "Conflict"
    );
    client.delete(MAP).await;

    let since = created["metadata"]["resourceVersion"].as_str().unwrap();
    let resumed = client
        .events(&format!("{MAPS}?watch=true&resourceVersion={since}"))
        .await;
    assert_eq!(resumed.summary().await, ["MODIFIED a", "DELETED a"]);
    assert!(sim.faults().is_empty());
}

#[tokio::test]
async fn a_registered_resource_has_a_status_a_generation_and_finalizers() {
    let client = on(Release::V1_7).resource::<Job>().build().client();
    let all = "/apis/batch/v1/namespaces/tenant-acme/jobs";
    let one = format!("{all}/a");
    let metadata = json!({"name": "a", "finalizers": ["example.org/hold"]});
    client
        .post(all, json!({"metadata": metadata, "spec": {}}))
        .await;
    let change = json!({"spec": {"parallelism": 2}, "status": {"active": 1}});
    let job = client
        .merge(&format!("{one}/status"), change.clone())
        .await
        .body;
    assert_eq!(
        json!([job["metadata"]["generation"], job["spec"], job["status"]]),
        json!([1, {}, {"active": 1}])
    );
    assert_eq!(
        client.merge(&one, change).await.body["metadata"]["generation"],
        2
    );

    client.delete(&one).await;
    assert!(client.get(&one).await.body["metadata"]["deletionTimestamp"].is_string());
    client
        .merge(&one, json!({"metadata": {"finalizers": null}}))
        .await;
    assert_eq!(client.get(&one).await.code, 404);
}

#[tokio::test]
async fn server_side_apply_is_refused_rather_than_imitated() {
    let (client, map) = (
        still(Personality::Later).client(),
        json!({"metadata": {"name": "a"}}),
    );
    let reply = client
        .call("PATCH", MAP, "application/apply-patch+yaml", &map)
        .await
        .unwrap();
    assert_eq!(reply.code, 415);
    assert!(
        reply.body["message"]
            .as_str()
            .unwrap()
            .contains("Builder::fallback")
    );
}
