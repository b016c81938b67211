//! Sync, on the simulator and on a real kube-apiserver.

#[path = "../support/mod.rs"]
mod support;

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn the_server_starts() {
    let server = support::apiserver::ApiServer::shared();
    let namespace = server.namespace("start").await;
    let found = server
        .kubectl()
        .args(["get", "namespace", &namespace])
        .output();
    assert!(found.unwrap().status.success());
}
