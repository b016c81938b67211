//! When an ordinary object counts as ready, on a real kube-apiserver.

use std::time::Duration;

use cozystack::client::sync::Error;
use serde_json::json;

use crate::{cluster::Cluster, manifests::*, watched::*};

const BRIEFLY: Duration = Duration::from_millis(300);

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_failed_pod_stops_the_prune() {
    let cluster = Cluster::new("failed").await;
    let pod = object(
        "v1",
        "Pod",
        "a",
        json!({"spec": {"containers": [{"name": "a", "image": "a"}]}}),
    );
    let set = [pod, config_map("old", "")];
    sync(&cluster.syncer("shop").wait(false), &set)
        .await
        .unwrap();
    let status = json!({"status": {"phase": "Failed", "reason": "Evicted"}});
    cluster
        .put("kubelet", &object("v1", "Pod", "a", status))
        .await;
    let error = sync(&cluster.syncer("shop"), &set[..1]).await.unwrap_err();
    assert!(
        matches!(&error, Error::Unhealthy(all) if all[0].1 == "its phase is Failed: Evicted"),
        "{error}"
    );
    assert!(cluster.has(&set[1]).await);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn only_an_unused_claim_of_a_late_binding_class_is_ready_unbound() {
    let cluster = Cluster::new("binding").await;
    let syncer = cluster
        .syncer("shop")
        .prune(false)
        .reconcile_timeout(BRIEFLY);
    for (mode, node, is_ready) in [
        ("WaitForFirstConsumer", None, true),
        ("WaitForFirstConsumer", Some("node"), false),
        ("Immediate", None, false),
    ] {
        let name = format!("{}-{}", mode.to_lowercase(), node.is_some());
        let class = json!({"provisioner": "example.org/disk", "volumeBindingMode": mode});
        let mut claim = claim(&name);
        claim["spec"]["storageClassName"] = name.clone().into();
        if let Some(node) = node {
            claim = annotated(claim, "volume.kubernetes.io/selected-node", node);
        }
        let outcome = sync(
            &syncer,
            &[
                object("storage.k8s.io/v1", "StorageClass", &name, class),
                claim,
            ],
        )
        .await;
        assert_eq!(
            (
                outcome.is_ok(),
                matches!(outcome, Err(Error::Timeout { .. }))
            ),
            (is_ready, !is_ready),
            "{name}"
        );
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_object_whose_crd_shows_a_ready_column_needs_a_status() {
    let (cluster, group) = (Cluster::new("column").await, "column.example");
    let mut crd = widget_crd(group, &[]);
    let version = &mut crd["spec"]["versions"][0];
    version["subresources"] = json!({"status": {}});
    version["additionalPrinterColumns"] = json!([{"name": "Ready", "type": "string", "jsonPath": ".status.conditions[?(@.type==\"Ready\")].status"}]);
    version["schema"]["openAPIV3Schema"]["x-kubernetes-preserve-unknown-fields"] = true.into();
    sync(&cluster.syncer("definitions"), &[crd]).await.unwrap();

    let (syncer, set) = (
        cluster.syncer("shop").reconcile_timeout(BRIEFLY),
        [widget(group, "a", json!({}))],
    );
    let error = sync(&syncer, &set).await.unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("its controller has not reported on it yet"),
        "{error}"
    );
    let mut ready = set[0].clone();
    ready["status"] = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    cluster.put("controller", &ready).await;
    sync(&syncer, &set).await.unwrap();
}
