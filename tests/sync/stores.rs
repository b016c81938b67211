//! Inventories of earlier versions, changes of store, and API groups that are down.

use std::time::{Duration, Instant};

use cozystack::{
    client::sync::{Error, Inventory, Policy, Reason},
    sim::{Disruption, Role},
};
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, support::apiserver::ApiServer, watched::*};

const MEMBER: &str = "sdk.cozystack.io/inventory-member";

/// An object as version 0.1.0 wrote it for the inventory `shop`, in either store.
fn first_version(home: &str, mut object: Value, is_by_label: bool) -> Value {
    let metadata = &mut object["metadata"];
    metadata["annotations"] = json!({"config.k8s.io/owning-inventory": "shop", "sdk.cozystack.io/inventory-namespace": home});
    if is_by_label {
        metadata["labels"] = json!({"sdk.cozystack.io/inventory": "shop"});
        metadata["annotations"][MEMBER] =
            format!("{home}/{}", metadata["name"].as_str().unwrap()).into();
    }
    object
}

/// A Secret with an object's name, labels and annotations.
async fn copy_as_secret(cluster: &Cluster, original: &Value) -> Value {
    let own = &cluster.get(original).await.unwrap()["metadata"];
    let metadata =
        json!({"metadata": {"labels": own["labels"], "annotations": own["annotations"]}});
    let copy = object("v1", "Secret", own["name"].as_str().unwrap(), metadata);
    cluster.put("person", &copy).await;
    copy
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_inventory_of_the_first_version_opens_whole_and_prunes() {
    for (store, is_by_label) in [(0, false), (1, true)] {
        let cluster = Cluster::new("first").await;
        let set = ["stays", "changes", "leaves"].map(|name| config_map(name, "1"));
        let mut data = json!({});
        for object in &set {
            cluster
                .put(
                    "cozystack-sync",
                    &first_version(&cluster.home, object.clone(), is_by_label),
                )
                .await;
            data[format!(
                "{}_{}__ConfigMap",
                cluster.home,
                object["metadata"]["name"].as_str().unwrap()
            )] = "".into();
        }
        if !is_by_label {
            cluster
                .put(
                    "unknown",
                    &object("v1", "ConfigMap", "shop", json!({"data": data})),
                )
                .await;
        }
        let syncer = cluster.syncer_of(both_stores(&cluster.home, "shop")[store].clone());
        assert_eq!(
            (changes(&syncer, &set).await, cluster.take_stores()),
            (vec![], vec![])
        );

        let copy = copy_as_secret(&cluster, &set[2]).await;
        let smaller = [set[0].clone(), config_map("changes", "2")];
        assert_eq!(changes(&syncer, &smaller).await.len(), 2);
        assert!(changes(&syncer, &smaller).await.is_empty());
        assert!(!cluster.has(&set[2]).await && cluster.has(&copy).await);
        let membership = &cluster.get(&set[1]).await.unwrap()["metadata"]["annotations"][MEMBER];
        assert_eq!(
            *membership == format!("/ConfigMap/{}/changes", cluster.home),
            is_by_label
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_application_is_not_rewritten_for_its_membership_and_still_prunes() {
    let sim = platform();
    let set = [balancer("stays"), balancer("leaves")];
    for app in &set {
        sim.seed(first_version(HOME, app.clone(), true)).unwrap();
    }
    assert!(changes(&shop(&sim), &set).await.is_empty() && sim.writes().is_empty());
    sim.seed(first_version(HOME, redis("stays", 3), true))
        .unwrap();
    let plan = sync(&shop(&sim), &set[..1]).await.unwrap();
    assert!(plan.kept()[0].reason.contains("may be a copy"), "{plan}");
    assert_eq!(
        sim.applications(),
        ["Redis tenant-acme/stays", "TCPBalancer tenant-acme/stays"]
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_object_of_another_kind_with_a_members_metadata_is_no_member() {
    let cluster = Cluster::new("namesake").await;
    let syncer = cluster.syncer_of(Inventory::labels(&cluster.home, "shop"));
    let set = [config_map("a", "")];
    sync(&syncer, &set).await.unwrap();
    let copy = copy_as_secret(&cluster, &set[0]).await;
    assert!(syncer.destroy().await.unwrap().kept().is_empty());
    assert!(cluster.has(&copy).await && !cluster.has(&set[0]).await);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_change_of_store_carries_the_members_over() {
    for (from, to, prunes_at_once) in [(0, 1, true), (0, 1, false), (1, 0, true), (1, 0, false)] {
        let cluster = Cluster::new("store").await;
        let [from, to] =
            [from, to].map(|it| cluster.syncer_of(both_stores(&cluster.home, "shop")[it].clone()));
        let set = [config_map("stays", ""), secret("leaves", json!({}))];
        sync(&from, &set).await.unwrap();
        sync(&to.clone().prune(prunes_at_once), &set[..1])
            .await
            .unwrap();
        assert_eq!(cluster.has(&set[1]).await, !prunes_at_once);
        sync(&to, &set[..1]).await.unwrap();
        assert!(!cluster.has(&set[1]).await);

        sync(&from, &[config_map("third", "")]).await.unwrap();
        assert!(!cluster.has(&set[0]).await);
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_cannot_move_a_set_out_of_a_config_map_unawares() {
    let (sim, set) = (platform(), [balancer("stays"), balancer("leaves")]);
    sync(
        &syncer(sim.client(), Inventory::config_map(HOME, "shop")),
        &set,
    )
    .await
    .unwrap();
    let tenant = syncer(
        sim.client_as(HOME, Role::Admin),
        Inventory::labels(HOME, "shop"),
    );
    assert_eq!(
        blocker(&tenant, &set[..1]).await.reason,
        Reason::StoreChanged
    );
    sync(&tenant.policy(Policy::AdoptAll), &set[..1])
        .await
        .unwrap();
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_applications_config_map_is_never_taken_for_an_inventory() {
    for rest in [
        json!({"data": {"AWS_S3_BUCKET_NAME": "photos"}}),
        json!({"data": {"AWS_S3_BUCKET_NAME": ""}}),
        json!({"data": {"app_db__Host": "db"}}),
        json!({"metadata": {"annotations": {"meta.helm.sh/release-name": "shop"}}}),
    ] {
        let cluster = Cluster::new("settings").await;
        cluster
            .put("other", &object("v1", "ConfigMap", "shop", rest.clone()))
            .await;
        let outcome = sync(&cluster.syncer("shop"), &[config_map("a", "")]).await;
        assert!(matches!(outcome, Err(Error::Inventory { .. })), "{rest}");
        assert!(cluster.syncer("shop").destroy().await.is_err());
        cluster
            .syncer_of(Inventory::labels(&cluster.home, "shop"))
            .destroy()
            .await
            .unwrap();
        assert_eq!(cluster.take_stores(), [""; 0]);
    }
}

/// The objects' namespace is new, so their plan takes no request each.
#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn the_plan_refuses_an_inventory_that_etcd_would_and_no_other() {
    let cluster = Cluster::new("full").await;
    let key = |n: usize| format!("elsewhere_{n:0>232}__ConfigMap");
    let set = |count| {
        let member = |n: usize| within("elsewhere", config_map(&format!("{n:0>232}"), ""));
        Vec::from_iter((0..count).map(member).chain([namespace("elsewhere")]))
    };
    let dry = cluster.syncer("shop").dry_run(true);
    assert_eq!(
        blocker(&dry, &set(6100)).await.reason,
        Reason::InventoryFull
    );
    sync(&dry, &set(5740)).await.unwrap();
    for (count, fits) in [(6100, false), (5740, true)] {
        let data = Value::from_iter((0..count).map(|n| (key(n), "")));
        let body = object("v1", "ConfigMap", "shop", json!({"data": data})).to_string();
        let request =
            http::Request::post(format!("/api/v1/namespaces/{}/configmaps", cluster.home));
        let stored = cluster
            .client
            .request::<Value>(request.body(body.into_bytes()).unwrap());
        assert_eq!(stored.await.is_ok(), fits, "{count}");
    }
}

/// It has a server of its own, since the group would be down for every other test too.
#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_api_service_that_is_down_is_named_and_stops_nothing() {
    let server = ApiServer::start();
    let cluster = Cluster::on(&server, "down").await;
    let spec = json!({
        "group": "down.example", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
        "insecureSkipTLSVerify": true, "service": {"namespace": cluster.home, "name": "missing"},
    });
    let api_service = object(
        "apiregistration.k8s.io/v1",
        "APIService",
        "v1.down.example",
        json!({"spec": spec}),
    );
    cluster.put("admin", &api_service).await;
    let (syncer, log) = Log::of(
        cluster
            .syncer_of(Inventory::labels(&cluster.home, "shop"))
            .wait(false),
    );
    let set = [config_map("a", ""), config_map("b", ""), namespace("inner")];
    let started = Instant::now();
    while sync(&syncer, &set)
        .await
        .unwrap()
        .unavailable_groups()
        .next()
        .is_none()
    {
        assert!(started.elapsed() < Duration::from_secs(30));
    }
    let plan = sync(&syncer, &set[..1]).await.unwrap();
    assert_eq!(Vec::from_iter(plan.unavailable_groups()), ["down.example"]);
    assert!(
        log.take()
            .iter()
            .any(|it| it.contains("the API group down.example is unavailable"))
    );
    assert!(!cluster.has(&set[1]).await && cluster.has(&set[2]).await);
}

#[tokio::test(start_paused = true)]
async fn a_member_of_a_group_that_is_down_is_pruned_once_it_is_back() {
    for inventory in both_stores(HOME, "shop") {
        let sim = platform();
        let (syncer, set) = (
            syncer(sim.client(), inventory),
            [balancer("a"), security_group("web", "10.0.0.0/8")],
        );
        sync(&syncer, &set).await.unwrap();
        sim.disrupt_all(
            |it| it.path.starts_with("/apis/sdn."),
            Disruption::Fail(503),
        );
        let plan = sync(&syncer, &set[..1]).await.unwrap();
        assert!(
            !plan.has_changes() && json!(plan)["unavailableGroups"]["sdn.cozystack.io"].is_string()
        );
        let error = sync(&syncer, &set).await.unwrap_err();
        assert!(
            format!("{error:?}").contains("sdn.cozystack.io"),
            "{error:?}"
        );
        sim.clear_disruptions();
        assert_eq!(
            changes(&syncer, &set[..1]).await,
            ["delete SecurityGroup tenant-acme/web"]
        );
    }
}
