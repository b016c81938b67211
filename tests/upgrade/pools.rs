//! `nodeGroups` become KubernetesNodes.

use cozystack::{
    Application, DynamicApp, Release,
    validate::{Conversion, Topic},
};
use serde_json::{Value, json};

use crate::converting::{app, noted, to_1_7, upgrade};

fn group() -> Value {
    json!({"minReplicas": 1, "maxReplicas": 3, "instanceType": "u1.large", "diskSize": "30Gi"})
}

fn cluster(name: &str, spec: Value) -> DynamicApp {
    app("Kubernetes", name, spec)
}

fn names(conversion: &Conversion) -> Vec<&str> {
    conversion
        .applications()
        .iter()
        .map(Application::name)
        .collect()
}

#[test]
fn a_group_and_its_cluster_make_the_pool() {
    let prod = cluster(
        "prod",
        json!({
            "version": "v1.34",
            "storageClass": "local",
            "talos": {"version": "v1.13.2"},
            "nodeHealthCheck": {"maxUnhealthy": "1", "nodeStartupTimeout": "15m", "readyFalseTimeout": "2m"},
            "maxNodeProvisionTime": "40m",
            "images": {"kubectl": "mirror.example/kubectl"},
            "host": "prod.example",
            "nodeGroups": {"web": {
                "minReplicas": 0, "maxReplicas": 3, "instanceType": "u1.large", "diskSize": "30Gi",
                "roles": [], "kubelet": {"evictionHardMemory": "5%"}, "maxUnhealthy": "2",
                "logSerialConsole": true, "version": "v1.31", "readyFalseTimeout": "9m",
            }},
        }),
    );
    let conversion = to_1_7(&[prod
        .clone()
        .with_namespace("tenant-acme")
        .with_label("team", "shop")]);
    let kept = json!({"version": "v1.34", "storageClass": "local", "talos": {"version": "v1.13.2"}, "host": "prod.example"});
    let pool = app(
        "KubernetesNodes",
        "prod-web",
        json!({
            "cluster": "prod", "version": "v1.34", "storageClass": "local", "talos": {"version": "v1.13.2"},
            "minReplicas": 0, "maxReplicas": 3, "instanceType": "u1.large", "diskSize": "30Gi",
            "roles": [], "kubelet": {"evictionHardMemory": "5%"}, "logSerialConsole": true,
            "maxUnhealthy": "2", "nodeStartupTimeout": "15m", "readyFalseTimeout": "2m", "maxNodeProvisionTime": "40m",
        }),
    );
    let expected = [prod.with_spec(kept).with_label("team", "shop"), pool];
    assert_eq!(
        conversion.applications(),
        expected.map(|app| app.with_namespace("tenant-acme"))
    );
    assert_eq!(
        noted(&conversion, Topic::Dropped),
        [
            "prod spec.nodeGroups.web.readyFalseTimeout",
            "prod spec.nodeGroups.web.version",
            "prod spec.images",
        ]
    );
    assert_eq!(noted(&conversion, Topic::Rolls), ["prod-web"]);
    assert_eq!(conversion.report().about(Topic::DefaultMoves).count(), 0);
    assert!(!conversion.report().has_errors(), "{}", conversion.report());
}

#[test]
fn a_cluster_with_no_group_gets_md0() {
    let md0 = json!({
        "cluster": "prod", "minReplicas": 0, "maxReplicas": 10, "instanceType": "u1.medium", "diskSize": "20Gi",
        "roles": ["ingress-nginx"], "resources": {}, "gpus": [], "kubelet": {},
    });
    for spec in [
        json!({}),
        json!({"nodeGroups": null}),
        json!({"nodeGroups": {}}),
    ] {
        for target in [Release::V1_7, Release::Next] {
            let conversion =
                upgrade(Release::V1_6, target).convert(&[cluster("prod", spec.clone())]);
            assert_eq!(
                conversion.applications(),
                [
                    cluster("prod", json!({})),
                    app("KubernetesNodes", "prod-md0", md0.clone())
                ]
            );
        }
    }
    let already_split =
        upgrade(Release::V1_7, Release::Next).convert(&[cluster("prod", json!({}))]);
    assert_eq!(names(&already_split), ["prod"]);
}

#[test]
fn the_storage_class_falls_back_as_in_the_migration() {
    let class = |of_group: Value, mut spec: Value| {
        spec["nodeGroups"] = json!({"a": of_group});
        to_1_7(&[cluster("c", spec)]).applications()[1]
            .spec
            .get("storageClass")
            .cloned()
    };
    let with = |class: Value| json!({"storageClass": class});
    assert_eq!(
        class(with("own".into()), with("shared".into())),
        Some(json!("own"))
    );
    assert_eq!(
        class(with("".into()), with("shared".into())),
        Some(json!("shared"))
    );
    assert_eq!(class(json!({}), with("".into())), Some(json!("")));
    assert_eq!(
        class(with(Value::Null), with("shared".into())),
        Some(Value::Null)
    );
    assert_eq!(class(with("".into()), with(Value::Null)), None);
    assert_eq!(class(json!({}), json!({})), None);
}

#[test]
fn a_timeout_that_was_never_stored_moves() {
    let conversion = to_1_7(&[cluster("prod", json!({"nodeGroups": {"web": group()}}))]);
    let moves: Vec<_> = conversion.report().about(Topic::DefaultMoves).collect();
    let [moved] = moves[..] else {
        panic!("{moves:?}")
    };
    assert_eq!(
        moved.to_string(),
        "default-moves: KubernetesNodes prod-web: spec.nodeStartupTimeout: the default moves from \"10m\" to \"20m\"; set it to keep the old one"
    );
    assert_eq!(
        (moved.source, moved.source_path.to_string()),
        (0, "spec.nodeGroups.web.nodeStartupTimeout".to_owned())
    );
}

#[test]
fn a_group_that_the_platform_passes_over_is_named_with_its_reason() {
    let (fits, too_long) = ("a".repeat(31), "a".repeat(32));
    for (key, value, reason) in [
        ("GPU", group(), "RFC 1123"),
        ("a.b", group(), "RFC 1123"),
        ("", group(), "RFC 1123"),
        (&too_long, group(), "37 characters, and the limit is 36"),
        ("b", json!("big"), "not an object"),
        ("b", json!({"diskSize": ["1Gi"]}), "`diskSize`"),
    ] {
        let conversion = to_1_7(&[cluster(
            "prod",
            json!({"nodeGroups": {key: value, &fits: group()}}),
        )]);
        assert_eq!(names(&conversion), ["prod", &format!("prod-{fits}")]);
        let note = conversion
            .report()
            .about(Topic::NotConverted)
            .next()
            .unwrap();
        assert!(
            note.message.contains(reason) && conversion.report().has_errors(),
            "{note}"
        );
    }
    let list = to_1_7(&[cluster("prod", json!({"nodeGroups": [group()]}))]);
    assert_eq!(
        (names(&list), noted(&list, Topic::NotConverted)),
        (vec!["prod"], vec!["prod spec.nodeGroups".to_owned()])
    );
}

#[test]
fn a_null_group_is_an_error_only_where_md0_runs_in_its_place() {
    let alone = to_1_7(&[cluster("prod", json!({"nodeGroups": {"md0": null}}))]);
    assert_eq!(names(&alone), ["prod"]);
    assert!(alone.report().has_errors());
    let beside = to_1_7(&[cluster(
        "prod",
        json!({"nodeGroups": {"md0": null, "web": group()}}),
    )]);
    assert_eq!(names(&beside), ["prod", "prod-web"]);
    assert!(!beside.report().has_errors());
}

#[test]
fn a_name_that_is_taken_makes_no_second_pool() {
    let existing = app(
        "KubernetesNodes",
        "prod-md0",
        json!({"cluster": "prod", "maxReplicas": 2}),
    );
    let conversion = to_1_7(&[cluster("prod", json!({})), existing.clone()]);
    assert_eq!(conversion.applications()[1..], [existing]);

    let shorter = cluster("prod", json!({"nodeGroups": {"eu-md0": group()}}));
    let conversion = to_1_7(&[cluster("prod-eu", json!({})), shorter.clone()]);
    assert_eq!(names(&conversion), ["prod-eu", "prod", "prod-eu-md0"]);
    assert_eq!(
        noted(&conversion, Topic::NotConverted),
        ["prod-eu spec.nodeGroups.md0"]
    );
    assert_eq!(
        [0, 1, 2].map(|position| conversion.made_from(position).len()),
        [1, 2, 0]
    );

    let apart = to_1_7(&[
        cluster("prod-eu", json!({})).with_namespace("tenant-a"),
        shorter,
    ]);
    assert_eq!(apart.applications().len(), 4);
}

#[test]
fn an_error_is_new_or_old_also_when_its_field_has_moved() {
    let mut bad = group();
    bad["diskSize"] = "1GB".into();
    let conversion = to_1_7(&[cluster(&"c".repeat(33), json!({"nodeGroups": {"a": bad}}))]);
    let errors: Vec<_> = conversion
        .report()
        .notes()
        .iter()
        .filter(|note| note.topic.is_error())
        .collect();
    let [name, size] = errors[..] else {
        panic!("{}", conversion.report())
    };
    assert_eq!(
        (name.topic, name.path.to_string()),
        (Topic::NewError, "metadata.name".to_owned())
    );
    assert_eq!(
        (size.topic, size.source_path.to_string()),
        (Topic::OldError, "spec.nodeGroups.a.diskSize".to_owned())
    );
}
