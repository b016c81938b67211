//! The built-in kinds other than clusters.

use cozystack::{
    Application, PlatformVersion, Release, catalog,
    validate::{Topic, Upgrade, Validator},
};
use serde_json::json;

use crate::converting::{app, noted, to_1_7, upgrade};

#[test]
fn each_retired_field_is_dropped_with_a_note() {
    let cases = [
        (
            "Postgres",
            json!({"users": {"a": {"password": "hunter2"}}, "own": 1}),
            json!({"users": {"a": {}}, "own": 1}),
            "users.a.password",
            "postgres-x-credentials",
        ),
        (
            "MariaDB",
            json!({"users": {"a": {"password": "hunter2", "maxUserConnections": 5}}}),
            json!({"users": {"a": {"maxUserConnections": 5}}}),
            "users.a.password",
            "mariadb-x-credentials",
        ),
        (
            "Kafka",
            json!({"zookeeper": {"size": "9Gi"}}),
            json!({}),
            "zookeeper",
            "KRaft",
        ),
        (
            "OpenSearch",
            json!({"images": {"opensearch": "own"}}),
            json!({}),
            "images",
            "image",
        ),
        (
            "Kubernetes",
            json!({"addons": {"fluxcd": {"enabled": true}}}),
            json!({"addons": {}}),
            "addons.fluxcd",
            "unmanaged",
        ),
    ];
    for (kind, before, after, field, word) in cases {
        let conversion = to_1_7(&[app(kind, "x", before)]);
        let report = conversion.report();
        assert_eq!(conversion.applications()[0].spec, after);
        assert_eq!(
            noted(&conversion, Topic::Dropped),
            [format!("x spec.{field}")]
        );
        assert!(
            report.to_string().contains(word) && !report.has_errors(),
            "{report}"
        );
        assert!(!format!("{report}{conversion:?}").contains("hunter2"));
    }
}

#[test]
fn foundationdb_keeps_its_line_or_is_not_converted() {
    let convert = |spec| to_1_7(&[app("FoundationDB", "x", spec)]);
    for (old, line, cautions) in [
        ("7.3.63", "v7.3", 0),
        ("7.3.69", "v7.3", 1),
        ("7.4.1", "v7.4", 0),
    ] {
        let conversion = convert(json!({"cluster": {"version": old}}));
        assert_eq!(
            conversion.applications()[0].spec,
            json!({"cluster": {}, "version": line})
        );
        assert_eq!(noted(&conversion, Topic::Caution).len(), cautions);
        assert!(!conversion.report().has_errors());
    }
    let stuck = [("7.1.67", None), ("7.3", None), ("7.4.1", Some("v7.3"))];
    for (old, version) in stuck {
        let mut spec = json!({"cluster": {"version": old}});
        version.inspect(|version| spec["version"] = (*version).into());
        let conversion = convert(spec.clone());
        assert_eq!(conversion.applications()[0].spec, spec);
        assert_eq!(
            noted(&conversion, Topic::NotConverted),
            ["x spec.cluster.version"]
        );
    }
    assert_eq!(convert(json!({})).applications()[0].spec, json!({}));
}

#[test]
fn seaweedfs_keeps_its_volume_size() {
    let limit = |megabytes: u32| json!({"master": {"volumeSizeLimitMB": megabytes}});
    for (spec, expected) in [
        (json!({}), 1000),
        (json!({"master": null}), 1000),
        (limit(0), 1000),
        (limit(500), 500),
    ] {
        assert_eq!(
            to_1_7(&[app("SeaweedFS", "seaweedfs", spec)]).applications()[0].spec,
            limit(expected)
        );
    }
}

#[test]
fn a_default_moves_only_for_a_field_that_is_unset() {
    let conversion = to_1_7(&[
        app("RabbitMQ", "unset", json!({})),
        app("RabbitMQ", "set", json!({"resourcesPreset": "t1.nano"})),
        app("Redis", "same", json!({})),
    ]);
    assert_eq!(
        conversion.report().to_string(),
        r#"default-moves: RabbitMQ unset: spec.resourcesPreset: the default moves from "t1.nano" to "s1.nano"; set it to keep the old one"#
    );
    assert_eq!(conversion.applications()[0].spec, json!({}));
}

#[test]
fn a_kind_that_goes_is_passed_on_and_reported() {
    let given = [
        app("HTTPCache", "cdn", json!({"size": "1Gi"})),
        app("MySQL", "db", json!({})),
    ];
    let conversion = to_1_7(&given);
    assert_eq!(conversion.applications(), given);
    assert_eq!(noted(&conversion, Topic::KindRemoved), ["cdn kind"]);
    assert_eq!(noted(&conversion, Topic::OldError), ["db kind"]);
}

#[test]
fn a_change_of_behaviour_is_noted_where_it_applies() {
    let mut read = app("Redis", "read", json!({}));
    read.metadata.uid = Some("u".to_owned());
    let conversion = to_1_7(&[
        app("Postgres", "inside", json!({})),
        app("Postgres", "outside", json!({"external": true})),
        app("OpenSearch", "outside", json!({"external": true})),
        app(
            "VMInstance",
            "vm",
            json!({"resources": {"cpu": 1, "sockets": 1, "memory": "1Gi"}}),
        ),
        app("Kafka", "queue", json!({})),
        read,
    ]);
    assert_eq!(
        noted(&conversion, Topic::Caution),
        [
            "outside spec.tls.required",
            "outside spec.tls.issuer",
            "vm spec.resources",
            "queue",
            "read"
        ]
    );
}

#[test]
fn a_field_that_was_ignored_takes_effect_and_rolls_the_pool() {
    let pool = |name, talos| {
        app(
            "KubernetesNodes",
            name,
            json!({"cluster": "a", "talos": talos}),
        )
    };
    let pools = [
        pool("a-tuned", json!({"sysctls": {"vm.swappiness": "0"}})),
        pool("a-plain", json!({})),
    ];
    let conversion = upgrade(Release::V1_7, Release::Next).convert(&pools);
    assert_eq!(conversion.applications(), pools);
    assert_eq!(
        noted(&conversion, Topic::Rolls),
        ["a-tuned spec.talos.sysctls"]
    );
    assert_eq!(noted(&to_1_7(&pools), Topic::Rolls), ["a-tuned", "a-plain"]);
}

#[test]
fn an_error_that_only_stops_a_create_says_so() {
    let conversion = to_1_7(&[app("Redis", "cache", json!({"external": true}))]);
    let error = conversion.report().about(Topic::NewError).next().unwrap();
    assert!(error.message.contains("keeps working"), "{error}");
}

#[test]
fn the_callers_validator_decides_what_an_error_is() {
    let kafka = [app("Kafka", &"k".repeat(45), json!({})).with_namespace("tenant-a")];
    let upgrade = upgrade(Release::V1_6, Release::V1_7);
    let report = upgrade.preview(&kafka);
    let rules = report
        .about(Topic::NewError)
        .filter_map(|note| note.rule.as_ref());
    let lenient = rules.fold(
        Validator::new(catalog::builtin(Release::V1_6)),
        Validator::allow,
    );
    assert!(report.has_errors());
    assert!(!upgrade.with_validator(lenient).preview(&kafka).has_errors());
}

#[test]
fn there_is_no_way_back() {
    let refusal = Upgrade::new(
        catalog::builtin(Release::V1_7),
        catalog::builtin(Release::V1_6),
    );
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("from 1.7 back to 1.6")
    );
}

#[test]
fn a_patch_that_changes_a_chart_is_noted_once() {
    let backup = json!({"backup": {"enabled": true, "schedule": "0 2 * * *"}});
    let cautions = |kind, from: &str, to: &str| {
        let [from, to] = [from, to]
            .map(|version| catalog::builtin_for(version.parse::<PlatformVersion>().unwrap()));
        let upgrade = Upgrade::new(from, to).unwrap();
        let report = upgrade.preview(&[app(kind, "a", backup.clone())]);
        report.about(Topic::Caution).count()
    };
    for (kind, from, to, count) in [
        ("Postgres", "1.6.2", "1.6.5", 0),
        ("Postgres", "1.6.5", "1.6.6", 1),
        ("Postgres", "1.6.6", "1.7.2", 0),
        ("Postgres", "1.7.0", "1.7.3", 1),
        ("ClickHouse", "1.6", "1.7", 1),
        ("ClickHouse", "1.6.6", "1.7", 0),
    ] {
        assert_eq!(
            cautions(kind, from, to),
            count,
            "{kind} from {from} to {to}"
        );
    }
}
