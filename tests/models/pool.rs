//! What a worker pool looks like on the wire, and after it has been read back.

use cozystack::{
    Application, Catalog, Map, Observed, Release, catalog,
    kinds::{Gpu, KubernetesNodes},
};
use insta::assert_json_snapshot;
use serde_json::{Value, json};

use crate::typed::definition;

const USER_NAMESPACES: &str = "user.max_user_namespaces";

fn next() -> Catalog {
    catalog::builtin(Release::Next)
}

fn pool() -> KubernetesNodes {
    KubernetesNodes::pool("prod", "sandbox").unwrap()
}

fn served(stored: &Value) -> Observed<KubernetesNodes> {
    let mut object = stored.clone();
    object["spec"] = definition(Release::Next, "KubernetesNodes").serve(&stored["spec"]);
    serde_json::from_value(object).unwrap()
}

/// What a create sends. It must also read back with no drift.
fn wire(pool: &KubernetesNodes) -> Value {
    let sent = pool.expand(&next()).unwrap().to_json();
    assert_eq!(&served(&sent).flatten(pool, &next()).unwrap(), pool);
    sent
}

#[test]
fn minimal() {
    assert_json_snapshot!(wire(&pool()));
}

#[test]
fn minimal_on_1_6_has_images_too() {
    assert_json_snapshot!(
        pool()
            .expand(&catalog::builtin(Release::V1_6))
            .unwrap()
            .to_json()
    );
}

#[test]
fn air_gapped() {
    let mut pool = pool();
    pool.spec
        .talos
        .edit()
        .installer_repository
        .set("mirror.example/installer");
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn gpus() {
    let mut pool = pool();
    let gpu = Gpu::default().with_name("gpu.example/big");
    pool.spec = pool.spec.with_gpus([gpu.clone(), gpu]);
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn no_roles() {
    let mut pool = pool();
    pool.spec.roles.set([]);
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn sysctls_unset() {
    let mut pool = pool();
    pool.spec.talos.edit();
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn sysctls_empty() {
    let mut pool = pool();
    pool.spec.talos.edit().sysctls.set(Map::new());
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn sysctls_zero() {
    let mut pool = pool();
    pool.spec.talos.edit().sysctls.insert(USER_NAMESPACES, "0");
    assert_json_snapshot!(wire(&pool));
}

#[test]
fn import_keeps_a_sysctl_and_pins_nothing_else_in_talos() {
    let talos = json!({"sysctls": {USER_NAMESPACES: "0"}});
    let live = served(
        &json!({"metadata": {"name": "prod-a"}, "spec": {"cluster": "prod", "talos": talos}}),
    );
    let expected = json!({
        "cluster": "prod", "talos": talos,
        "version": "v1.35", "storageClass": "replicated", "instanceType": "u1.medium", "diskSize": "20Gi",
        "substrate": "kubevirt",
        "minReplicas": 0, "maxReplicas": 10, "maxUnhealthy": "50%", "nodeStartupTimeout": "20m",
    });
    assert_eq!(*live.import(&next()).unwrap().spec_json(), expected);
    assert_eq!(
        *live.import_exact().unwrap().spec_json(),
        *live.spec_json().unwrap()
    );
}

#[test]
fn a_sysctl_that_someone_added_changed_or_removed_is_drift() {
    let talos_after = |configured: &KubernetesNodes, sysctls: Value| {
        let mut stored = wire(configured);
        stored["spec"]["talos"]["sysctls"] = sysctls;
        served(&stored)
            .flatten(configured, &next())
            .unwrap()
            .spec_json()["talos"]
            .clone()
    };
    let added = json!({USER_NAMESPACES: "0"});
    assert_eq!(
        talos_after(&pool(), added.clone()),
        json!({"sysctls": added})
    );
    let mut configured = pool();
    configured
        .spec
        .talos
        .edit()
        .sysctls
        .insert(USER_NAMESPACES, "11255");
    assert_eq!(
        talos_after(&configured, added.clone()),
        json!({"sysctls": added})
    );
    assert_eq!(talos_after(&configured, json!({})), json!({"sysctls": {}}));
}

#[test]
fn an_update_keeps_the_live_kept_fields_and_resets_the_stable_ones() {
    let live = served(&json!({"metadata": {"name": "prod-sandbox"}, "spec": {
        "cluster": "prod", "version": "v1.32", "diskSize": "50Gi", "instanceType": "",
        "maxReplicas": 3, "talos": {"version": "v1.0.0"},
    }}));
    let sent = pool().expand_over(&live, &next()).unwrap().to_json();
    let values = [
        "version",
        "diskSize",
        "instanceType",
        "maxReplicas",
        "talos",
    ]
    .map(|key| &sent["spec"][key]);
    assert_eq!(json!(values), json!(["v1.32", "50Gi", "", 10, {}]));
}
