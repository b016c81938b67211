//! An example for every rule, and near misses that must pass.
//!
//! In the files, a line `[Kind name release...]` opens a section. Each line after it is a rule, the
//! path of its finding and a spec, or `fine` and a spec that gets no finding at all. The example of a
//! `trap.` rule gets no error. Beside the spec's keys
//! may stand `$metadata`, `$old` (the spec that it replaces), `$beside` (objects that exist)
//! and `$facts` (those of [`sparse_cluster`] are given).

use std::collections::BTreeSet;

use cozystack::{
    API_VERSION, DynamicApp, Release, catalog,
    validate::{ClusterFacts, Findings, rules},
};
use serde_json::{Value, json};

use crate::{app, brief, validator};

const FILES: [&str; 4] = [
    include_str!("any_kind.txt"),
    include_str!("clusters.txt"),
    include_str!("data.txt"),
    include_str!("infrastructure.txt"),
];

fn sparse_cluster() -> ClusterFacts {
    ClusterFacts::new()
        .with_instance_type("u1.nano", 1, "512Mi")
        .with_instance_profiles(["debian"])
        .with_storage_classes(["replicated"])
        .with_options("vmdisk", ["system"])
        .with_publishing_namespace("tenant-acme")
        .with_platform_domain("example.org")
        .with_tenant_domain("")
        .with_etcd(false)
        .with_gateway(true)
        .with_keda(false)
        .with_oidc(false)
}

fn object(kind: &str, name: &str, spec: &Value) -> DynamicApp {
    let mut spec = spec.as_object().unwrap().clone();
    let mut metadata = json!({"name": name, "namespace": "tenant-acme"});
    if let Some(Value::Object(own)) = spec.get("$metadata") {
        metadata.as_object_mut().unwrap().extend(own.clone());
    }
    spec.retain(|key, _| !key.starts_with('$'));
    DynamicApp::from_json(
        json!({"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}),
    )
    .unwrap()
}

fn judge(kind: &str, name: &str, release: Release, example: &Value) -> Findings {
    let facts = if example.get("$facts").is_some() {
        sparse_cluster()
    } else {
        ClusterFacts::new()
    };
    let old = example.get("$old").map(|old| object(kind, name, old));
    let beside = example["$beside"].as_array().into_iter().flatten();
    let existing: Vec<_> = beside
        .map(|other| {
            object(
                other[0].as_str().unwrap(),
                other[1].as_str().unwrap(),
                &other[2],
            )
        })
        .collect();
    let validator = validator(release).with_facts(facts);
    validator.check_write(&object(kind, name, example), old.as_ref(), &existing)
}

fn lines() -> impl Iterator<Item = &'static str> {
    FILES
        .into_iter()
        .flat_map(str::lines)
        .filter(|line| !line.is_empty())
}

#[test]
fn each_example_gets_its_finding() {
    let (mut section, mut failures) = (Vec::new(), Vec::new());
    for line in lines() {
        if let Some(heading) = line.strip_prefix('[') {
            section = heading.trim_end_matches(']').split(' ').collect();
            continue;
        }
        let (expected, spec) = line.split_at(line.find(" {").expect(line));
        let example: Value = serde_saphyr::from_str(spec.trim()).expect(line);
        for release in &section[2..] {
            let findings = judge(section[0], section[1], release.parse().unwrap(), &example);
            let found = brief(&findings);
            let is_right = if expected == "fine" {
                found.is_empty()
            } else {
                let is_trap = expected.starts_with("trap.");
                found.iter().any(|each| each == expected) && !(is_trap && findings.has_errors())
            };
            if !is_right {
                failures.push(format!(
                    "{} on {release}: {line}\n    got {found:?}",
                    section[0]
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_rule_has_an_example() {
    let shown: BTreeSet<_> = lines().filter_map(|line| line.split(' ').next()).collect();
    let is_tested_elsewhere = |id: &str| {
        id.starts_with("schema.")
            || id.starts_with("manifest.")
            || [
                "set.duplicate",
                "change.",
                "secret.",
                "settings.",
                "quota.",
                "vm.",
                "value.",
            ]
            .iter()
            .any(|start| id.starts_with(start))
    };
    let ids = rules().into_iter().map(|rule| rule.id);
    let missing: Vec<_> = ids
        .filter(|id| !shown.contains(id) && !is_tested_elsewhere(id))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_built_in_kind_has_the_rules_that_all_charts_share() {
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let stray = app(definition.kind(), "a", json!({"cozy-lib": 1}));
            let stray = cozystack::Application::with_namespace(stray, "default");
            let found = brief(&validator(*release).check(&stray)).join(", ");
            assert!(
                found.contains("common.library-key") && found.contains("metadata.namespace"),
                "{}: {found}",
                definition.kind()
            );
        }
    }
}
