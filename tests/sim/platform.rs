//! Catalogs, discovery, tenants and backups.

use cozystack::{
    Definition, Release, catalog,
    sim::{NAMESPACE, Simulator},
};
use serde_json::{Value, json};

use crate::wire::{APPS, REDISES, Wire, app, cache, condition, names, on, pass};

#[tokio::test(start_paused = true)]
async fn a_third_party_kind_is_discovered_defaulted_and_judged() {
    let schema =
        json!({"type": "object", "properties": {"seats": {"type": "integer", "default": 4}}});
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    let sim = Simulator::new(catalog::builtin(Release::V1_7).with([game]));
    let client = sim.client();
    let found = kube::Discovery::new(client.clone()).run().await.unwrap();
    let (resource, _) = found
        .get(cozystack::GROUP)
        .unwrap()
        .recommended_kind("Game")
        .unwrap();
    assert_eq!(resource.plural, "games");
    let served = client
        .get("/apis/cozystack.io/v1alpha1/applicationdefinitions/game")
        .await;
    assert_eq!(
        Definition::from_manifest(&served.body).unwrap().prefix(),
        "game-"
    );

    for (name, spec, seats, ready) in [
        ("good", json!({}), json!(4), "True"),
        ("bad", json!({"seats": "all"}), json!("all"), "False"),
    ] {
        client
            .post(&format!("{APPS}/games"), app("Game", name, spec))
            .await;
        pass(100).await;
        let game = client.get(&format!("{APPS}/games/{name}")).await.body;
        assert_eq!(game["spec"]["seats"], seats);
        assert_eq!(condition(&game, "Ready")["status"], ready);
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_brings_its_namespace_and_modules_and_takes_all_with_it() {
    let sim = on(Release::V1_6).build();
    let (client, child) = (sim.client(), REDISES.replace(NAMESPACE, "tenant-acme-dev"));
    client
        .post(
            &format!("{APPS}/tenants"),
            app("Tenant", "dev", json!({"etcd": true})),
        )
        .await;
    assert_eq!(client.post(&child, cache(json!({}))).await.code, 404);
    pass(100).await;
    assert_eq!(client.post(&child, cache(json!({}))).await.code, 201);
    let modules = "/apis/core.cozystack.io/v1alpha1/namespaces/tenant-acme-dev/tenantmodules";
    assert_eq!(names(&client.get(modules).await.body), ["etcd", "info"]);
    assert_eq!(
        sim.applications(),
        ["Redis tenant-acme-dev/cache", "Tenant tenant-acme/dev"]
    );

    client.delete(&format!("{APPS}/tenants/dev")).await;
    pass(200).await;
    assert!(sim.applications().is_empty());
    assert_eq!(
        client.get("/api/v1/namespaces/tenant-acme-dev").await.code,
        404
    );
}

#[tokio::test]
async fn tenants_share_their_parents_quota() {
    let sim = on(Release::V1_6).build();
    let tenant = |name, cpu: Value| app("Tenant", name, json!({"resourceQuotas": {"cpu": cpu}}));
    let mut parent = tenant("acme", json!("300m"));
    parent["metadata"]["namespace"] = "tenant-root".into();
    sim.seed(parent).unwrap();
    for (name, cpu, code) in [
        ("a", json!("lots"), 422),
        ("a", json!("100m"), 201),
        ("b", json!(1), 422),
        ("b", json!("200m"), 201),
        ("c", json!("1m"), 422),
    ] {
        let reply = sim
            .client()
            .post(&format!("{APPS}/tenants"), tenant(name, cpu))
            .await;
        assert_eq!(reply.code, code, "{name}: {}", reply.body);
    }
}

#[tokio::test(start_paused = true)]
async fn backup_and_restore_jobs_run_to_their_end() {
    let sim = on(Release::V1_7).build();
    sim.seed(app("Postgres", "db", json!({}))).unwrap();
    let (client, base) = (
        sim.client(),
        "/apis/backups.cozystack.io/v1alpha1/namespaces/tenant-acme",
    );
    let of = |name| json!({"applicationRef": {"kind": "Postgres", "name": name}});
    for (plural, name, spec, end) in [
        ("backupjobs", "nightly", of("db"), "Succeeded"),
        ("backupjobs", "stray", of("ghost"), "Failed"),
        (
            "restorejobs",
            "back",
            json!({"backupRef": {"name": "nightly"}}),
            "Succeeded",
        ),
        (
            "restorejobs",
            "lost",
            json!({"backupRef": {"name": "stray"}}),
            "Failed",
        ),
    ] {
        client
            .post(
                &format!("{base}/{plural}"),
                json!({"metadata": {"name": name}, "spec": spec}),
            )
            .await;
        for (phase, lasts) in [("Pending", 50), ("Running", 250), (end, 0)] {
            let job = client.get(&format!("{base}/{plural}/{name}")).await;
            assert_eq!(job.body["status"]["phase"], phase, "{name}");
            pass(lasts).await;
        }
    }
    assert_eq!(
        names(&client.get(&format!("{base}/backups")).await.body),
        ["nightly"]
    );
}

#[tokio::test]
async fn a_malformed_request_is_refused_and_stores_nothing() {
    let sim = on(Release::V1_6).build();
    let named = |metadata| json!({"metadata": metadata});
    for (body, code) in [
        (Value::Null, 400),
        (json!([1]), 400),
        (named(json!(7)), 400),
        (named(json!({"name": "a", "labels": {"n": 1}})), 400),
        (named(json!({"name": "a", "namespace": "default"})), 400),
        (named(json!({"name": "é"})), 422),
        (app("Postgres", "a", json!({})), 400),
        (cache(json!({"blob": "x".repeat(3 << 20)})), 413),
    ] {
        assert_eq!(sim.client().post(REDISES, body).await.code, code);
    }
    assert!(sim.applications().is_empty());
}
