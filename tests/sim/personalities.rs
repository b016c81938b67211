//! Where v1.6.2 and later servers differ, and the faults that follow.

use cozystack::{
    Release,
    sim::{FaultKind, NAMESPACE, Personality, Simulator},
};
use serde_json::{Value, json};

use crate::wire::{APPS, CACHE, REDISES, Wire, app, cache, on, pass, still, stored_cache};

fn faults(sim: &Simulator) -> Vec<FaultKind> {
    sim.faults().iter().map(|fault| fault.kind).collect()
}

fn with_installed_cache(personality: Personality) -> Simulator {
    let sim = on(Release::V1_6).personality(personality).build();
    sim.seed(cache(json!({}))).unwrap();
    sim
}

fn relabelled() -> Value {
    let mut redis = cache(json!({}));
    redis["metadata"]["labels"]["team"] = "a".into();
    redis
}

#[tokio::test]
async fn only_later_servers_honour_dry_runs() {
    for &personality in Personality::ALL {
        let (sim, old) = (still(personality), personality == Personality::V1_6_2);
        let client = sim.client();
        let reply = client
            .post(&format!("{REDISES}?dryRun=All"), cache(json!({})))
            .await;
        assert_eq!((reply.code, stored_cache(&sim).is_some()), (201, old));
        sim.seed(cache(json!({}))).unwrap();
        client
            .put(
                &format!("{CACHE}?dryRun=All"),
                cache(json!({"replicas": 7})),
            )
            .await;
        assert_eq!(stored_cache(&sim).unwrap()["replicas"] == 7, old);
        client
            .try_json("DELETE", CACHE, json!({"dryRun": ["All"]}))
            .await
            .unwrap();
        assert_eq!(stored_cache(&sim).is_none(), old);
        assert_eq!(
            faults(&sim),
            [FaultKind::DryRunCarriedOut].repeat(3 * usize::from(old))
        );
    }
}

#[tokio::test]
async fn later_servers_keep_a_refusals_real_status() {
    for (personality, expected) in [
        (Personality::V1_6_2, [500, 500, 500, 200]),
        (Personality::Later, [409, 409, 422, 409]),
    ] {
        let client = with_installed_cache(personality).client();
        let [mut stranger, mut mislabelled] = [cache(json!({})), cache(json!({}))];
        stranger["metadata"]["uid"] = "another".into();
        mislabelled["metadata"]["labels"]["team"] = "a/b".into();
        let precondition = json!({"preconditions": {"uid": "another"}});
        let codes = [
            client.post(REDISES, cache(json!({}))).await.code,
            client.put(CACHE, stranger).await.code,
            client.put(CACHE, mislabelled).await.code,
            client
                .try_json("DELETE", CACHE, precondition)
                .await
                .unwrap()
                .code,
        ];
        assert_eq!(codes, expected);
    }
}

#[tokio::test]
async fn a_stale_version_fails_only_on_request() {
    let mut stale = cache(json!({}));
    stale["metadata"]["resourceVersion"] = "1".into();
    let checking = on(Release::V1_7).check_resource_versions();
    for (builder, code) in [(on(Release::V1_7), 200), (checking, 409)] {
        let sim = builder.build();
        sim.seed(cache(json!({}))).unwrap();
        assert_eq!(sim.client().put(CACHE, stale.clone()).await.code, code);
    }
}

#[tokio::test(start_paused = true)]
async fn a_delete_soon_after_a_relabel_orphans_the_workload_on_1_6_2() {
    for (personality, wait, orphaned) in [
        (Personality::V1_6_2, 299_000, true),
        (Personality::V1_6_2, 300_000, false),
        (Personality::Later, 0, false),
    ] {
        let sim = with_installed_cache(personality);
        let client = sim.client();
        client.put(CACHE, relabelled()).await;
        pass(wait).await;
        client.delete(CACHE).await;
        pass(1000).await;
        assert_eq!(stored_cache(&sim), None);
        let service = client
            .get("/api/v1/namespaces/tenant-acme/services/rfrm-redis-cache")
            .await;
        assert_eq!(service.code == 200, orphaned);
        let told: Vec<_> = sim.faults().iter().map(ToString::to_string).collect();
        let fault = "Redis tenant-acme/cache: a delete left its workload running";
        assert_eq!(told, [fault].repeat(orphaned.into()));
    }
}

#[tokio::test(start_paused = true)]
async fn an_update_cuts_an_uninstall_short_on_1_6_2() {
    for &personality in Personality::ALL {
        let (sim, old) = (
            with_installed_cache(personality),
            personality == Personality::V1_6_2,
        );
        let client = sim.client();
        client.delete(CACHE).await;
        assert_eq!(client.put(CACHE, relabelled()).await.code, 200);
        assert_eq!(client.get(CACHE).await.code == 404, old);
        assert_eq!(
            faults(&sim),
            [FaultKind::UpdatedWhileTerminating].repeat(old.into())
        );
    }
}

#[tokio::test]
async fn patches_and_unlabelled_writes_are_faults_everywhere() {
    for &personality in Personality::ALL {
        let sim = still(personality);
        let client = sim.client();
        client
            .post(REDISES, json!({"metadata": {"name": "cache"}, "spec": {}}))
            .await;
        client
            .merge(CACHE, json!({"metadata": {"labels": {"team": "a"}}}))
            .await;
        assert_eq!(
            faults(&sim),
            [FaultKind::UnlabelledWrite, FaultKind::Patched]
        );
        assert_eq!(stored_cache(&sim).unwrap()["replicas"], 2);
    }
}

#[tokio::test]
async fn later_servers_warn_about_what_they_ignore_or_drop() {
    let sim = on(Release::V1_7).build();
    let spec = json!({"users": {"app": {"password": "hunter2"}}});
    let postgres = app("Postgres", "db", spec.clone());
    let reply = sim
        .client()
        .post(&format!("{APPS}/postgreses"), postgres)
        .await;
    assert_eq!(
        reply.header("warning"),
        Some("299 - \"spec.users.app.password is stored, but has no effect\"")
    );
    assert_eq!(sim.stored("Postgres", NAMESPACE, "db"), Some(spec));

    let vault = app("OpenBAO", "vault", json!({"seal": {"type": null}}));
    let reply = sim.client().post(&format!("{APPS}/openbaos"), vault).await;
    assert!(reply.header("warning").unwrap().contains("spec.seal.type"));
    assert_eq!(
        sim.stored("OpenBAO", NAMESPACE, "vault"),
        Some(json!({"seal": {}}))
    );
}

#[tokio::test]
async fn an_external_redis_needs_tls_from_1_7_on() {
    let (plain, safe) = (
        json!({"external": true}),
        json!({"external": true, "tls": {"enabled": true}}),
    );
    let old = on(Release::V1_6).personality(Personality::Later).build();
    assert_eq!(
        old.client().post(REDISES, cache(plain.clone())).await.code,
        201
    );
    let client = on(Release::V1_7).build().client();
    assert_eq!(client.post(REDISES, cache(plain.clone())).await.code, 422);
    assert_eq!(client.post(REDISES, cache(safe)).await.code, 201);
    assert_eq!(client.put(CACHE, cache(plain)).await.code, 422);
}
