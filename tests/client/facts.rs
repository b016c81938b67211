//! What the client reads by itself before a write, and what a preview shows of it.

use cozystack::{
    DynamicApp, Release,
    client::{Action, Cozystack, Error, Preview},
    kinds::{Postgres, Redis},
    sim::NAMESPACE,
    validate::ClusterFacts,
};
use serde_json::{Value, json};

use crate::fixture::{MINUTE, platforms, platforms_with, replicas, roles};

async fn preview(cozy: &Cozystack, namespace: &str, kind: &str, spec: Value) -> Preview {
    let app = DynamicApp::new(kind, "dev").with_spec(spec);
    cozy.namespace(namespace)
        .apps_of_kind(kind)
        .preview(&app)
        .await
        .unwrap()
}

fn has(preview: &Preview, rule: &str) -> bool {
    preview.findings.iter().any(|finding| finding.rule == rule)
}

#[tokio::test(start_paused = true)]
async fn a_bucket_needs_the_module_of_its_tenant_or_of_one_above() {
    for has_module in [false, true] {
        let platform = platforms(Release::V1_6).remove(0);
        for (namespace, spec) in [
            (NAMESPACE, json!({"seaweedfs": has_module})),
            ("tenant-acme-dev", json!({})),
        ] {
            let tenants = platform.cozy.namespace(namespace).apps_of_kind("Tenant");
            tenants
                .create(&DynamicApp::new("Tenant", "dev").with_spec(spec))
                .await
                .unwrap();
            tenants.wait_ready("dev", MINUTE).await.unwrap();
        }
        let bucket = preview(&platform.cozy, "tenant-acme-dev-dev", "Bucket", json!({})).await;
        assert_eq!(
            has(&bucket, "tenant.missing-module"),
            !has_module,
            "{bucket}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_is_held_against_the_quota() {
    for platform in roles() {
        platform
            .sim
            .set_quota(NAMESPACE, json!({"cpu": 4}))
            .unwrap();
        for (cpu, exceeds) in [(4, false), (100, true)] {
            let child = json!({"resourceQuotas": {"cpu": cpu}});
            let child = preview(&platform.cozy, NAMESPACE, "Tenant", child).await;
            assert_eq!(has(&child, "api.tenant-quota-budget"), exceeds, "{child}");
        }
        let huge = json!({"resources": {"cpu": 80, "memory": "1Gi"}});
        let huge = DynamicApp::new("Postgres", "db").with_spec(huge);
        let outcome = platform.apps_of(&huge).create(&huge).await;
        let Err(Error::Invalid { findings, .. }) = outcome else {
            panic!("{outcome:?}");
        };
        assert_eq!(findings.errors().next().unwrap().rule, "quota.hard-limit");
    }
}

#[tokio::test(start_paused = true)]
async fn only_an_operator_sets_a_tenants_host() {
    for platform in roles() {
        let child = preview(
            &platform.cozy,
            NAMESPACE,
            "Tenant",
            json!({"host": "example.org"}),
        )
        .await;
        assert_eq!(
            has(&child, "api.tenant-host-forbidden"),
            !platform.is_operator,
            "{child}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_catalog_has_the_platforms_patch_if_it_tells() {
    let told = platforms_with(Release::V1_6, |sim| sim.version("v1.6.4")).remove(0);
    assert_eq!(
        told.cozy.catalog().await.unwrap().version().to_string(),
        "1.6.4"
    );
    let silent = platforms_with(Release::V1_6, |sim| sim.without_version()).remove(0);
    assert_eq!(silent.cozy.catalog().await.unwrap().version().patch(), None);
}

#[tokio::test(start_paused = true)]
async fn in_a_tenant_that_does_not_exist_yet_a_preview_is_a_create() {
    for platform in roles() {
        let cache = preview(&platform.cozy, "tenant-acme-later", "Redis", json!({})).await;
        assert_eq!(cache.action, Action::Create);
    }
    let strangers = platforms(Release::V1_6)
        .remove(0)
        .cozy
        .namespace("tenant-other");
    let outcome = strangers.apps().preview(&Redis::new("cache")).await;
    assert!(
        matches!(outcome, Err(Error::Forbidden { .. })),
        "{outcome:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_preview_shows_restarts_and_the_footprints_difference() {
    let platform = platforms(Release::V1_6).remove(0);
    let (databases, mut db) = (platform.apps(), Postgres::new("db"));
    db.spec.size.set("10Gi");
    databases.create(&db).await.unwrap();
    db.spec.replicas.set(3);
    db.spec.resources_preset.set("t1.large");
    let preview = databases.preview(&db).await.unwrap();
    assert_eq!(preview.footprint.as_ref().unwrap().storage_bytes, 10 << 30);
    let shown = preview.to_string();
    assert!(
        shown.contains("! restarts: ") && shown.contains("\nfootprint: "),
        "{shown}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_value_that_is_not_known_yet_destroys_nothing() {
    let platform = platforms(Release::V1_6).remove(0);
    platform.seed("Postgres", "dev", json!({"size": "50Gi"}));
    let planning = platform
        .cozy
        .clone()
        .with_validator(|it| it.not_known_yet("spec.size".parse().unwrap()));
    for (cozy, is_harmless) in [(&platform.cozy, false), (&planning, true)] {
        let preview = preview(cozy, NAMESPACE, "Postgres", json!({})).await;
        assert_eq!(preview.refusal(&[]).is_none(), is_harmless, "{preview}");
    }
}

#[tokio::test(start_paused = true)]
async fn validator_settings_and_facts_add_up() {
    let platform = platforms(Release::V1_6).remove(0);
    let more_classes = || ClusterFacts::new().with_storage_classes(["own"]);
    let cozy = (platform.cozy.clone())
        .with_validator(|it| it.allow("schema.type"))
        .with_validator(move |it| it.with_facts(more_classes()));
    for (class, is_known) in [("own", true), ("local", true), ("nowhere", false)] {
        let spec = json!({"replicas": "two", "storageClass": class});
        let preview = preview(&cozy, NAMESPACE, "Redis", spec).await;
        assert_eq!(preview.findings.is_empty(), is_known, "{preview}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_runs_out_says_why() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        caches.modify("cache", replicas(3)).await.unwrap();
        let Err(Error::Timeout(timeout)) = caches.wait_ready("cache", MINUTE).await else {
            panic!("it did not run out");
        };
        let cause = timeout.diagnosis.as_ref().unwrap().causes[0].to_string();
        assert!(timeout.to_string().contains(&cause), "{timeout}");
    }
}
