//! Manifests that people wrote for real clusters.

use cozystack::{
    PlatformVersion, catalog,
    validate::{LintOptions, Manifests, Severity, Validator},
};
use serde_json::{Value, json};

use crate::{
    linting::validator,
    support::{conformance_dir, json_lines},
};

fn read(name: &str) -> Manifests {
    Manifests::from_path(conformance_dir().join(format!("cases/manifests/{name}.yaml"))).unwrap()
}

/// Each file with the end of a path and a word that one of its errors must have.
const EXPECTED: [(&str, Option<(&str, &str)>); 16] = [
    ("gitops-cms-postgres", None),
    ("gitops-authorization-postgres", None),
    ("gitops-clickhouse", None),
    ("gitops-observability", None),
    ("gitops-core-services", None),
    ("gitops-stage-tenants", None),
    (
        "gitops-runner-postgres",
        Some(("metadata.namespace", "tenant")),
    ),
    (
        "docs-kubernetes-quick-start",
        Some(("ephemeralStorage", "diskSize")),
    ),
    ("docs-kubernetes-upgrade", Some(("spec.version", ""))),
    ("docs-vminstance-api-reference", Some(("disks[0]", ""))),
    ("docs-vminstance-quick-start", Some(("resources.cpu", ""))),
    ("docs-mysql-quick-start", Some(("kind", "MariaDB"))),
    ("docs-redis-api-reference", None),
    ("docs-kafka-quick-start", None),
    ("docs-nats-quick-start", None),
    ("docs-clickhouse-quick-start", None),
];

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn real_manifests_get_their_verdicts() {
    for (name, expected) in EXPECTED {
        let report = validator().lint(&read(name), &LintOptions::default());
        let mut errors = report
            .findings()
            .iter()
            .filter(|f| f.severity == Severity::Error);
        let as_expected = match expected {
            Some((path, word)) => {
                errors.any(|f| f.path.to_string().ends_with(path) && f.message.contains(word))
            }
            None => errors.next().is_none(),
        };
        assert!(as_expected, "{name}:\n{}", report.json_lines());
        for finding in report
            .findings()
            .iter()
            .filter(|f| f.path.to_string() == "spec.running")
        {
            assert_eq!(finding.severity, Severity::Warning);
        }
    }
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn real_manifests_are_read_as_written() {
    let objects = |name| read(name).objects().unwrap();
    let has = |name, wanted: &str| Value::from(objects(name)).to_string().contains(wanted);
    let postgres = ["gitops-cms-postgres", "gitops-authorization-postgres"];
    for wanted in [r#":"on""#, r#""cpu":2,"#, ":{}"] {
        assert!(postgres.iter().any(|name| has(name, wanted)), "{wanted}");
    }
    assert!(
        postgres
            .iter()
            .any(|name| objects(name).len() > read(name).applications().unwrap().len())
    );
    assert!(has("gitops-clickhouse", "clusterDomain"));
    assert_eq!(
        objects("docs-redis-api-reference")[0].get("spec"),
        Some(&json!(null))
    );
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn public_reports_get_their_findings_from_a_lint() {
    let version: PlatformVersion = "1.6.2".parse().unwrap();
    let validator = Validator::new(catalog::builtin_for(version));
    let lint = |name: &str| {
        let path = conformance_dir().join("cases/reports").join(name);
        validator.lint(
            &Manifests::from_path(path).unwrap(),
            &LintOptions::default(),
        )
    };
    assert!(lint("kustomize").findings().is_empty());
    let is_missed = |case: &Value| {
        let report = lint(case["file"].as_str().unwrap());
        let path = case["path"].as_str().unwrap().parse().unwrap();
        let at_path = report
            .findings()
            .iter()
            .filter(|f| f.path.starts_with(&path));
        let gravest = at_path.map(|finding| finding.severity).max();
        case["expect"] != gravest.map_or("clean", Severity::as_str)
    };
    let cases = json_lines("cases/reports/index.jsonl").into_iter();
    let missed: Vec<_> = cases
        .filter(is_missed)
        .map(|case| case["file"].clone())
        .collect();
    assert_eq!(missed, [""; 0]);
}
