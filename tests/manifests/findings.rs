use cozystack::validate::{LintOptions, Manifests};

use crate::linting::{lint, manifest, places, validator};

#[test]
fn a_finding_points_at_its_key_or_at_the_anchor() {
    let text = [
        manifest("Redis", "a", "  size: 1Gi\n  replicas: many"),
        manifest("Redis", "b", "  {size: 1Gi, replicas: é, external: 2}"),
        manifest(
            "Kafka",
            "c",
            "  kafka: &both\n    replicas: x\n  zookeeper: *both",
        ),
    ];
    assert_eq!(
        places(&lint(&text.join("---\n"))),
        [
            "0:6:3 spec.replicas",
            "1:12:15 spec.replicas",
            "1:12:28 spec.external",
            "2:19:5 spec.kafka.replicas",
            "2:19:5 spec.zookeeper.replicas",
        ]
    );
}

#[test]
fn a_set_is_judged_across_files_unless_each_is_asked_for() {
    let mut manifests = Manifests::from_text("one.yaml", &manifest("Redis", "a", ""));
    manifests.add_text("two.yaml", &manifest("Redis", "a, namespace: tenant-x", ""));
    let errors = |options: LintOptions| validator().lint(&manifests, &options).has_errors();
    let in_x = LintOptions::default().with_namespace("tenant-x");
    assert!(errors(in_x.clone()));
    assert!(!errors(in_x.clone().with_each(true)));
    assert!(!errors(LintOptions::default().with_namespace("tenant-y")));
    let report = validator().lint(&manifests, &in_x);
    assert_eq!(
        &*report
            .findings()
            .iter()
            .next()
            .unwrap()
            .location
            .as_ref()
            .unwrap()
            .file,
        "two.yaml"
    );
}

#[test]
fn faults_of_the_file_hide_no_finding_of_the_spec() {
    let text = manifest(
        "Redis",
        "a, labels: {v: 1}",
        "  size: 1Gi\n  size: 2Gi\n  replicas: x",
    );
    assert_eq!(
        places(&lint(&format!("a: [\n---\n{text}")))[1..],
        [
            "1:5:30 metadata.labels.v",
            "1:8:3 spec.size",
            "1:9:3 spec.replicas",
        ]
    );
}

#[test]
fn what_is_written_gets_a_warning_only_where_it_surprises() {
    let cases = [
        ("  external: yes", None),
        ("  replicas: 02", None),
        ("  replicas: 1e1", None),
        ("  replicas: 010", Some("octal")),
        ("  postgresql: {parameters: {ssl: on}}", Some("boolean")),
        ("  postgresql: {parameters: {ssl: 'on'}}", None),
        ("  storageClass: 1e3", Some("number")),
        ("  storageClass: 1.10", Some("number")),
        ("  users: {no: {}}", Some("`false`")),
        ("  users:\n    a:\n      password: !x1", Some("tag")),
        (
            "  users:\n    a:\n      password: abc #def",
            Some("comment"),
        ),
        ("  replicas: 2 #two", None),
        ("  replicas: 2\nsize: 9Gi", Some("under `spec`")),
        (
            "  replicas: 2\nnamespace: tenant-a",
            Some("under `metadata`"),
        ),
        ("sepc: {replicas: 2}", Some("did you mean `spec`")),
        ("status: {}", None),
        (
            "  replicas: 3\n  <<: {replicas: 2}",
            Some("line 5 is ignored"),
        ),
        ("  <<: {replicas: 2}\n  replicas: 3", None),
    ];
    for (spec, expected) in cases {
        let report = lint(&manifest("Postgres", "a", spec));
        let mut ours = report
            .findings()
            .iter()
            .filter(|f| f.rule.starts_with("manifest."));
        match (ours.next(), expected) {
            (Some(finding), Some(word)) => assert!(finding.message.contains(word), "{finding:?}"),
            (found, _) => assert_eq!(found.is_some(), expected.is_some(), "{spec}"),
        }
    }
}
