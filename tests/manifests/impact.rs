use cozystack::{
    Catalog, Definition, DynamicApp, Release, catalog,
    schema::{Mark, When},
    validate::Impact,
};
use serde_json::{Value, json};

fn app(kind: &str, spec: Value) -> DynamicApp {
    DynamicApp::new(kind, "prod-a").with_spec(spec)
}

/// Each effect as a word and a path.
fn summary(impact: &Impact) -> Vec<String> {
    let rolls = impact.rolls().iter().map(|e| ("rolls", &e.path));
    let immutable = impact.immutable().iter().map(|e| ("immutable", &e.path));
    let losses = impact.destroys().iter();
    let losses = losses.map(|e| (if e.certain { "destroys" } else { "risks" }, &e.path));
    let all = rolls.chain(immutable).chain(losses);
    all.map(|(word, path)| format!("{word} {path}")).collect()
}

/// Each case is the old spec, the new one, and then the effects.
#[track_caller]
fn assert_cases(catalog: &Catalog, kind: &str, cases: Value) {
    for case in cases.as_array().unwrap() {
        let (old, new) = (app(kind, case[0].clone()), app(kind, case[1].clone()));
        let impact = Impact::of_change(catalog, &old, &new);
        assert_eq!(
            summary(&impact),
            case.as_array().unwrap()[2..]
                .iter()
                .map(|e| e.as_str().unwrap())
                .collect::<Vec<_>>(),
            "{kind}: {case}"
        );
        assert!(Impact::of_change(catalog, &new, &new).is_empty());
    }
}

#[test]
fn a_pool_rolls_when_its_rendered_text_changes() {
    let sized = json!({"cpu": 2, "memory": "4Gi"});
    assert_cases(
        &catalog::builtin(Release::V1_6),
        "KubernetesNodes",
        json!([
            [{}, {"minReplicas": 1, "maxReplicas": 3, "maxUnhealthy": "1", "images": {"kubectl": "k"}}],
            [{}, {"diskSize": "20Gi", "instanceType": "u1.medium", "roles": [], "talos": {}}],
            [{}, {"diskSize": "20480Mi"}, "rolls spec.diskSize"],
            [{}, {"instanceType": "u1.large"}, "rolls spec.instanceType"],
            [{}, {"storageClass": null}, "rolls spec.storageClass"],
            [{}, {"roles": null, "gpus": null}],
            [{"resources": sized}, {"resources": {"cpu": "2", "memory": "4Gi"}}],
            [{"resources": sized}, {"resources": {"cpu": 2, "memory": "4096Mi"}}, "rolls spec.resources"],
            [{"resources": sized}, {"resources": sized, "instanceType": "u1.large"}],
            [{"roles": ["a", "b"]}, {"roles": ["b", "a"]}, "rolls spec.roles"],
            [{"talos": {"imageFactoryURL": "https://f"}}, {"talos": {"imageFactoryURL": "https://f/"}}],
            [{}, {"talos": {"imageFactoryURL": "https://f"}}, "rolls spec.talos.imageFactoryURL"],
            [{}, {"kubelet": {"evictionHardMemory": "5%"}}, "immutable spec.kubelet"],
            [{"version": "v1.33"}, {"version": "v1.34"}, "rolls spec.version"],
            [{"version": "v1.34"}, {"version": "v1.33"}, "rolls spec.version", "risks spec.version"],
            [{"cluster": "prod"}, {"cluster": "test"}, "immutable spec.cluster"],
        ]),
    );
}

#[test]
fn what_rolls_depends_on_the_release() {
    let sysctl = json!({"talos": {"sysctls": {"vm.swappiness": "0"}}});
    assert_cases(
        &catalog::builtin(Release::V1_7),
        "KubernetesNodes",
        json!([
            [{}, sysctl],
            [{}, {"kubelet": {"evictionHardMemory": "5%"}}, "rolls spec.kubelet"],
            [{}, {"kubelet": {"evictionHardMemory": "7%", "unknown": 1}}],
            [{}, {"storageClass": "local"}, "rolls spec.storageClass", "immutable spec.storageClass"],
            [{}, {"osImage": {"builtin": {}}}, "rolls spec.osImage"],
            [{}, {"kernelModules": []}],
            [{"gpus": [{"name": "g"}]}, {"gpus": [{"name": "g"}], "kernelModules": []}, "rolls spec.kernelModules"],
            [{"talos": {"installerRepository": "r/i"}}, {"talos": {"installerRepository": "r/i/"}}],
        ]),
    );
    assert_cases(
        &catalog::builtin(Release::Next),
        "KubernetesNodes",
        json!([
            [{}, sysctl, "rolls spec.talos.sysctls"],
            [sysctl, {}, "rolls spec.talos.sysctls"],
            [{}, {"talos": {"sysctls": {}}}],
            [{}, {"talos": {"sysctls": {"a.b": ""}}}, "rolls spec.talos.sysctls"],
        ]),
    );
}

#[test]
fn a_cluster_with_no_groups_has_md0() {
    let md0 = json!({"instanceType": "u1.medium", "diskSize": "20Gi", "roles": ["ingress-nginx"]});
    let local = json!({"a": {"storageClass": "local"}});
    assert_cases(
        &catalog::builtin(Release::V1_6),
        "Kubernetes",
        json!([
            [{}, {"nodeGroups": {"gpu": md0}}, "risks spec.nodeGroups.md0"],
            [{}, {"nodeGroups": {"md0": md0, "gpu": {"diskSize": "1Ti"}}}],
            [{}, {"nodeGroups": {"md0": null}}],
            [{}, {"nodeGroups": {"md0": {}}}, "rolls spec.nodeGroups.md0.roles"],
            [{"nodeGroups": {"a": {}}}, {"nodeGroups": {"a": {"storageClass": "replicated"}}}],
            [{"nodeGroups": local}, {"nodeGroups": {"a": {}}}, "rolls spec.nodeGroups.a.storageClass"],
        ]),
    );
    assert_cases(
        &catalog::builtin(Release::V1_7),
        "Kubernetes",
        json!([
            [{}, {"nodeGroups": {"gpu": md0}}],
        ]),
    );
}

#[test]
fn data_is_lost_with_its_entry_its_module_or_its_volume() {
    let catalog = catalog::builtin(Release::V1_7);
    assert_cases(
        &catalog,
        "Tenant",
        json!([
            [{"etcd": true, "ingress": true}, {}, "destroys spec.etcd"],
            [{"monitoring": true}, {"monitoring": null}, "destroys spec.monitoring"],
            [{}, {"etcd": true}],
        ]),
    );
    assert_cases(
        &catalog,
        "Postgres",
        json!([
            [{"databases": {"a": {}}}, {"databases": {"b": {}}}, "destroys spec.databases.a"],
            [{"databases": {"a": {}}}, {"databases": null}, "destroys spec.databases.a"],
            [{"users": {"a": {}}}, {}],
            [{"size": "1Gi"}, {"size": "1024Mi"}],
            [{"size": "20Gi"}, {}, "immutable spec.size", "risks spec.size"],
            [{}, {"storageClass": "local"}, "immutable spec.storageClass"],
        ]),
    );
    assert_cases(
        &catalog,
        "Kafka",
        json!([
            [{"topics": [{"name": "a"}, {"name": "b"}]}, {"topics": [{"name": "b"}, {"name": "a"}]}],
            [{"topics": [{"name": "a"}, {"name": "b"}]}, {"topics": [{"name": "b"}]}, "destroys spec.topics[0]"],
        ]),
    );
    assert_cases(
        &catalog,
        "Redis",
        json!([
            [{}, {"size": 0}, "destroys spec.size"],
            [{}, {"size": null}, "destroys spec.size"],
            [{"size": 0}, {}, "immutable spec.size"],
        ]),
    );
    assert_cases(
        &catalog,
        "OpenBAO",
        json!([
            [{"replicas": 1}, {"replicas": 3}, "risks spec.replicas"],
            [{"replicas": 5}, {"replicas": 3}],
        ]),
    );
    assert_cases(
        &catalog,
        "FoundationDB",
        json!([
            [{"cluster": {"version": "7.9"}}, {"cluster": {"version": "7.10"}}],
        ]),
    );
}

#[test]
fn entries_are_compared_with_their_namesakes() {
    let catalog = catalog::builtin(Release::V1_7);
    let (small, large) = (
        json!({"name": "s", "storage": "1Gi"}),
        json!({"name": "l", "storage": "9Gi"}),
    );
    assert_cases(
        &catalog,
        "Monitoring",
        json!([
            [{"logsStorages": [large]}, {"logsStorages": [small, large]}],
            [{"logsStorages": [large]}, {"logsStorages": [small, {"name": "l", "storage": "2Gi"}]}, "immutable spec.logsStorages[1].storage", "risks spec.logsStorages[1].storage"],
        ]),
    );
    let pools = |pools| json!({"volume": {"pools": pools}});
    assert_cases(
        &catalog,
        "SeaweedFS",
        json!([
            [{}, pools(json!({"a": {"storageClass": "local"}}))],
            [
                pools(json!({"a": {}})),
                pools(json!({"a": {"storageClass": "local"}})),
                "immutable spec.volume.pools.a.storageClass"
            ],
        ]),
    );
}

#[test]
fn a_read_and_its_configuration_are_the_same() {
    for release in Release::ALL {
        let catalog = catalog::builtin(*release);
        for definition in catalog.definitions() {
            let read = app(definition.kind(), definition.serve(&json!({})));
            let impact = Impact::of_change(&catalog, &read, &app(definition.kind(), json!({})));
            assert!(impact.is_empty(), "{}: {impact}", definition.kind());
        }
    }
}

#[test]
fn deleting_loses_what_the_kind_holds() {
    let catalog = catalog::builtin(Release::V1_7);
    let of = |kind| summary(&Impact::of_deletion(&catalog, &app(kind, json!({}))));
    assert_eq!(of("VMDisk"), ["destroys "]);
    assert_eq!(of("VMInstance"), [""; 0]);
    assert_eq!(of("Minecraft"), ["risks "]);
}

#[test]
fn a_third_party_kind_follows_its_marks_and_keeps_its_secrets() {
    let schema = json!({"properties": {
        "seed": {"type": "string", "x-kubernetes-validations": [{"rule": "self == oldSelf"}]},
        "keys": {"type": "object", "additionalProperties": {"type": "string"}},
    }});
    let marks = [
        ("keys", Mark::Sensitive),
        ("keys", Mark::Destroys(When::Removed, "its worlds")),
    ];
    let definition = Definition::new("Game", "games", "game-", schema).unwrap();
    let catalog = Catalog::new(Release::V1_7, [definition.with_marks(&marks).unwrap()]);
    let old = app("Game", json!({"seed": "a", "keys": {"hunter2": "x"}}));
    let impact = Impact::of_change(&catalog, &old, &app("Game", json!({"seed": "b"})));
    assert_eq!(
        summary(&impact),
        ["immutable spec.seed", "destroys spec.keys"]
    );
    assert!(
        impact
            .to_string()
            .starts_with("spec.keys: removing an entry destroys its worlds\nspec.seed: ")
    );
}
