//! Pruning ordinary objects, on a real kube-apiserver. No controller finishes a deletion there.

use std::time::Duration;

use cozystack::client::{
    Allow,
    sync::{Error, Lift, Policy, Reason},
};
use serde_json::json;

use crate::{cluster::Cluster, manifests::*, watched::*};

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn only_what_left_the_set_and_is_still_ours_is_pruned() {
    for store in 0..2 {
        let (cluster, elsewhere) = (Cluster::new("prune").await, Cluster::new("left").await);
        let syncer = cluster.syncer_of(both_stores(&cluster.home, "shop")[store].clone());
        let role = format!("sync:{}", cluster.home);
        let set = [
            config_map("stays", ""),
            annotated(
                config_map("kept", ""),
                "cli-utils.sigs.k8s.io/on-remove",
                "keep",
            ),
            config_map("adopted", ""),
            within(&elsewhere.home, config_map("far", "")),
            within(
                "ignored",
                object(
                    "rbac.authorization.k8s.io/v1",
                    "ClusterRole",
                    &role,
                    json!({}),
                ),
            ),
        ];
        sync(&syncer, &set).await.unwrap();
        sync(
            &cluster.syncer("other").policy(Policy::AdoptAll),
            &set[2..3],
        )
        .await
        .unwrap();
        assert!(
            changes(&syncer.clone().prune(false), &set[..1])
                .await
                .is_empty()
        );

        let pruned = changes(&syncer.clone().policy(Policy::AdoptAll), &set[..1]).await;
        assert_eq!(
            pruned,
            [
                format!("delete ConfigMap {}/far", elsewhere.home),
                format!("delete ClusterRole {role}")
            ]
        );
        for (index, object) in set.iter().enumerate() {
            assert_eq!(cluster.has(object).await, index < 3, "{object}");
        }
        syncer.destroy().await.unwrap();
        assert!(!cluster.has(&set[0]).await && !cluster.has(&config_map("shop", "")).await);
        assert!(cluster.has(&set[1]).await && cluster.has(&set[2]).await);
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_volume_claim_needs_leave_and_a_finalizer_runs_into_the_prune_timeout() {
    let cluster = Cluster::new("claim").await;
    let syncer = cluster.syncer("shop");
    let set = [config_map("a", ""), claim("data")];
    sync(&syncer.clone().wait(false), &set).await.unwrap();
    let refused = blocker(&syncer, &set[..1]).await;
    assert_eq!(
        refused.reason.lifted_by(),
        Some(Lift::Allow(Allow::DataLoss))
    );

    let allowed = syncer
        .clone()
        .allowing(Allow::DataLoss)
        .prune_timeout(Duration::from_millis(200));
    assert!(matches!(
        sync(&allowed, &set[..1]).await,
        Err(Error::Timeout { .. })
    ));
    assert!(!cluster.has(&set[1]).await);
    assert!(matches!(
        sync(&allowed, &set[..1]).await,
        Err(Error::Timeout { .. })
    ));
    assert!(changes(&syncer.wait(false), &set[..1]).await.is_empty());
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_namespace_is_pruned_only_when_nothing_in_it_would_be_missed() {
    let cluster = Cluster::new("holder").await;
    let (syncer, inner) = (
        cluster.syncer("shop").wait(false),
        format!("{}-inner", cluster.home),
    );
    let set = [
        config_map("a", ""),
        within(&inner, config_map("own", "")),
        namespace(&inner),
    ];
    assert_eq!(
        changes(&syncer, &set).await[0],
        format!("create Namespace {inner}")
    );
    let held = async |set| match blocker(&syncer, set).await.reason {
        Reason::Holds(objects) => Vec::from_iter(objects.into_iter().map(|it| it.name)),
        other => panic!("{other}"),
    };
    assert_eq!(held(&set[..2]).await, ["own"]);

    cluster
        .put(
            "controller",
            &within(&inner, config_map("kube-root-ca.crt", "")),
        )
        .await;
    let other = cluster.syncer("other");
    sync(&other, &[within(&inner, secret("foreign", json!({})))])
        .await
        .unwrap();
    assert_eq!(held(&set[..1]).await, ["foreign"]);
    assert!(cluster.has(&set[1]).await);

    other.destroy().await.unwrap();
    let pruned = changes(&syncer, &set[..1]).await;
    assert_eq!(
        pruned,
        [
            format!("delete ConfigMap {inner}/own"),
            format!("delete Namespace {inner}")
        ]
    );
    assert!(!cluster.has(&set[2]).await);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_namespace_stays_if_an_object_in_it_is_adopted_after_the_plan() {
    let cluster = Cluster::new("adopted").await;
    let (syncer, inner) = (
        cluster.syncer("shop").wait(false),
        format!("{}-inner", cluster.home),
    );
    let set = [within(&inner, config_map("a", "")), namespace(&inner)];
    sync(&syncer, &set).await.unwrap();
    let plan = syncer.plan_destroy().await.unwrap();
    sync(&cluster.syncer("other").policy(Policy::AdoptAll), &set[..1])
        .await
        .unwrap();
    assert!(matches!(plan.apply().await, Err(Error::Failed(_))));
    assert!(cluster.has(&set[0]).await && cluster.has(&set[1]).await);
}
