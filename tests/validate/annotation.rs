//! The annotation by which an object allows rules for itself.

use cozystack::{
    Application, DynamicApp, Path, Release,
    validate::{ALLOW_ANNOTATION, Candidate, Finding},
};
use serde_json::json;

use crate::{app, brief, validator};

fn cache(allowing: &str) -> DynamicApp {
    let spec = json!({"size": 0, "a,b": 1, "colour": 2});
    app("Redis", "cache", spec).with_annotation(ALLOW_ANNOTATION, allowing)
}

#[test]
fn it_allows_a_rule_everywhere_or_at_a_path() {
    let validator = validator(Release::V1_7).deny("trap.unknown-key");
    let findings = validator.check(&cache(
        "redis.no-volume,\n trap.unknown-key at spec[\"a,b\"]",
    ));
    assert_eq!(brief(&findings), ["trap.unknown-key spec.colour"]);
    assert!(
        validator
            .check(&cache("trap.unknown-key, redis.no-volume"))
            .is_empty()
    );
}

#[test]
fn it_covers_the_rules_across_objects() {
    let vm = app("VMInstance", "web", json!({"disks": [{"name": "system"}]}));
    let set = [
        vm.clone()
            .with_annotation(ALLOW_ANNOTATION, "vm-instance.disk-unseen"),
        vm.with_namespace("tenant-other"),
    ];
    let findings = validator(Release::V1_7).check_set(&set, &[]);
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| finding.object)),
        [Some(1)]
    );
}

#[test]
fn a_bad_value_is_a_finding_and_allows_nothing() {
    for (value, expected) in [
        ("redis.no-volumes", "did you mean `redis.no-volume`?"),
        ("redis.no-volume trap.unknown-key", "put commas between"),
        ("redis.no-volume at size", "begin the path with `spec`"),
        ("redis.no-volume at spec[", "is not a path"),
    ] {
        let said = validator(Release::V1_7).check(&cache(value)).to_string();
        assert!(
            said.contains(expected) && said.contains("[redis.no-volume]"),
            "{said}"
        );
    }
}

#[test]
fn it_lifts_no_rule_of_the_callers_and_can_be_turned_off() {
    let refuse = |_: &Candidate<'_>| Some(Finding::error("acme.no", Path::spec(), "no"));
    let strict = validator(Release::V1_7).with_rule(refuse);
    assert!(strict.check(&cache("acme.no")).has_errors());
    let findings = strict
        .ignoring_allow_annotations()
        .check(&cache("redis.no-volume"));
    assert!(brief(&findings).contains(&"redis.no-volume spec.size".to_owned()));
}
