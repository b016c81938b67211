//! Taking objects over from kubectl and other tools, on a real kube-apiserver.

use cozystack::client::sync::{Policy, Reason, Syncer};
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, watched::*};

fn set(is_new: bool) -> [Value; 4] {
    let pick = |old: Value, new: Value| if is_new { new } else { old };
    let (mode, debug) = (
        json!({"name": "MODE", "value": "live"}),
        json!({"name": "DEBUG", "value": "1"}),
    );
    let container = json!({"name": "web", "image": pick("web:1".into(), "web:2".into()), "env": pick(json!([debug, mode]), json!([mode]))});
    let ports = json!([{"name": "http", "port": pick(80.into(), 8080.into())}]);
    let data = pick(
        json!({"mode": "live", "debug": "true"}),
        json!({"mode": "live"}),
    );
    [
        secret(
            "tokens",
            pick(
                json!({"current": PASSWORD, "retired": PASSWORD}),
                json!({"current": PASSWORD}),
            ),
        ),
        object("v1", "ConfigMap", "settings", json!({"data": data})),
        object("v1", "Service", "web", json!({"spec": {"ports": ports}})),
        deployment("web", container),
    ]
}

fn adopter(cluster: &Cluster) -> Syncer {
    cluster
        .syncer("shop")
        .policy(Policy::AdoptIfNoInventory)
        .wait(false)
}

/// Syncs the new set, and checks that the plan foretold it and that nothing of the old is left.
async fn assert_becomes_new(cluster: &Cluster, case: &str) {
    let (syncer, new) = (adopter(cluster), set(true));
    let address = cluster.get(&new[2]).await.unwrap()["spec"]["clusterIP"].clone();
    cluster.take_writes();
    let foretold = sync(&syncer.clone().dry_run(true), &new)
        .await
        .expect(case)
        .to_string();
    assert_eq!(cluster.take_stores(), [""; 0], "{case}");
    for line in [
        "-  retired: (sensitive)",
        "-  debug:",
        "port: 8080",
        "image: web:2",
        "- name: DEBUG",
    ] {
        assert!(
            foretold.replace('"', "").contains(line),
            "{case}: {line}\n{foretold}"
        );
    }
    sync(&syncer, &new).await.expect(case);
    let mut live = Vec::new();
    for object in &new {
        live.push(cluster.get(object).await.unwrap());
    }
    assert_eq!(live[0]["data"].as_object().unwrap().len(), 1, "{case}");
    assert_eq!(live[1]["data"], new[1]["data"], "{case}");
    let (service, container) = (
        &live[2]["spec"],
        &live[3]["spec"]["template"]["spec"]["containers"][0],
    );
    assert_eq!(
        (&service["ports"][0]["port"], service["ports"].get(1)),
        (&json!(8080), None),
        "{case}"
    );
    assert_eq!(service["clusterIP"], address, "{case}");
    assert_eq!(container["image"], "web:2", "{case}");
    assert_eq!(
        container["env"],
        json!([{"name": "MODE", "value": "live"}]),
        "{case}"
    );
    assert_eq!(changes(&syncer, &new).await, [""; 0], "{case}");
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_leaves_the_manifest_after_an_adoption_leaves_the_object() {
    for command in [
        "apply",
        "apply --field-manager=ci",
        "apply --server-side",
        "apply --server-side --field-manager=ci",
        "create",
        "create --field-manager=terraform",
    ] {
        let cluster = Cluster::new("adopt").await;
        cluster.kubectl(command, &set(false));
        sync(&adopter(&cluster), &set(false)).await.expect(command);
        assert_becomes_new(&cluster, command).await;
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_adoption_may_change_the_object_too() {
    for command in [
        "apply",
        "apply --server-side",
        "create --field-manager=helm",
    ] {
        let cluster = Cluster::new("adopt").await;
        cluster.kubectl(command, &set(false));
        assert_becomes_new(&cluster, command).await;
    }
}

/// Version 0.1.0 applied the manifest, and left the former manager in place.
#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_an_earlier_version_adopted_and_failed_to_remove_is_removed() {
    let cluster = Cluster::new("adopt").await;
    cluster.kubectl("apply", &set(false));
    let [tokens, settings, ..] = set(true);
    let [.., service, web] = set(false);
    for object in [tokens, settings, service, web] {
        let object = annotated(object, "config.k8s.io/owning-inventory", "shop");
        let object = annotated(
            object,
            "sdk.cozystack.io/inventory-namespace",
            &cluster.home,
        );
        cluster.put("cozystack-sync", &object).await;
    }
    assert_becomes_new(&cluster, "adopted before").await;
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_controllers_and_people_set_stays_theirs() {
    let cluster = Cluster::new("adopt").await;
    let web = |image| deployment("web", json!({"name": "web", "image": image}));
    let mut old = annotated(web("web:1"), "helm.sh/resource-policy", "keep");
    old["spec"]["replicas"] = 2.into();
    cluster.kubectl("apply", &[old.clone()]);
    cluster.kubectl("scale --replicas=5", &[old.clone()]);
    cluster.kubectl("rollout restart", &[old]);
    let sidecar = json!({"spec": {"template": {"spec": {"containers": [{"name": "proxy", "image": "proxy:1"}]}}}});
    cluster
        .put("injector", &object("apps/v1", "Deployment", "web", sidecar))
        .await;

    let mut scaled = web("web:2");
    scaled["spec"]["replicas"] = 3.into();
    let refused = blocker(&adopter(&cluster), &[scaled]).await;
    assert!(
        matches!(&refused.reason, Reason::FieldConflict(it) if it.contains(".spec.replicas")),
        "{refused}"
    );
    let mut misspelt = web("web:2");
    misspelt["spec"]["replica"] = 3.into();
    let refused = blocker(&adopter(&cluster), &[misspelt]).await.to_string();
    assert!(
        refused.ends_with(r#"unknown field "spec.replica""#) && refused.len() < 200,
        "{refused}"
    );

    let plan = sync(&adopter(&cluster), &[web("web:2")]).await.unwrap();
    let mut edits = plan.changes()[0]
        .diff
        .lines()
        .filter(|it| it.starts_with(['+', '-']));
    assert!(
        !edits.any(|it| it.contains("proxy")
            || it.contains(" replicas")
            || it.contains("restartedAt")),
        "{plan}"
    );
    let live = cluster.get(&web("")).await.unwrap();
    let template = &live["spec"]["template"];
    assert_eq!(live["spec"]["replicas"], 5);
    assert_eq!(
        live["metadata"]["annotations"]["helm.sh/resource-policy"],
        "keep"
    );
    assert!(template["metadata"]["annotations"]["kubectl.kubernetes.io/restartedAt"].is_string());
    assert_eq!(template["spec"]["containers"].as_array().unwrap().len(), 2);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN and COZYSTACK_CONFORMANCE_DIR"]
async fn the_reported_manifests_end_up_as_their_files_say() {
    let cluster = Cluster::new("reported").await;
    let read = |age: &str| {
        let read = |name| {
            let path = crate::support::conformance_dir()
                .join(format!("cases/reports/sync/{name}-{age}.yaml"));
            cozystack::validate::Manifests::from_path(path)
                .unwrap()
                .objects()
                .unwrap()
        };
        ["secret", "service", "settings"].map(read).concat()
    };
    cluster.kubectl("apply", &read("old"));
    sync(&adopter(&cluster), &read("old")).await.unwrap();
    let new = read("new");
    assert_eq!(changes(&adopter(&cluster), &new).await.len(), 3);
    for (object, pointer) in new
        .iter()
        .zip(["/data/retired", "/spec/ports/1", "/data/debug"])
    {
        assert_eq!(cluster.get(object).await.unwrap().pointer(pointer), None);
    }
}
