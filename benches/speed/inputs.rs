//! The applications that several benchmarks work on.

use cozystack::{API_VERSION, Catalog, DynamicApp, Release, catalog};
use serde_json::{Value, json};

pub(crate) fn catalog() -> Catalog {
    catalog::builtin(Release::V1_7)
}

pub(crate) fn pool() -> DynamicApp {
    DynamicApp::new("KubernetesNodes", "prod-web").with_spec(json!({
        "cluster": "prod",
        "diskSize": "40Gi",
        "instanceType": "u1.xlarge",
        "kubelet": {"evictionHardMemory": "5%"},
        "maxReplicas": 8,
        "minReplicas": 2,
        "roles": ["ingress-nginx"],
        "talos": {"installerRepository": "mirror.example/installer"},
    }))
}

pub(crate) fn postgres() -> DynamicApp {
    DynamicApp::new("Postgres", "orders").with_spec(json!({
        "databases": {"orders": {
            "extensions": ["pgcrypto"],
            "roles": {"admin": ["shop"], "readonly": ["reports"]},
        }},
        "postgresql": {"parameters": {"max_connections": 200}},
        "replicas": 3,
        "resources": {"cpu": "2", "memory": "4Gi"},
        "size": "20Gi",
        "users": {"reports": {}, "shop": {"replication": true}},
        "version": "v17",
    }))
}

/// An installed application as the server sends it: defaults, its own metadata, three conditions.
pub(crate) fn as_served(catalog: &Catalog, app: &DynamicApp, name: &str) -> Value {
    let definition = catalog.get(&app.kind).unwrap();
    let (time, chart) = ("2026-03-01T09:30:00Z", "0.0.0+0123456789ab");
    let installed = format!(
        "Helm install succeeded for release tenant-acme/{}.v1 with chart {}@{chart}",
        definition.release_name(name),
        definition.prefix().trim_end_matches('-'),
    );
    let condition = |type_: &str, reason: &str, message: &str| json!({"type": type_, "status": "True", "lastTransitionTime": time, "reason": reason, "message": message});
    json!({
        "apiVersion": API_VERSION,
        "kind": app.kind,
        "metadata": {
            "name": name,
            "namespace": "tenant-acme",
            "uid": "3f2c1d9e-5b7a-4c68-9e01-2a4b6c8d0e1f",
            "resourceVersion": "482913",
            "creationTimestamp": time,
        },
        "spec": definition.serve(&definition.expand(&app.spec, None)),
        "status": {
            "version": chart,
            "conditions": [
                condition("Ready", "InstallSucceeded", &installed),
                condition("Released", "InstallSucceeded", &installed),
                condition("WorkloadsReady", "WorkloadMonitorCheck", "All workloads are operational"),
            ],
        },
    })
}
