use cozystack::{
    Release,
    client::{Action, Cozystack, Error},
    kinds::{KubernetesNodes, Redis},
    sim::NAMESPACE,
};
use serde_json::json;

use crate::fixture::platforms;

#[tokio::test(start_paused = true)]
async fn what_a_plain_edit_pinned_is_listed_and_removed() {
    for platform in platforms(Release::V1_7) {
        let definition = platform
            .sim
            .catalog()
            .get("KubernetesNodes")
            .unwrap()
            .clone();
        let written = json!({"cluster": "prod", "talos": {"installerRepository": "mirror.example/installer"}});
        platform.seed("Kubernetes", "prod", json!({}));
        platform.seed("KubernetesNodes", "prod-a", definition.serve(&written));
        let before = platform.runs("KubernetesNodes", "prod-a");
        let operator = Cozystack::new(platform.sim.client()).namespace(NAMESPACE);

        let pins = operator.audit_pins().await.unwrap();
        let talos = pins
            .iter()
            .find(|pin| pin.path.to_string() == "spec.talos.version")
            .unwrap();
        assert_eq!(talos.value, before["talos"]["version"]);
        assert!(
            pins.iter()
                .all(|pin| pin.object.name == "prod-a" && pin.path.to_string() != "spec.version")
        );

        let pools = operator.apps::<KubernetesNodes>();
        assert_eq!(
            pools.unpin("prod-a").await.unwrap().preview.unpinned.len(),
            pins.len()
        );
        assert_eq!(
            platform.stored("KubernetesNodes", "prod-a")["talos"],
            written["talos"]
        );
        assert_eq!(platform.runs("KubernetesNodes", "prod-a"), before);
        assert_eq!(operator.audit_pins().await.unwrap(), []);
        assert_eq!(
            pools.unpin("prod-a").await.unwrap().action(),
            Action::Unchanged
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_stored_null_survives_and_is_no_reason_to_write() {
    // A later server drops such a null by itself.
    for platform in platforms(Release::V1_6).iter().take(1) {
        let operator = Cozystack::new(platform.sim.client())
            .with_validator(|rules| rules.allow("schema.required"));
        let caches = operator.namespace(NAMESPACE).apps::<Redis>();
        platform.seed("Redis", "cache", json!({"authEnabled": null}));
        assert_eq!(
            caches.unpin("cache").await.unwrap().action(),
            Action::Unchanged
        );
        platform.seed(
            "Redis",
            "cache",
            json!({"authEnabled": null, "replicas": 2}),
        );
        caches.unpin("cache").await.unwrap();
        assert_eq!(
            platform.stored("Redis", "cache"),
            json!({"authEnabled": null, "version": "v8"})
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_is_told_whose_permissions_it_takes() {
    for platform in platforms(Release::V1_6) {
        let error = platform.tenant().audit_pins().await.unwrap_err();
        assert!(
            matches!(error, Error::Forbidden { .. })
                && error.to_string().contains("operator's permissions")
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_default_inside_a_list_item_is_no_pin() {
    let platform = platforms(Release::V1_6).remove(0);
    let storages = json!([{
        "name": "short", "retentionPeriod": "3d", "deduplicationInterval": "15s", "storage": "10Gi",
        "vminsert": {"maxAllowed": {"cpu": 1, "memory": "1Gi"}},
    }]);
    platform.seed(
        "Monitoring",
        "monitoring",
        json!({"metricsStorages": storages, "host": ""}),
    );
    let operator = Cozystack::new(platform.sim.client()).namespace(NAMESPACE);
    let pins = operator.audit_pins().await.unwrap();
    assert_eq!(
        Vec::from_iter(pins.iter().map(|pin| pin.path.to_string())),
        ["spec.host"]
    );
    operator
        .apps_of_kind("Monitoring")
        .unpin("monitoring")
        .await
        .unwrap();
    assert_eq!(
        platform.stored("Monitoring", "monitoring")["metricsStorages"],
        storages
    );
}
