//! ResourceQuotas, and what they refuse.

use cozystack::{
    Release,
    sim::{NAMESPACE, Role, Simulator},
};
use serde_json::{Value, json};

use crate::wire::{APPS, EVENTS, PODS, Wire, app, condition, names, on, pass};

async fn quota(sim: &Simulator, namespace: &str, name: &str) -> Value {
    let path = format!("/api/v1/namespaces/{namespace}/resourcequotas/{name}");
    let mut reply = sim.client_as(namespace, Role::View).get(&path).await;
    reply.body["status"].take()
}

fn database(replicas: u32) -> Value {
    app(
        "Postgres",
        "db",
        json!({"replicas": replicas, "resourcesPreset": "c1.small", "size": "3Gi"}),
    )
}

#[tokio::test(start_paused = true)]
async fn an_application_over_quota_is_accepted_and_its_last_pod_refused() {
    let sim = on(Release::V1_6).build();
    let client = sim.client();
    sim.set_quota(
        NAMESPACE,
        json!({"cpu": 4, "memory": "2560Mi", "storage": "20Gi"}),
    )
    .unwrap();
    client
        .post(&format!("{APPS}/postgreses"), database(3))
        .await;
    pass(1000).await;
    assert_eq!(
        names(&client.get(PODS).await.body),
        ["postgres-db-1", "postgres-db-2"]
    );
    let db = client.get(&format!("{APPS}/postgreses/db")).await.body;
    assert_eq!(condition(&db, "WorkloadsReady")["status"], "True");
    let amounts = |[cpu, cpu_request, memory, storage]: [&str; 4]| {
        json!({
            "limits.cpu": cpu, "requests.cpu": cpu_request, "limits.memory": memory,
            "requests.memory": memory, "requests.storage": storage,
        })
    };
    assert_eq!(
        quota(&sim, NAMESPACE, "tenant-quota").await,
        json!({"hard": amounts(["4", "400m", "2560Mi", "20Gi"]), "used": amounts(["2", "200m", "2Gi", "9Gi"])})
    );
    let refusals = client
        .get(&format!("{EVENTS}?fieldSelector=reason%3DFailedCreate"))
        .await;
    assert_eq!(
        refusals.body["items"][0]["message"],
        "Error creating: pods \"postgres-db-3\" is forbidden: exceeded quota: tenant-quota, \
         requested: limits.memory=1Gi,requests.memory=1Gi, used: limits.memory=2Gi,requests.memory=2Gi, \
         limited: limits.memory=2560Mi,requests.memory=2560Mi"
    );

    for memory in ["3Gi", "1Gi"] {
        sim.set_quota(NAMESPACE, json!({"memory": memory})).unwrap();
        assert_eq!(names(&client.get(PODS).await.body).len(), 3);
    }
    client.delete(&format!("{APPS}/postgreses/db")).await;
    pass(1000).await;
    assert_eq!(
        quota(&sim, NAMESPACE, "tenant-quota").await["used"]["limits.memory"],
        "0"
    );
    assert!(sim.set_quota(NAMESPACE, json!({"cpu": "lots"})).is_err());
    assert!(sim.set_quota("tenant-none", json!({})).is_err());
}

#[tokio::test]
async fn a_subtree_shares_what_its_carve_outs_leave() {
    let sim = on(Release::V1_6).build();
    sim.set_quota(NAMESPACE, json!({"memory": "10Gi"})).unwrap();
    assert_eq!(
        quota(&sim, NAMESPACE, "tenant-quota-allocated").await,
        "Failure"
    );
    sim.seed(app(
        "Tenant",
        "own",
        json!({"resourceQuotas": {"memory": "3Gi"}}),
    ))
    .unwrap();
    sim.seed(app("Tenant", "shares", json!({}))).unwrap();
    let mut db = database(2);
    db["metadata"]["namespace"] = "tenant-acme-shares".into();
    sim.seed(db).unwrap();
    for (namespace, name, hard, used) in [
        (NAMESPACE, "tenant-quota", "10Gi", "0"),
        (NAMESPACE, "tenant-quota-allocated", "5Gi", "0"),
        ("tenant-acme-shares", "tenant-quota-allocated", "7Gi", "2Gi"),
        ("tenant-acme-own", "tenant-quota", "3Gi", "0"),
    ] {
        let status = quota(&sim, namespace, name).await;
        let found = ["hard", "used"].map(|part| &status[part]["limits.memory"]);
        assert_eq!(found, [hard, used], "{namespace}/{name}");
    }
}

#[tokio::test]
async fn a_child_cannot_be_given_what_its_parent_already_uses() {
    let sim = on(Release::V1_6).build();
    let tenant = |name, memory| {
        app(
            "Tenant",
            name,
            json!({"resourceQuotas": {"memory": memory}}),
        )
    };
    let mut parent = tenant("acme", "5Gi");
    parent["metadata"]["namespace"] = "tenant-root".into();
    sim.seed(parent).unwrap();
    sim.seed(database(2)).unwrap();
    for (memory, code) in [("4Gi", 422), ("3Gi", 201)] {
        let reply = sim
            .client()
            .post(&format!("{APPS}/tenants"), tenant("dev", memory))
            .await;
        assert_eq!(reply.code, code);
    }
}
