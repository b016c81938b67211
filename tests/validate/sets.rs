//! The rules across objects, on sets and beside what exists.

use cozystack::{Application, DynamicApp, Release};
use serde_json::{Value, json};

use crate::{app, brief, validator};

const NONE: [&str; 0] = [];

fn cluster(name: &str, spec: Value) -> DynamicApp {
    app("Kubernetes", name, spec)
}

fn pool(name: &str) -> DynamicApp {
    app("KubernetesNodes", name, json!({"cluster": "prod"}))
}

#[test]
fn the_later_of_two_duplicates_is_at_fault() {
    let cache = app("Redis", "cache", json!({}));
    let elsewhere = cache.clone().with_namespace("tenant-other");
    let findings = validator(Release::V1_7).check_set(&[cache.clone(), elsewhere, cache], &[]);
    assert_eq!(brief(&findings), ["set.duplicate metadata.name"]);
    assert_eq!(findings.iter().next().unwrap().object, Some(2));
}

#[test]
fn a_pool_collides_with_the_implicit_group_of_any_cluster_in_its_namespace() {
    let check = |set: &[DynamicApp]| brief(&validator(Release::V1_6).check_set(set, &[]));
    let (prod, eu) = (cluster("prod", json!({})), cluster("prod-eu", json!({})));
    let collision = ["nodes.pool-collision metadata.name"];
    assert_eq!(check(&[prod.clone(), pool("prod-md0")]), collision);
    assert_eq!(
        check(&[prod.clone(), eu.clone(), pool("prod-eu-md0")]),
        collision
    );
    assert_eq!(
        check(&[
            prod.clone(),
            eu.with_namespace("tenant-other"),
            pool("prod-eu-md0")
        ]),
        NONE
    );
    assert_eq!(
        brief(&validator(Release::V1_7).check_set(&[prod, pool("prod-md0")], &[])),
        NONE
    );
}

#[test]
fn the_set_replaces_what_exists() {
    let group =
        json!({"minReplicas": 1, "maxReplicas": 1, "instanceType": "u1.large", "diskSize": "20Gi"});
    let set = [
        cluster("prod", json!({"nodeGroups": {"system": group}})),
        pool("prod-md0"),
    ];
    let existing = [cluster("prod", json!({}))];
    let validator = validator(Release::V1_6);
    assert_eq!(brief(&validator.check_set(&set, &existing)), NONE);
    assert!(validator.check_set(&set[1..], &existing).has_errors());
}

#[test]
fn an_unset_version_is_the_default_on_a_create_and_the_live_one_on_an_update() {
    let prod = cluster("prod", json!({"version": "v1.33"}));
    let live = pool("prod-a").with_spec(json!({"cluster": "prod", "version": "v1.33"}));
    let check = |existing: &[DynamicApp]| {
        brief(&validator(Release::V1_7).check_set(&[pool("prod-a")], existing))
    };
    assert_eq!(
        check(std::slice::from_ref(&prod)),
        ["nodes.version-newer spec.version"]
    );
    assert_eq!(check(&[prod, live]), NONE);
}

#[test]
fn a_disk_may_be_in_the_set_or_exist() {
    let vm = app(
        "VMInstance",
        "web",
        json!({"disks": [{"name": "system"}, {"name": "data"}]}),
    );
    let [system, data] = ["system", "data"].map(|name| app("VMDisk", name, json!({})));
    let validator = validator(Release::V1_7);
    let set = [vm, system];
    assert_eq!(brief(&validator.check_set(&set, &[data])), NONE);
    assert_eq!(
        brief(&validator.check_set(&set, &[])),
        ["vm-instance.disk-unseen spec.disks[1].name"]
    );
}

#[test]
fn siblings_share_their_parents_quota() {
    let tenant = |name, cpu| app("Tenant", name, json!({"resourceQuotas": {"cpu": cpu}}));
    let parent = [tenant("acme", "300m").with_namespace("tenant-root")];
    let check = |second| {
        validator(Release::V1_7).check_set(&[tenant("a", "0.1"), tenant("b", second)], &parent)
    };
    assert_eq!(brief(&check("0.2")), NONE);
    assert_eq!(
        brief(&check("201m")),
        ["api.tenant-quota-budget spec.resourceQuotas.cpu"; 2]
    );
}

#[test]
fn a_large_set_gets_only_its_one_finding() {
    let clusters = (0..5000).map(|number| cluster(&format!("c{number}"), json!({})));
    let pools = (0..=5000).map(|number| {
        app(
            "KubernetesNodes",
            &format!("c{number}-a"),
            json!({"cluster": format!("c{number}")}),
        )
    });
    let findings =
        validator(Release::V1_7).check_set(&clusters.chain(pools).collect::<Vec<_>>(), &[]);
    assert_eq!(brief(&findings), ["nodes.parent-missing spec.cluster"]);
}
