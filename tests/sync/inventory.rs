//! The two stores, on a real kube-apiserver.

use cozystack::client::sync::{Error, Inventory, Reason};
use serde_json::json;

use crate::{
    cluster::Cluster,
    manifests::*,
    support::apiserver::{ApiServer, GUEST},
    watched::*,
};

const OWNER: &str = "config.k8s.io/owning-inventory";

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_inventory_that_talos_made_is_taken_over() {
    let cluster = Cluster::new("talos").await;
    let key = |name| format!("{}_{name}__ConfigMap", cluster.home);
    for name in ["stays", "leaves"] {
        cluster
            .put("talos", &annotated(config_map(name, "1"), OWNER, "shop"))
            .await;
    }
    cluster.put("talos", &config_map("unmarked", "1")).await;
    let mut data = json!({"_a_gone.example_Thing": ""});
    for name in ["stays", "leaves", "unmarked", "gone"] {
        data[key(name)] = "".into();
    }
    cluster
        .put(
            "talos",
            &object("v1", "ConfigMap", "shop", json!({"data": data})),
        )
        .await;

    let done = changes(
        &cluster.syncer("shop"),
        &[config_map("stays", "1"), config_map("new", "1")],
    )
    .await;
    let change = |action, name| format!("{action} ConfigMap {}/{name}", cluster.home);
    assert_eq!(done, [change("create", "new"), change("delete", "leaves")]);
    assert_eq!(cluster.listed("shop").await, [key("new"), key("stays")]);
    assert!(cluster.has(&config_map("unmarked", "")).await);
    let stores = cluster.take_stores();
    assert!(
        stores[0].starts_with("PUT") && stores[0].ends_with("/shop"),
        "{stores:?}"
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_config_map_that_is_no_inventory_is_left_alone() {
    let cluster = Cluster::new("unreadable").await;
    cluster.put("other", &config_map("shop", "settings")).await;
    let outcome = sync(&cluster.syncer("shop"), &[config_map("a", "")]).await;
    assert!(matches!(outcome, Err(Error::Inventory { .. })));
    let outcome = sync(&cluster.syncer("a"), &[config_map("a", "")]).await;
    assert!(matches!(outcome, Err(Error::Manifest { .. })));
    assert_eq!(cluster.take_stores(), [""; 0]);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn the_inventorys_namespace_is_made_whether_or_not_the_set_has_it() {
    let cluster = Cluster::new("founder").await;
    for is_in_set in [false, true] {
        let home = format!("{}-{is_in_set}", cluster.home);
        let syncer = cluster
            .syncer_of(Inventory::config_map(&home, "shop"))
            .wait(false);
        let mut set = vec![within(&home, config_map("a", ""))];
        set.extend(is_in_set.then(|| namespace(&home)));
        sync(&syncer.clone().dry_run(true), &set).await.unwrap();
        assert!(!cluster.has(&namespace(&home)).await);
        sync(&syncer, &set).await.unwrap();
        assert!(
            cluster.has(&set[0]).await && cluster.has(&within(&home, config_map("shop", ""))).await
        );
        if is_in_set {
            let refused = blocker(&syncer, &[within(&cluster.home, config_map("b", ""))]).await;
            assert!(matches!(refused.reason, Reason::Holds(all) if all[0].name == "shop"));
        }
        syncer.destroy().await.unwrap();
        assert_eq!(cluster.has(&namespace(&home)).await, !is_in_set);
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_role_in_one_namespace_is_enough_for_either_store() {
    for store in 0..2 {
        let cluster = Cluster::new("guest").await;
        let rbac = |kind, rest| object("rbac.authorization.k8s.io/v1", kind, "guest", rest);
        let rule =
            |resource, verbs| json!({"apiGroups": [""], "resources": [resource], "verbs": verbs});
        let rules = json!({"rules": [rule("configmaps", ["*"]), rule("secrets", ["get"])]});
        let binding = json!({"roleRef": {"kind": "Role", "name": "guest"}, "subjects": [{"kind": "User", "name": GUEST}]});
        cluster.put("admin", &rbac("Role", rules)).await;
        cluster.put("admin", &rbac("RoleBinding", binding)).await;
        let client = ApiServer::shared().guest_client().await;
        let guest = syncer(client, both_stores(&cluster.home, "shop")[store].clone());
        // The authorizer learns of the binding a moment later.
        for _ in 0..100 {
            if guest
                .plan(&[config_map("a", "")])
                .await
                .is_ok_and(|plan| plan.blockers().is_empty())
            {
                break;
            }
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }

        sync(&guest, &[config_map("a", "")]).await.unwrap();
        let refused = sync(&guest, &[config_map("b", ""), secret("login", json!({}))]).await;
        assert!(
            matches!(refused, Err(Error::Refused(all)) if all[0].reason == Reason::Denied("create"))
        );
        let unreadable = object("v1", "ServiceAccount", "robot", json!({}));
        assert_eq!(
            blocker(&guest, &[config_map("a", ""), unreadable])
                .await
                .reason,
            Reason::Denied("get")
        );
        assert_eq!(changes(&guest, &[config_map("b", "")]).await.len(), 2);
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_copy_of_the_marks_makes_no_member() {
    let cluster = Cluster::new("copies").await;
    let (syncer, set) = (
        cluster.syncer_of(Inventory::labels(&cluster.home, "shop")),
        [config_map("a", "")],
    );
    sync(&syncer, &set).await.unwrap();
    let own = &cluster.get(&set[0]).await.unwrap()["metadata"];
    let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": own["uid"], "controller": true});
    let derived = json!({"labels": own["labels"], "annotations": own["annotations"], "ownerReferences": [owner]});
    for (name, metadata) in [
        ("labelled", json!({"labels": own["labels"]})),
        ("derived", derived),
        (
            "copied",
            json!({"labels": own["labels"], "annotations": own["annotations"]}),
        ),
    ] {
        cluster
            .put(
                "controller",
                &object("v1", "ConfigMap", name, json!({"metadata": metadata})),
            )
            .await;
    }
    assert!(changes(&syncer, &set).await.is_empty());
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_set_longer_than_one_page_of_a_list_is_read_whole() {
    let cluster = Cluster::new("pages").await;
    let set: Vec<_> = (0..510).map(|n| config_map(&format!("a{n}"), "")).collect();
    sync(&cluster.syncer("shop"), &set).await.unwrap();
    assert_eq!(
        sync(&cluster.syncer("shop"), &set)
            .await
            .unwrap()
            .unchanged()
            .len(),
        510
    );
}
