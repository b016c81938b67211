//! The validator against what Helm did with the v1.6.2 charts.

use std::{collections::BTreeSet, fs};

use cozystack::{
    DynamicApp, Path, Quantity,
    schema::Segment,
    validate::{ClusterFacts, Finding, Findings, Severity, rules},
};
use serde_json::{Value, json};

use crate::{V1_6_2, app, support, validator};

fn cases() -> Vec<Value> {
    let files = [
        "cases/verdicts-apps.jsonl",
        "cases/verdicts-kubernetes.jsonl",
    ];
    files.into_iter().flat_map(support::json_lines).collect()
}

fn manifest(case: &Value) -> DynamicApp {
    DynamicApp::from_json(case["manifest"].clone()).unwrap()
}

/// Checks a case alone, and as a set of one.
fn check(case: &Value, facts: ClusterFacts) -> Findings {
    let validator = validator(V1_6_2).with_facts(facts);
    validator.check_set(&[manifest(case)], &[])
}

fn shipped_instance_types() -> serde_json::Map<String, Value> {
    let file = support::conformance_dir().join("upstream/instancetypes.json");
    serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap()
}

/// The surroundings that the cases assume.
fn world(case: &Value) -> ClusterFacts {
    let namespace = &case["manifest"]["metadata"]["namespace"];
    let facts = ClusterFacts::new()
        .with_platform_domain("example.org")
        .with_tenant_domain("acme.example.org")
        .with_options("vmdisk", ["system", "data", "installer"])
        .with_oidc(case["given"]["oidcEnabled"] != false && namespace != "tenant-nosso")
        .with_proxy_protocol(namespace == "tenant-edge")
        .with_publishing_namespace(if namespace == "tenant-edge" {
            "tenant-edge"
        } else {
            "tenant-root"
        });
    let size = |value: &Value| Quantity::from_json(value).unwrap();
    let types = shipped_instance_types().into_iter();
    types.fold(facts, |facts, (name, shape)| {
        facts.with_instance_type(name, size(&shape["cpu"]), size(&shape["memory"]))
    })
}

/// A path as the cases write it, with no key escaped.
fn dotted(path: &Path) -> String {
    let parts = path.segments().iter().map(|segment| match segment {
        Segment::Key(key) => format!(".{key}"),
        Segment::Index(index) => format!("[{index}]"),
    });
    parts.collect::<String>()[1..].to_owned()
}

/// At the case's path, or at another field of the case's rule.
fn is_at_fault(finding: &Finding, fault: &Value) -> bool {
    dotted(&finding.path) == fault["path"] || finding.rule == fault["rule"]
}

fn assert_none(what: &str, failures: &[String]) {
    assert!(
        failures.is_empty(),
        "{} {what}:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn no_accepted_case_gets_an_error_unless_a_later_step_refuses_it() {
    let list = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/validate/refused_later.tsv"
    );
    let list = fs::read_to_string(list).unwrap();
    let mut refused: BTreeSet<_> = list
        .lines()
        .filter_map(|line| Some(line.split_once('\t')?.0))
        .collect();
    let mut failures = Vec::new();
    for case in cases().iter().filter(|case| case["verdict"] == "accept") {
        let is_refused = refused.remove(case["id"].as_str().unwrap());
        for facts in [ClusterFacts::new(), world(case)] {
            let findings = check(case, facts);
            if findings.has_errors() != is_refused {
                failures.push(format!(
                    "{}: {:?}",
                    case["id"],
                    findings.errors().next().map(ToString::to_string)
                ));
            }
        }
    }
    failures.extend(refused.iter().map(|id| format!("{id} is no accepted case")));
    assert_none("wrong verdicts", &failures);
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_case_that_the_object_decides_gets_an_error_at_its_fault() {
    let is_decided = |case: &&Value| case["verdict"] == "reject" && case["needs"] == json!([]);
    let missed = |case: &Value| {
        let findings = check(case, ClusterFacts::new());
        let is_found = findings.errors().any(|error| is_at_fault(error, case));
        (!is_found).then(|| {
            format!(
                "{} {} {}: {findings}",
                case["id"], case["rule"], case["path"]
            )
        })
    };
    let failures: Vec<_> = cases()
        .iter()
        .filter(is_decided)
        .filter_map(missed)
        .collect();
    assert_none("missed", &failures);
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn facts_decide_the_cases_that_need_them() {
    let decided_by_facts = [
        "group.cpu-budget",
        "group.instance-type-exists",
        "group.memory-budget",
        "ingress.proxy-protocol-on-host",
        "k8s.oidc-platform",
        "monitoring.inner-oidc-system",
        "vm-instance.disk-exists",
        "vm-instance.instance-type-exists",
    ];
    let cases = cases();
    for rule in decided_by_facts {
        let needing = cases
            .iter()
            .filter(|case| case["rule"] == rule && case["needs"] != json!([]));
        let needing: Vec<_> = needing.collect();
        assert!(!needing.is_empty(), "no case of {rule}");
        for case in needing {
            let findings = check(case, ClusterFacts::new());
            assert!(
                findings
                    .errors()
                    .all(|error| error.rule.starts_with("value.")),
                "{}",
                case["id"]
            );
            let findings = check(case, world(case));
            assert!(
                findings.errors().any(|error| error.rule == rule),
                "{}",
                case["id"]
            );
        }
    }
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_case_that_fails_after_rendering_gets_a_finding() {
    let missed = |case: &Value| {
        let later = &case["later"];
        let needs_domains = later["rule"] == "later.ingress-host-policy";
        let findings = check(
            case,
            if needs_domains {
                world(case)
            } else {
                ClusterFacts::new()
            },
        );
        let is_found = findings.iter().any(|f| {
            (f.rule == later["rule"]
                || f.rule.starts_with("value.")
                || f.rule == "later.name-yaml-word")
                && dotted(&f.path) == later["path"]
        });
        (!is_found).then(|| format!("{later}: {findings}"))
    };
    let cases = support::json_lines("cases/verdicts-after-render.jsonl");
    assert_none(
        "missed",
        &cases.iter().filter_map(missed).collect::<Vec<_>>(),
    );
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn a_rule_on_what_fails_after_rendering_is_an_error_only_where_that_was_checked() {
    let page = support::conformance_dir().join("platform/rules-kubernetes.md");
    let page = fs::read_to_string(page).unwrap();
    let rows: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with("| `later."))
        .collect();
    assert_eq!(rows.len(), 19);
    let rules = rules();
    for row in rows {
        let id = row.split('`').nth(1).unwrap();
        let rule = rules.iter().find(|rule| rule.id == id).expect(id);
        let is_checked = row.rsplit('|').nth(1).unwrap().contains("checked");
        assert_eq!(rule.severity == Severity::Error, is_checked, "{id}");
    }
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn the_sizes_behind_the_warning_are_those_that_the_platform_ships() {
    let validator = validator(V1_6_2);
    for (name, shape) in shipped_instance_types() {
        let kubelet = json!({"kubeReservedMemory": "1Ti", "kubeReservedCpu": "100"});
        let spec = json!({"cluster": "prod", "instanceType": name, "kubelet": kubelet});
        let said = validator
            .check(&app("KubernetesNodes", "prod-a", spec))
            .to_string();
        let amount = |key| Quantity::from_json(&shape[key]).unwrap().to_f64().unwrap();
        assert!(
            said.contains(&format!("node's {}Mi", amount("memory") / 1_048_576.0)),
            "{name}: {said}"
        );
        assert!(
            said.contains(&format!("node's {}m", amount("cpu") * 1000.0)),
            "{name}: {said}"
        );
    }
}
