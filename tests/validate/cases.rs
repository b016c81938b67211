//! `tests/rules/<kind>.yaml`: for each rule, specs that it flags and specs that it passes.
//!
//! `CONTRIBUTING.md` describes the format.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use cozystack::{
    API_VERSION, Catalog, DynamicApp, PlatformVersion, Release, catalog,
    validate::{ClusterFacts, Findings, RuleInfo, Validator, rules},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::brief;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    rule: String,
    releases: Option<Vec<PlatformVersion>>,
    /// Each case, by the path of its finding.
    #[serde(default)]
    flags: BTreeMap<String, Value>,
    #[serde(default)]
    passes: Vec<Value>,
}

/// The entries of each kind. A file's name is its kind in snake case.
fn entries() -> Vec<(String, Entry)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules");
    let files = fs::read_dir(root).unwrap().map(|file| file.unwrap().path());
    let catalogs: Vec<_> = Release::ALL.iter().copied().map(catalog::builtin).collect();
    let mut all = Vec::new();
    for file in files {
        let stem = file.file_stem().unwrap().to_str().unwrap().replace('_', "");
        let mut kinds = catalogs
            .iter()
            .flat_map(Catalog::definitions)
            .map(|each| each.kind().to_owned());
        let kind = kinds.find(|kind| kind.eq_ignore_ascii_case(&stem));
        let kind = kind.unwrap_or_else(|| panic!("{} is named after no kind", file.display()));
        let entries: Vec<Entry> = serde_saphyr::from_str(&fs::read_to_string(&file).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        all.extend(entries.into_iter().map(|entry| (kind.clone(), entry)));
    }
    all
}

/// The newest patch of each line on which the rule holds and the kind exists.
fn releases(rule: &RuleInfo, kind: &str) -> Vec<PlatformVersion> {
    let newest = |line: &Release| {
        let patches = rule.versions.patches();
        patches.filter(|patch| patch.release() == *line).last()
    };
    let serves = |patch: &PlatformVersion| catalog::builtin_for(*patch).get(kind).is_some();
    Release::ALL
        .iter()
        .filter_map(newest)
        .filter(serves)
        .collect()
}

/// What `$facts: true` gives: a cluster that has next to nothing.
fn sparse_cluster() -> ClusterFacts {
    ClusterFacts::new()
        .with_instance_type("u1.nano", 1, "512Mi")
        .with_instance_type("u1.large", 2, "8Gi")
        .with_instance_profiles(["debian"])
        .with_storage_classes(["replicated"])
        .with_options("vmdisk", ["system"])
        .with_options("storagepool", ["hot"])
        .with_publishing_namespace("tenant-acme")
        .with_platform_domain("example.org")
        .with_tenant_domain("")
        .with_etcd(false)
        .with_module("ingress", false)
        .with_module("monitoring", false)
        .with_module("seaweedfs", false)
        .with_tenant_quota("memory", "8Gi")
        .with_cluster_admin(false)
        .with_gateway(true)
        .with_keda(false)
        .with_oidc(false)
}

/// A name and a namespace that the kind accepts.
fn default_metadata(kind: &str) -> Value {
    let catalog = catalog::builtin(Release::V1_7);
    let module = catalog
        .get(kind)
        .and_then(|definition| definition.facts().module.as_ref());
    let (name, namespace) = match (kind, module) {
        ("BootBox", _) => ("bootbox", "tenant-root"),
        ("KubernetesNodes", _) => ("prod-web", "tenant-acme"),
        (_, Some(module)) => (module.name.as_str(), "tenant-acme"),
        _ => ("app", "tenant-acme"),
    };
    json!({"name": name, "namespace": namespace})
}

fn object(kind: &str, mut metadata: Value, case: &Value) -> DynamicApp {
    let mut spec = case.as_object().unwrap().clone();
    if let Some(Value::Object(own)) = spec.get("$metadata") {
        metadata.as_object_mut().unwrap().extend(own.clone());
    }
    spec.retain(|key, _| !key.starts_with('$'));
    let manifest =
        json!({"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec});
    DynamicApp::from_json(manifest).unwrap()
}

fn check(validator: &Validator, kind: &str, case: &Value) -> Findings {
    let mut validator = validator.clone();
    if case.get("$facts").is_some() {
        validator = validator.with_facts(sparse_cluster());
    }
    for rule in case["$allow"].as_array().into_iter().flatten() {
        validator = validator.allow(rule.as_str().unwrap());
    }
    let neighbour = |other: &Value| {
        let metadata = json!({"name": other[1], "namespace": "tenant-acme"});
        object(other[0].as_str().unwrap(), metadata, &other[2])
    };
    let beside = case["$beside"].as_array().into_iter().flatten();
    let existing: Vec<_> = beside.map(neighbour).collect();
    let own = |case| object(kind, default_metadata(kind), case);
    validator.check_write(&own(case), case.get("$old").map(own).as_ref(), &existing)
}

/// Runs every case, each through `around` with its kind, and gives what went wrong.
pub(crate) fn run(mut around: impl FnMut(&str, &mut dyn FnMut())) -> Vec<String> {
    let rules = rules();
    let mut validators = BTreeMap::new();
    let mut failures = Vec::new();
    for (kind, entry) in entries() {
        let kind = kind.as_str();
        let id = &entry.rule;
        let rule = rules.iter().find(|rule| rule.id == id).expect(id);
        let releases = entry.releases.unwrap_or_else(|| releases(rule, kind));
        assert!(!releases.is_empty(), "{kind} {id} runs on no release");
        for release in releases {
            let new = || Validator::new(catalog::builtin_for(release));
            let validator = &*validators.entry(release).or_insert_with(new);
            let flagged = entry.flags.iter().map(|(path, case)| (Some(path), case));
            for (path, case) in flagged.chain(entry.passes.iter().map(|case| (None, case))) {
                let mut findings = Findings::new();
                around(kind, &mut || findings = check(validator, kind, case));
                let mut own = findings.iter().filter(|finding| finding.rule == *id);
                let is_right = match path {
                    Some(path) => own.any(|finding| finding.path.to_string() == *path),
                    None => own.next().is_none() && !findings.has_errors(),
                };
                if !is_right {
                    let wanted = path.map_or("a pass", String::as_str);
                    let got = brief(&findings);
                    failures.push(format!(
                        "{kind} {id} on {release}: wanted {wanted} for {case}, got {got:?}"
                    ));
                }
            }
        }
    }
    failures
}

#[test]
fn each_case_gets_its_verdict() {
    let failures = run(|_, check| check());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_rule_has_both_cases_for_each_of_its_kinds() {
    // No small spec of a built-in kind shows these.
    const TESTED_ELSEWHERE: [&str; 10] = [
        "backup.",
        "k8s.oidc-user-count",
        "change.refused",
        "manifest.",
        "quota.",
        "release.unknown-kind",
        "schema.",
        "set.duplicate",
        "settings.",
        "vm.boots-halted",
    ];
    let entries = entries();
    let having = |has_cases: fn(&Entry) -> bool| -> BTreeSet<_> {
        let entries = entries.iter().filter(|(_, entry)| has_cases(entry));
        entries
            .map(|(kind, entry)| (entry.rule.as_str(), kind.as_str()))
            .collect()
    };
    let flagged = having(|entry| !entry.flags.is_empty());
    let passed = having(|entry| !entry.passes.is_empty());
    let covered: BTreeSet<_> = flagged.intersection(&passed).copied().collect();
    let mut missing = Vec::new();
    for rule in rules() {
        if TESTED_ELSEWHERE
            .iter()
            .any(|start| rule.id.starts_with(start))
        {
            continue;
        }
        // A rule for any kind reads nothing that is peculiar to one, so one kind shows it.
        if rule.kinds.is_empty() && !covered.iter().any(|(id, _)| *id == rule.id) {
            missing.push(rule.id.to_owned());
        }
        for kind in &rule.kinds {
            if !covered.contains(&(rule.id, *kind)) && !releases(&rule, kind).is_empty() {
                missing.push(format!("{} {kind}", rule.id));
            }
        }
    }
    assert!(missing.is_empty(), "no cases for:\n{}", missing.join("\n"));
}
