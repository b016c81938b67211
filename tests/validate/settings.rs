//! Allowing and denying rules, callers' own rules, and values that are not known yet.

use cozystack::{
    Application, Path, Release,
    kinds::Redis,
    validate::{Candidate, Finding, Validator},
};
use serde_json::{Value, json};

use crate::{app, brief, validator};

const NONE: [&str; 0] = [];

fn without(paths: &str) -> Validator {
    validator(Release::V1_6).not_known_yet(paths.parse().unwrap())
}

#[test]
fn the_last_setting_that_matches_counts() {
    let cache = app("Redis", "cache", json!({"colour": 1, "flavour": 2}));
    let validator = validator(Release::V1_7)
        .deny("trap.unknown-key")
        .allow_at("trap.unknown-key", "spec.colour".parse().unwrap());
    let findings = validator.check(&cache);
    assert_eq!(brief(&findings), ["trap.unknown-key spec.flavour"]);
    assert!(findings.has_errors());
    assert!(validator.allow("trap.unknown-key").check(&cache).is_empty());
}

#[test]
fn a_typed_application_gets_the_same_findings() {
    let cache = app("Redis", "cache", json!({"size": 10, "external": true}));
    let validator = validator(Release::V1_7);
    let findings = validator.check(&Redis::from_dynamic(cache.clone()).unwrap());
    assert_eq!(
        brief(&findings),
        [
            "redis.external-needs-tls spec.external",
            "trap.tiny-size spec.size"
        ]
    );
    assert_eq!(findings, validator.check(&cache));
}

fn two_replicas(app: &Candidate<'_>) -> Option<Finding> {
    let path = Path::spec().key("replicas");
    let replicas = app.effective(&path)?.as_i64()?;
    (replicas < 3).then(|| Finding::error("acme.replicas", path, "use at least 3"))
}

#[test]
fn a_callers_rule_sees_the_defaults_and_obeys_the_settings() {
    let cache = app("Redis", "cache", json!({}));
    let validator = validator(Release::V1_7).with_rule(two_replicas);
    assert_eq!(
        validator.check(&cache).to_string(),
        "error[acme.replicas]: Redis tenant-acme/cache: spec.replicas: use at least 3"
    );
    assert!(
        validator
            .clone()
            .allow("acme.replicas")
            .check(&cache)
            .is_empty()
    );
    assert!(
        validator
            .clone()
            .not_known_yet("spec.replicas".parse().unwrap())
            .check(&cache)
            .is_empty()
    );
    assert!(
        validator
            .not_known_yet("spec.size".parse().unwrap())
            .check(&cache)
            .has_errors()
    );
}

#[test]
fn an_unknown_value_silences_only_the_rules_that_read_it() {
    let spec =
        json!({"cluster": "?", "resources": {"cpu": 2, "memory": "?"}, "maxUnhealthy": "some"});
    let pool = app("KubernetesNodes", "prod-a", spec);
    let (memory, prefix) = (
        "schema.pattern spec.resources.memory",
        "nodes.name-prefix metadata.name",
    );
    let unhealthy = "group.max-unhealthy spec.maxUnhealthy";
    assert_eq!(
        brief(&validator(Release::V1_6).check(&pool)),
        [memory, prefix, unhealthy]
    );
    assert_eq!(
        brief(&without("spec.cluster").check(&pool)),
        [memory, unhealthy]
    );
    assert_eq!(
        brief(&without("metadata.name").check(&pool)),
        [memory, unhealthy]
    );
    assert_eq!(
        brief(&without("spec.resources.memory").check(&pool)),
        [prefix, unhealthy]
    );
    assert_eq!(brief(&without("spec").check(&pool)), NONE);
}

#[test]
fn an_unknown_value_may_be_absent() {
    let pool = app(
        "KubernetesNodes",
        "prod-a",
        json!({"resources": {"cpu": 2}}),
    );
    let validator = without("spec.cluster").not_known_yet("spec.resources.memory".parse().unwrap());
    assert_eq!(brief(&validator.check(&pool)), NONE);
}

#[test]
fn a_block_with_an_unknown_value_inside_has_not_changed() {
    let disk = |url| {
        app(
            "VMDisk",
            "system",
            json!({"source": {"http": {"url": url}}}),
        )
    };
    let (new, old) = (disk("later"), disk("https://example.org/a.img"));
    let validator = validator(Release::V1_7);
    assert!(validator.check_write(&new, Some(&old), &[]).has_errors());
    let validator = validator.not_known_yet("spec.source.http.url".parse().unwrap());
    assert_eq!(brief(&validator.check_write(&new, Some(&old), &[])), NONE);
}

#[test]
fn one_unknown_entry_does_not_silence_the_next() {
    let users: Value = ["a", "b"]
        .map(|name| (name, json!({"password": "*"})))
        .into_iter()
        .collect();
    let queue = app(
        "RabbitMQ",
        "queue",
        json!({"resourcesPreset": "t1.small", "users": users}),
    );
    let findings = without("spec.users.a.password").check(&queue);
    assert_eq!(
        brief(&findings),
        ["common.yaml-unsafe spec.users.b.password"]
    );
}

#[test]
fn advice_names_what_to_write_instead() {
    let advice = |kind, spec| {
        validator(Release::V1_7)
            .check(&app(kind, "prod-a", spec))
            .to_string()
    };
    let pool = |talos| json!({"cluster": "prod", "talos": talos});
    for (said, expected) in [
        (advice("MySQL", json!({})), "it is now MariaDB"),
        (
            advice("Redis", json!({"replica": 1})),
            "did you mean `replicas`?",
        ),
        (
            advice("Kubernetes", json!({"nodeGroups": {"a": {}}})),
            "make each group a KubernetesNodes",
        ),
        (
            advice(
                "KubernetesNodes",
                json!({"cluster": "prod", "ephemeralStorage": "1Gi"}),
            ),
            "use `diskSize`",
        ),
        (
            advice("KubernetesNodes", pool(json!({"userNamespacesLimit": 1}))),
            "`talos.sysctls`",
        ),
        (
            advice("Postgres", json!({"users": {"a": {"password": "x"}}})),
            "`postgres-prod-a-credentials`",
        ),
    ] {
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_field_inside_a_block_that_moved_gets_its_own_advice() {
    let group = json!({"ephemeralStorage": "1Gi", "replicas": 1, "stray": 1});
    let cluster = app("Kubernetes", "prod", json!({"nodeGroups": {"a": group}}));
    let said = validator(Release::V1_6).check(&cluster).to_string();
    assert!(said.contains("use `diskSize`"), "{said}");
    assert!(said.contains("use `minReplicas`"), "{said}");
    assert!(!said.contains("KubernetesNodes"), "{said}");
}

#[test]
fn an_id_that_no_rule_has_is_reported() {
    let cache = app("Redis", "cache", json!({}));
    let validator = validator(Release::V1_7)
        .deny("trap.unknown-keys")
        .allow("acme.replicas");
    let said = validator.check(&cache).to_string();
    assert!(
        said.contains("did you mean `trap.unknown-key`?") && said.contains("acme.replicas"),
        "{said}"
    );
    assert_eq!(
        validator
            .check_set(&[cache.clone(), cache.with_namespace("tenant-b")], &[])
            .len(),
        2
    );
    let unknown = validator.with_rule(two_replicas).unknown_rules();
    assert_eq!(
        Vec::from_iter(unknown.iter().map(|rule| &rule.id)),
        ["trap.unknown-keys"]
    );
}

#[test]
fn facts_add_up() {
    let facts = |class| cozystack::validate::ClusterFacts::new().with_storage_classes([class]);
    let validator = validator(Release::V1_7)
        .with_facts(facts("local").with_etcd(false))
        .with_facts(facts("replicated"));
    let check =
        |kind, class| brief(&validator.check(&app(kind, "a", json!({"storageClass": class}))));
    assert_eq!(check("Redis", "local"), NONE);
    assert_eq!(
        check("Redis", "fast"),
        ["cluster.unknown-option spec.storageClass"]
    );
    assert_eq!(
        check("Kubernetes", "replicated"),
        ["k8s.no-etcd metadata.namespace"]
    );
}

#[test]
fn ciphertext_is_no_fault_where_the_value_comes_later() {
    let queue = app(
        "RabbitMQ",
        "queue",
        json!({"resourcesPreset": "t1.small", "users": {"a": {"password": "ENC[AES256_GCM,data:YQ==,type:str]"}}}),
    );
    assert_eq!(
        brief(&validator(Release::V1_6).check(&queue)),
        ["secret.encrypted spec.users.a.password"]
    );
    assert_eq!(brief(&without("spec.users.a.password").check(&queue)), NONE);
}

#[test]
fn an_empty_name_is_a_finding_also_in_an_update() {
    let cache = app("Redis", "", json!({}));
    for old in [None, Some(&cache)] {
        let findings = validator(Release::V1_7).check_write(&cache, old, &[]);
        assert_eq!(brief(&findings), ["api.name-format metadata.name"]);
    }
}

#[test]
fn a_path_in_a_finding_parses_back() {
    let orders = app(
        "Postgres",
        "orders",
        json!({"users": {"john.doe": {"replication": "yes"}}}),
    );
    let findings = validator(Release::V1_7).check(&orders);
    let printed: Path = json!(findings)[0]["path"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        printed,
        Path::spec().key("users").key("john.doe").key("replication")
    );
}

#[test]
fn a_key_that_the_chart_needs_is_not_advised_away() {
    let findings =
        validator(Release::V1_6).check(&app("HTTPCache", "edge", json!({"replicas": 2})));
    assert_eq!(brief(&findings), NONE);
}
