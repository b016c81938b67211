//! What another tool stored, and a read hides.

use cozystack::{
    Application, DynamicApp, Release, catalog,
    client::{Allow, Cozystack, Error, Refusal, Secrets},
    kinds::Redis,
    sim::{Installer, Role, Simulator},
};
use kube::api::Patch;
use serde_json::{Value, json};

use crate::{
    fixture::{label, object, platforms, refusal, replicas, roles},
    support::{allow_all, json_lines},
};

/// The object as `kubectl apply` creates it.
fn applied_by_kubectl(mut object: Value) -> Value {
    object["metadata"]["annotations"] = json!({});
    let copy = object.to_string();
    object["metadata"]["annotations"] =
        json!({"kubectl.kubernetes.io/last-applied-configuration": copy});
    object
}

fn capped_monitoring() -> Value {
    let storage = json!({"name": "short", "retentionPeriod": "3d", "deduplicationInterval": "15s", "storage": "10Gi", "vmstorage": {"maxAllowed": {"cpu": 1, "memory": "1Gi"}}});
    json!({"metricsStorages": [storage]})
}

#[tokio::test(start_paused = true)]
async fn a_null_survives_where_the_stored_spec_can_be_had() {
    for platform in roles() {
        let cache = object(
            "Redis",
            "cache",
            json!({"authEnabled": null, "size": "1Gi"}),
        );
        let cache = if platform.is_operator {
            cache
        } else {
            applied_by_kubectl(cache)
        };
        platform.sim.seed(cache.clone()).unwrap();
        let caches = platform.apps::<Redis>();
        let imported = json!({"authEnabled": null, "version": "v8"});
        assert_eq!(
            caches.import("cache").await.unwrap().to_json()["spec"],
            imported
        );
        let export = platform.tenant().export(Secrets::Include).await.unwrap();
        assert_eq!(export.applications[0].spec, imported);
        let preview = caches.preview(&Redis::new("cache")).await.unwrap();
        assert!(preview.diff.contains("+  authEnabled: true"), "{preview}");

        caches.modify("cache", label("team", "a")).await.unwrap();
        assert_eq!(platform.stored("Redis", "cache"), cache["spec"]);
    }
}

#[tokio::test(start_paused = true)]
async fn kubectls_copy_is_not_trusted_once_something_else_has_written() {
    for platform in platforms(Release::V1_6) {
        let mut cache = applied_by_kubectl(object("Redis", "cache", json!({"authEnabled": null})));
        cache["metadata"]["labels"] = json!({"team": "a"});
        cache["spec"]["authEnabled"] = true.into();
        platform.sim.seed(cache).unwrap();
        let refused = refusal(platform.apps().modify("cache", replicas(3)).await);
        assert_eq!(
            refused,
            Refusal::HiddenValues(vec!["spec.authEnabled".parse().unwrap()])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn what_a_tenant_cannot_tell_is_refused_by_its_path() {
    for platform in roles() {
        platform.seed("Monitoring", "monitoring", capped_monitoring());
        let apps = platform.tenant().apps_of_kind("Monitoring");
        let outcome = apps.modify("monitoring", label("team", "a")).await;
        assert_eq!(
            platform.stored("Monitoring", "monitoring"),
            capped_monitoring()
        );
        if platform.is_operator {
            outcome.unwrap();
            continue;
        }
        let Refusal::HiddenValues(paths) = refusal(outcome) else {
            panic!("refused for another reason");
        };
        let cap = "spec.metricsStorages[0].vmstorage.maxAllowed.memory"
            .parse()
            .unwrap();
        assert!(paths.contains(&cap), "{paths:?}");
        assert_eq!(
            refusal(apps.import("monitoring").await),
            Refusal::HiddenValues(paths)
        );
        let whole = DynamicApp::new("Monitoring", "monitoring").with_spec(capped_monitoring());
        apps.allowing(Allow::HiddenValues)
            .import("monitoring")
            .await
            .unwrap();

        // Once this library has written it, nothing is in doubt.
        apps.apply(&whole).await.unwrap();
        apps.modify("monitoring", label("team", "a")).await.unwrap();
        let stored = platform.stored("Monitoring", "monitoring");
        assert_eq!(
            stored["metricsStorages"],
            capped_monitoring()["metricsStorages"]
        );
    }
}

#[tokio::test(start_paused = true)]
async fn no_kind_hides_anything_in_an_empty_spec() {
    for release in [Release::V1_6, Release::V1_7] {
        let platform = platforms(release).remove(0);
        for definition in catalog::builtin(release).definitions() {
            let (kind, name) = (definition.kind(), definition.kind().to_lowercase());
            platform.seed(kind, &name, json!({}));
            platform
                .tenant()
                .apps_of_kind(kind)
                .import(&name)
                .await
                .unwrap();
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_update_does_not_end_a_suspension() {
    for platform in roles().into_iter().filter(|it| it.is_operator) {
        let caches = platform.ready_cache().await;
        let (releases, suspend) = (platform.helm_releases(), json!({"spec": {"suspend": true}}));
        releases
            .patch("redis-cache", &Default::default(), &Patch::Merge(suspend))
            .await
            .unwrap();
        assert_eq!(
            refusal(caches.modify("cache", replicas(3)).await),
            Refusal::Suspended
        );
        caches.apply(&Redis::new("cache")).await.unwrap();
        assert!(caches.readiness("cache").await.unwrap().is_ready());
    }
}

/// What runs stays as it is, or the call is refused. A null alone can escape a tenant who has no
/// copy of the spec, since its read is that of a spec without it.
#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn a_change_of_one_label_changes_nothing_that_runs() {
    let catalog = catalog::builtin(Release::V1_6);
    let (cases, mut refused, mut unknowable) = (json_lines("cases/hidden-values.jsonl"), 0, 0);
    for (case, source) in cases
        .iter()
        .flat_map(|it| ["release", "kubectl", "read"].map(|source| (it, source)))
    {
        let [id, kind, name, namespace] =
            ["id", "kind", "name", "namespace"].map(|key| case[key].as_str().unwrap());
        let sim = Simulator::builder(catalog.clone())
            .installer(Installer::off())
            .build();
        let mut app = object(kind, name, case["spec"].clone());
        app["metadata"]["namespace"] = namespace.into();
        sim.seed(if source == "kubectl" {
            applied_by_kubectl(app)
        } else {
            app
        })
        .unwrap();
        let client = if source == "release" {
            sim.client()
        } else {
            sim.client_as(namespace, Role::SuperAdmin)
        };
        let cozy = Cozystack::new(client).with_validator(allow_all);
        let apps = cozy.namespace(namespace).apps_of_kind(kind);
        let (definition, before) = (
            catalog.require(kind).unwrap(),
            sim.effective(kind, namespace, name).unwrap(),
        );
        if source != "read" {
            let imported = apps.import(name).await.unwrap().spec;
            let served = definition.serve(&case["spec"]);
            let runs = |spec| definition.effective(&definition.expand(spec, Some(&served)));
            assert_eq!(runs(&imported), runs(&case["spec"]), "{id} by {source}");
        }
        match apps.modify(name, label("team", "a")).await {
            Ok(_) if sim.effective(kind, namespace, name).unwrap() == before => {}
            Err(Error::Refused { .. }) if source == "read" => refused += 1,
            Ok(_) if source == "read" && !case["causes"].to_string().contains("entry-default") => {
                unknowable += 1
            }
            other => panic!("{id} by {source}: {other:?}"),
        }
    }
    println!(
        "{} cases; from a read alone, {refused} refused and {unknowable} unknowable",
        cases.len()
    );
    assert!(refused > 0);
}
