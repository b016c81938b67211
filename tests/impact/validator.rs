//! What a validator makes of changes, also of those that are known only in part.

use cozystack::validate::{FootprintError, Validator};
use serde_json::{Value, json};

use crate::{app, changes::summary, platform};

fn errors(version: &str, kind: &str, old: Value, new: Value) -> Vec<String> {
    let validator = Validator::new(platform(version));
    let findings = validator.check_write(&app(kind, new), Some(&app(kind, old)), &[]);
    findings
        .errors()
        .map(|error| format!("{} {}", error.rule, error.path))
        .collect()
}

fn without(paths: &str) -> Validator {
    Validator::new(platform("1.7")).not_known_yet(paths.parse().unwrap())
}

#[test]
fn a_change_that_cannot_take_effect_is_an_error() {
    let local = json!({"storageClass": "local"});
    assert_eq!(
        errors("1.6", "Postgres", json!({}), local.clone()),
        ["change.refused spec.storageClass"]
    );
    assert_eq!(
        errors("1.6", "Postgres", json!({"size": "20Gi"}), json!({})),
        ["change.refused spec.size"]
    );
    assert_eq!(
        errors("1.7", "Redis", json!({}), json!({"tls": {"enabled": true}})),
        ["redis.tls-fixed spec.tls.enabled"]
    );
    // An update keeps the class that it leaves unset, and a cluster's takes effect by a rollout.
    assert_eq!(errors("1.6", "Postgres", local.clone(), json!({})), [""; 0]);
    assert_eq!(errors("1.6", "Kubernetes", json!({}), local), [""; 0]);
}

#[test]
fn a_value_that_is_not_known_yet_has_no_impact_and_hides_no_other() {
    let topics = |topics: Value| json!({"topics": topics});
    for (unknown, kind, old, new, effects) in [
        (
            "spec.size",
            "Postgres",
            json!({"size": "50Gi"}),
            json!({}),
            &[][..],
        ),
        (
            "spec.size",
            "Postgres",
            json!({}),
            json!({"size": "1", "storageClass": "a"}),
            &["immutable storageClass"],
        ),
        (
            "spec",
            "Postgres",
            json!({"databases": {"a": {}}}),
            json!(null),
            &[],
        ),
        (
            "spec.databases",
            "Postgres",
            json!({"databases": {"a": {}}}),
            json!({}),
            &[],
        ),
        (
            "spec.databases.*.roles",
            "Postgres",
            json!({"databases": {"a": {"roles": {}}}}),
            json!({}),
            &["destroys databases.a"],
        ),
        (
            "spec.topics[].name",
            "Kafka",
            topics(json!([{"name": "a"}])),
            topics(json!([{"name": "?"}])),
            &[],
        ),
        (
            "spec.topics[].partitions",
            "Kafka",
            topics(json!([{"name": "a", "partitions": 9}, {"name": "b", "partitions": 3}])),
            topics(json!([{"name": "b", "partitions": 1}])),
            &["destroys topics[0]"],
        ),
    ] {
        let impact = without(unknown).impact(&app(kind, old), &app(kind, new));
        assert_eq!(summary(&impact), effects, "{unknown}");
    }
}

#[test]
fn a_footprint_is_unknown_only_if_it_needs_such_a_value() {
    let is_known = |unknown, kind| match without(unknown).footprint(&app(kind, json!({}))) {
        Err(FootprintError::NotKnownYet { .. }) => false,
        other => other.map(|_| true).unwrap(),
    };
    assert!(is_known("spec.users.*.password", "Postgres"));
    assert!(!is_known("spec.size", "Postgres"));
    assert!(!is_known("spec.resources.cpu", "Postgres"));
    assert!(!is_known("spec.volume.pools", "SeaweedFS"));
}
