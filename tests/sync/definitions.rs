//! Sets that define their own kinds, on a real kube-apiserver.

use cozystack::{client::sync::Reason, kinds::postgres::PostgresSpec};
use kube::{CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{cluster::Cluster, manifests::*, watched::*};

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_crd_and_its_first_object_sync_in_one_run_and_so_does_a_new_field() {
    let (cluster, group) = (Cluster::new("crd").await, "first.example");
    let syncer = cluster.syncer("shop").wait(false);
    let set = [
        widget(group, "a", json!({"size": 1})),
        widget_crd(group, &["size"]),
    ];
    let foretold = changes(&syncer.clone().dry_run(true), &set).await;
    assert_eq!(
        foretold[0],
        "create CustomResourceDefinition widgets.first.example"
    );
    assert_eq!(changes(&syncer, &set).await, foretold);
    assert!(changes(&syncer, &set).await.is_empty());

    let grown = widget(group, "a", json!({"size": 1, "weight": 2}));
    let refused = blocker(&syncer, &[grown.clone(), set[1].clone()]).await;
    assert!(matches!(refused.reason, Reason::Rejected(_)));
    let plan = sync(
        &syncer,
        &[grown.clone(), widget_crd(group, &["size", "weight"])],
    )
    .await
    .unwrap();
    assert!(plan.changes()[1].diff.contains("+  weight: 2"), "{plan}");
    assert_eq!(cluster.get(&grown).await.unwrap()["spec"], grown["spec"]);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_crd_is_pruned_after_its_objects_and_never_from_under_others() {
    let (cluster, group) = (Cluster::new("crd").await, "second.example");
    let (syncer, other) = (cluster.syncer("shop"), cluster.syncer("other"));
    let set = [
        config_map("a", ""),
        widget(group, "own", json!({})),
        widget_crd(group, &["size"]),
    ];
    sync(&syncer, &set).await.unwrap();
    assert!(matches!(
        blocker(&syncer, &set[..2]).await.reason,
        Reason::Holds(_)
    ));
    sync(&other, &[widget(group, "foreign", json!({}))])
        .await
        .unwrap();
    let refused = blocker(&syncer, &set[..1]).await;
    assert!(
        matches!(refused.reason, Reason::Holds(all) if all.len() == 1 && all[0].name == "foreign")
    );

    other.destroy().await.unwrap();
    assert_eq!(
        changes(&syncer, &set[..1]).await[1],
        "delete CustomResourceDefinition widgets.second.example"
    );
    assert_eq!(cluster.get(&set[2]).await, None);
}

#[derive(Clone, Debug, CustomResource, JsonSchema, Serialize, Deserialize)]
#[kube(group = "sync.example", version = "v1", kind = "Shop", namespaced)]
struct ShopSpec {
    database: PostgresSpec,
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_spec_in_a_users_crd_comes_back_as_it_was_written() {
    let cluster = Cluster::new("embedded").await;
    let written = json!({
        "databases": {"orders": {"extensions": [], "roles": {"later": [1]}}},
        "users": {"app": {"password": PASSWORD}},
        "quorum": {},
        "replicas": 0,
        "notYetKnown": {"list": []},
    });
    let database: PostgresSpec = serde_json::from_value(written.clone()).unwrap();
    let set = [
        json!(Shop::crd()),
        json!(Shop::new(
            "a",
            ShopSpec {
                database: database.clone()
            }
        )),
    ];
    sync(&cluster.syncer("shop"), &set).await.unwrap();

    let stored = cluster.get(&set[1]).await.unwrap();
    assert_eq!(stored["spec"]["database"], written);
    assert_eq!(
        serde_json::from_value::<Shop>(stored)
            .unwrap()
            .spec
            .database,
        database
    );
    assert!(changes(&cluster.syncer("shop"), &set).await.is_empty());
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_custom_object_is_gone_before_its_operator_is_pruned() {
    let (cluster, group) = (Cluster::new("operator").await, "third.example");
    let operator = deployment("operator", json!({"name": "a", "image": "a"}));
    let held = widget(group, "a", json!({}));
    let syncer = cluster
        .syncer("shop")
        .prune_timeout(std::time::Duration::from_millis(300));
    let mut set = [operator.clone(), held, widget_crd(group, &["size"])];
    set[1]["metadata"]["finalizers"] = json!(["third.example/hold"]);
    sync(&syncer.clone().wait(false), &set).await.unwrap();
    syncer.destroy().await.unwrap_err();
    assert!(!cluster.has(&set[1]).await && cluster.has(&operator).await);
}
