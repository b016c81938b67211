//! Admission policies, Options, and what differs by patch.

use std::time::Duration;

use cozystack::{
    PlatformVersion, Release, catalog,
    sim::{Disruption, NAMESPACE, Personality, Role, Simulator},
};
use http_body_util::BodyExt;
use serde_json::{Value, json};

use crate::wire::{APPS, CACHE, REDISES, RELEASES, Wire, app, cache, names, on, stored_cache};

const CORE: &str = "/apis/core.cozystack.io/v1alpha1/namespaces/tenant-acme";

#[tokio::test]
async fn a_guarded_application_and_the_root_tenant_cannot_be_deleted() {
    let sim = on(Release::V1_7).build();
    let mut guarded = cache(json!({}));
    guarded["metadata"]["labels"]["platform.cozystack.io/no-delete"] = "true".into();
    sim.seed(guarded).unwrap();
    let root = format!("{APPS}/tenants/root").replace(NAMESPACE, "tenant-root");
    for path in [CACHE, &root] {
        assert_eq!(sim.client().delete(path).await.code, 422);
        assert_eq!(sim.client().get(path).await.code, 200);
    }
    assert_eq!(sim.applications(), ["Redis tenant-acme/cache"]);
}

#[tokio::test]
async fn only_an_administrator_changes_a_tenants_host() {
    let sim = on(Release::V1_6).build();
    let (tenant, all) = (
        sim.client_as(NAMESPACE, Role::SuperAdmin),
        format!("{APPS}/tenants"),
    );
    let dev = |host| app("Tenant", "dev", json!({"host": host}));
    assert_eq!(tenant.post(&all, dev("a.example")).await.code, 403);
    assert_eq!(sim.client().post(&all, dev("a.example")).await.code, 201);
    for (host, code) in [("a.example", 200), ("b.example", 403), ("", 403)] {
        assert_eq!(
            tenant.put(&format!("{all}/dev"), dev(host)).await.code,
            code
        );
    }
}

#[tokio::test]
async fn options_follow_the_cluster_unless_a_test_has_seeded_them() {
    let sim = on(Release::V1_6).build();
    let client = sim.client_as(NAMESPACE, Role::View);
    let items = async |name| {
        client.get(&format!("{CORE}/options/{name}")).await.body["spec"]["items"].take()
    };
    assert_eq!(
        names(&client.get(&format!("{CORE}/options")).await.body).len(),
        12
    );
    assert_eq!(items("vmdisk").await, Value::Null);
    sim.seed(app("VMDisk", "root", json!({"storage": "9Gi"})))
        .unwrap();
    assert_eq!(
        items("vmdisk").await,
        json!([{"value": "root", "label": "root (9Gi)"}])
    );

    let classes = client.get("/apis/storage.k8s.io/v1/storageclasses").await;
    assert_eq!(names(&classes.body), ["local", "replicated"]);
    sim.seed(json!({
        "apiVersion": "core.cozystack.io/v1alpha1", "kind": "Option",
        "metadata": {"name": "storageclass"}, "spec": {"items": [{"value": "fast"}]},
    }))
    .unwrap();
    assert_eq!(items("storageclass").await, json!([{"value": "fast"}]));
}

#[tokio::test]
async fn a_catalogs_patch_decides_what_the_server_has_mended() {
    let config = "/api/v1/namespaces/cozy-dashboard/configmaps/cozy-dashboard-console-config";
    for (patch, honours_dry_run, keeps_finalizer) in
        [(3, false, false), (4, true, false), (6, true, true)]
    {
        let sim = Simulator::new(catalog::builtin_for(PlatformVersion::exact(
            Release::V1_6,
            patch,
        )));
        let client = sim.client();
        let told = json!({"version": format!("v1.6.{patch}")}).to_string();
        assert_eq!(client.get(config).await.body["data"]["config.json"], told);
        client
            .post(&format!("{REDISES}?dryRun=All"), cache(json!({})))
            .await;
        assert_eq!(stored_cache(&sim).is_none(), honours_dry_run);
        sim.seed(cache(json!({}))).unwrap();
        client.put(CACHE, cache(json!({}))).await;
        let release = client.get(&format!("{RELEASES}/redis-cache")).await.body;
        assert_eq!(
            release["metadata"]["finalizers"].is_array(),
            keeps_finalizer
        );
    }
}

#[test]
fn an_upgrade_to_a_patch_brings_its_server() {
    let sim = on(Release::V1_6).version("v1.6.3").build();
    sim.set_default("Redis", "replicas", 5).unwrap();
    assert_eq!(sim.personality(), Personality::V1_6_2);
    sim.set_catalog(catalog::builtin_for(PlatformVersion::exact(
        Release::V1_6,
        6,
    )));
    assert_eq!(sim.personality(), Personality::Later);
}

#[tokio::test]
async fn info_has_no_token_on_v1_6_6_with_oidc() {
    let [kubeconfig, token] = ["kubeconfig-tenant-acme", "tenant-acme"];
    for (version, oidc, expected) in [
        ("v1.6.6", true, &[kubeconfig][..]),
        ("v1.6.6", false, &[token]),
        ("v1.6.5", true, &[kubeconfig, token]),
        ("v1.7.3", true, &[kubeconfig, token]),
    ] {
        let sim = on(Release::V1_6).version(version).oidc(oidc).build();
        sim.seed(app("Info", "info", json!({}))).unwrap();
        let secrets = sim.client().get(&format!("{CORE}/tenantsecrets")).await;
        assert_eq!(names(&secrets.body), expected, "{version}");
    }
}

#[tokio::test]
async fn a_tenant_secrets_update_removes_no_label_and_not_the_last_key() {
    let client = on(Release::V1_6).build().client();
    let all = format!("{CORE}/tenantsecrets");
    let secret = |labels, data| json!({"metadata": {"name": "s", "labels": labels, "resourceVersion": ""}, "data": data});
    client
        .post(&all, secret(json!({"a": "1"}), json!({"x": "MQ=="})))
        .await;
    for (data, stored) in [
        (json!({}), json!({"x": "MQ=="})),
        (json!({"y": "Mg=="}), json!({"y": "Mg=="})),
    ] {
        let reply = client
            .put(&format!("{all}/s"), secret(json!({"b": "2"}), data))
            .await;
        assert_eq!(
            reply.body["metadata"]["labels"],
            json!({"a": "1", "b": "2"})
        );
        assert_eq!(reply.body["data"], stored);
    }
}

#[tokio::test(start_paused = true)]
async fn outages_store_nothing_and_look_like_the_real_ones() {
    let sim = on(Release::V1_6).personality(Personality::V1_6_2).build();
    sim.seed(cache(json!({}))).unwrap();
    let client = sim.client();
    for (disruption, code, words) in [
        (
            Disruption::Anonymous,
            403,
            "User \"system:anonymous\" cannot update",
        ),
        (
            Disruption::StatusConflict,
            500,
            "\"redis-cache\": the object has been modified",
        ),
    ] {
        sim.disrupt_nth(1, disruption);
        let reply = client.put(CACHE, cache(json!({"replicas": 9}))).await;
        assert_eq!(reply.code, code);
        assert!(
            reply.body["message"].as_str().unwrap().contains(words),
            "{}",
            reply.body
        );
    }
    assert_eq!(stored_cache(&sim), Some(json!({})));

    sim.disrupt_nth(1, Disruption::EmptyBody);
    let watch = client.events(&format!("{REDISES}?watch=true")).await;
    assert!(watch.summary().await.is_empty());
    sim.disrupt_nth(1, Disruption::StallBody(503));
    let request = http::Request::get(CACHE).body(Vec::new().into()).unwrap();
    let response = client.send(request).await.unwrap();
    assert_eq!(response.status(), 503);
    let body = tokio::time::timeout(Duration::from_secs(3600), response.into_body().collect());
    assert!(body.await.is_err());
}
