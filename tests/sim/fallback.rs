//! A real kube-apiserver behind the simulator.

use cozystack::{
    Release,
    sim::{NAMESPACE, Role},
};
use serde_json::json;

use crate::{
    support::apiserver::ApiServer,
    wire::{REDISES, Wire, app, cache, on},
};

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn other_groups_go_to_the_real_server_in_the_simulators_namespaces() {
    let real = ApiServer::shared().client().await;
    let sim = on(Release::V1_7).fallback(real.clone()).build();
    sim.seed(app("Tenant", "dev", json!({}))).unwrap();
    let (client, path) = (
        sim.client(),
        "/api/v1/namespaces/tenant-acme-dev/configmaps/a",
    );
    let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}});
    let apply = format!("{path}?fieldManager=test");
    let applied = client
        .call("PATCH", &apply, "application/apply-patch+yaml", &map)
        .await;
    assert_eq!(applied.unwrap().code, 201);
    assert_eq!(real.get(path).await.code, 200);
    assert_eq!(
        sim.client_as(NAMESPACE, Role::Admin).get(path).await.code,
        403
    );
    assert_eq!(client.post(REDISES, cache(json!({}))).await.code, 201);

    let groups = client.list_api_groups().await.unwrap().groups;
    for name in ["apps", "apps.cozystack.io"] {
        assert!(groups.iter().any(|group| group.name == name), "{name}");
    }
}
