//! Server-side apply, on a real kube-apiserver with no Cozystack.

use std::time::Duration;

use cozystack::client::sync::{Error, Policy, Reason};
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, watched::*};

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_dry_run_foretells_a_sync_and_a_second_sync_sends_no_write() {
    for store in 0..2 {
        let cluster = Cluster::new("twice").await;
        let real = cluster
            .syncer_of(both_stores(&cluster.home, "shop")[store].clone())
            .wait(false);
        let web = json!({
            "name": "web", "image": "web:1", "args": ["-v"], "ports": [{"containerPort": 80}],
            "env": [{"name": "DB_PASSWORD", "value": PASSWORD}, {"name": "MODE", "value": "fast"}],
        });
        let mut set: Vec<_> = (0..6).map(|n| config_map(&format!("a{n}"), "1")).collect();
        set.extend([
            deployment("web", web),
            secret("login", json!({"a": PASSWORD})),
        ]);

        let foretold = changes(&real.clone().dry_run(true), &set).await;
        assert_eq!((foretold.len(), cluster.take_stores()), (8, vec![]));
        assert!(!cluster.has(&config_map("shop", "")).await);
        assert_eq!(changes(&real, &set).await, foretold);
        cluster.take_writes();
        assert_eq!(
            (changes(&real, &set).await, cluster.take_writes()),
            (vec![], vec![])
        );
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn every_edit_is_seen_though_unchanged_objects_get_no_dry_run() {
    let cluster = Cluster::new("edits").await;
    let syncer = cluster.syncer("shop").wait(false);
    let (a, b) = (
        json!({"name": "A", "value": "1"}),
        json!({"name": "B", "value": "2"}),
    );
    let mut container = json!({"name": "web", "image": "web:1"});
    for (field, value, is_change) in [
        ("env", json!([a, b]), true),
        ("env", json!([b, a]), true),
        ("env", json!([b]), true),
        ("env", json!([{"name": "B"}]), true),
        ("env", json!(null), true),
        ("args", json!(["a", "b"]), true),
        ("args", json!(["a"]), true),
        (
            "ports",
            json!([{"containerPort": 53, "protocol": "UDP"}]),
            true,
        ),
        ("ports", json!([{"containerPort": 53}]), true),
        (
            "resources",
            json!({"limits": {"cpu": "500m", "memory": "1Gi"}}),
            true,
        ),
        (
            "resources",
            json!({"limits": {"cpu": 0.5, "memory": "1024Mi"}}),
            false,
        ),
        ("resources", json!({"limits": {"cpu": 0.5}}), true),
        ("imagePullPolicy", json!("Always"), true),
        ("imagePullPolicy", json!(null), true),
    ] {
        container[field] = value;
        container
            .as_object_mut()
            .unwrap()
            .retain(|_, it| !it.is_null());
        let set = [deployment("web", container.clone())];
        assert_eq!(
            changes(&syncer, &set).await.len(),
            usize::from(is_change),
            "{container}"
        );
        cluster.take_writes();
        assert_eq!(
            (changes(&syncer, &set).await, cluster.take_stores()),
            (vec![], vec![]),
            "{container}"
        );
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_the_server_would_reject_stops_the_set_and_quotes_no_secret() {
    let cluster = Cluster::new("rejected").await;
    let syncer = cluster.syncer("shop");
    for bad in [
        object("v1", "ConfigMap", "a", json!({"date": {}})),
        config_map("Capital", ""),
        object("v1", "Secret", "a", json!({"stringdata": {"a": PASSWORD}})),
        object("v1", "Secret", "a", json!({"stringData": PASSWORD})),
        object("v1", "Secret", "a", json!({"data": {"a": [PASSWORD]}})),
        object(
            "v1",
            "Secret",
            "a",
            json!({"data": {"a": format!("{PASSWORD}!")}}),
        ),
    ] {
        let refused = blocker(&syncer, &[config_map("good", ""), bad]).await;
        assert!(matches!(refused.reason, Reason::Rejected(_)), "{refused}");
    }
    let refused = blocker(&syncer, &[postgres("orders")]).await;
    assert!(matches!(refused.reason, Reason::NotServed(_)), "{refused}");
    assert_eq!(cluster.take_stores(), [""; 0]);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_secrets_diff_shows_which_value_changed_and_a_dropped_key_goes() {
    let cluster = Cluster::new("secret").await;
    let copy = "kubectl.kubernetes.io/last-applied-configuration";
    let before = secret(
        "login",
        json!({"a": PASSWORD, "b": PASSWORD, "c": PASSWORD}),
    );
    cluster
        .put(
            "kubectl",
            &annotated(secret("login", json!({})), copy, &before.to_string()),
        )
        .await;
    let syncer = cluster.syncer("shop").policy(Policy::AdoptIfNoInventory);
    sync(&syncer, &[before]).await.unwrap();
    let after = [secret(
        "login",
        json!({"a": PASSWORD, "b": format!("{PASSWORD}2")}),
    )];
    let plan = sync(&syncer, &after).await.unwrap();
    let expected =
        "   a: (sensitive)\n-  b: (sensitive)\n-  c: (sensitive)\n+  b: (sensitive, changed)\n";
    assert!(
        plan.changes()[0].diff.replace('"', "").contains(expected),
        "{plan}"
    );
    assert_eq!(cluster.get(&after[0]).await.unwrap()["data"].get("c"), None);
    assert_eq!(changes(&syncer, &[config_map("a", "")]).await.len(), 2);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn any_text_is_stored_as_written_and_is_safe_in_the_log() {
    let cluster = Cluster::new("text").await;
    let text = "a\u{85}b\u{7f}\u{2028} \u{feff}\u{fffe}\u{1b}[2J\t\r\n/é😀";
    let set = [config_map("a", text)];
    let plan = sync(&cluster.syncer("shop"), &set).await.unwrap();
    assert_eq!(cluster.get(&set[0]).await.unwrap()["data"]["key"], text);
    assert!(!plan.to_string().contains(['\u{1b}', '\u{85}', '\r']));
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_deployment_is_waited_for_until_its_status_says_ready_or_failed() {
    let cluster = Cluster::new("ready").await;
    let (syncer, log) = Log::of(cluster.syncer("shop"));
    sync(&syncer, &[config_map("old", "")]).await.unwrap();
    let set = [deployment("web", json!({"name": "web", "image": "web:1"}))];
    let error = sync(
        &syncer.clone().reconcile_timeout(Duration::from_millis(300)),
        &set,
    )
    .await;
    assert!(
        matches!(error, Err(Error::Timeout { pending, .. }) if pending[0].1 == "replicas is 0 of 1")
    );

    let report = async |reason: &str| {
        let conditions: Value = json!([
            {"type": "Progressing", "status": "True", "reason": reason},
            {"type": "Available", "status": "True"},
        ]);
        let status = json!({"status": {
            "observedGeneration": 1, "conditions": conditions,
            "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1,
        }});
        cluster
            .put(
                "controller",
                &object("apps/v1", "Deployment", "web", status),
            )
            .await;
    };
    report("ProgressDeadlineExceeded").await;
    assert!(matches!(
        sync(&syncer, &set).await,
        Err(Error::Unhealthy(_))
    ));
    assert!(cluster.has(&config_map("old", "")).await);

    report("ReplicaSetUpdated").await;
    log.take();
    let controller = async {
        while !log
            .take()
            .iter()
            .any(|line| line.starts_with("waiting for Deployment"))
        {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        report("NewReplicaSetAvailable").await;
    };
    tokio::join!(sync(&syncer, &set), controller).0.unwrap();
    assert!(!cluster.has(&config_map("old", "")).await);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_admission_refuses_stops_the_set_unless_the_set_may_mend_it() {
    let cluster = Cluster::new("admission").await;
    let syncer = cluster.syncer("shop").concurrency(1).dry_run(true);
    let spec = json!({"priorityClassName": "urgent", "containers": [{"name": "a", "image": "a"}]});
    let pod = object("v1", "Pod", "a", json!({"spec": spec}));
    let refused = blocker(&syncer, &[config_map("a", ""), pod.clone()]).await;
    assert!(matches!(refused.reason, Reason::Rejected(message) if message.contains("urgent")));

    let class = object(
        "scheduling.k8s.io/v1",
        "PriorityClass",
        "urgent",
        json!({"value": 1}),
    );
    let plan = sync(&syncer.dry_run(false).wait(false), &[pod.clone(), class])
        .await
        .unwrap();
    assert!(plan.changes()[1].notes[0].contains("urgent") && cluster.has(&pod).await);
}
