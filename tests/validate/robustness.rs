//! Whatever a spec holds, no rule panics, quotes a secret or lets a control character through.

use cozystack::{
    Release, catalog,
    validate::{ClusterFacts, rules},
};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::{app, support::specs::SpecGenerator, validator};

const PIECES: [&str; 44] = [
    "",
    " ",
    "\n",
    "\t",
    "\u{1b}",
    "é",
    "💥",
    ":",
    ": ",
    " #",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "{",
    "}",
    "&",
    "*",
    "|",
    "-",
    "- ",
    "/",
    ".",
    "=",
    ",",
    "%",
    "0",
    "1",
    "9999999999999999999999",
    "e",
    "1e999",
    "m",
    "Gi",
    "s",
    "v",
    "a",
    "::",
    "/0",
    "proxmox",
    "MultiZone",
    "CustomConfig",
    "--emulated-version=",
    "--requestheader-uid-headers=",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..4))
        .map(|_| PIECES[rng.usize(..PIECES.len())])
        .collect()
}

fn anything(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 8 } else { 10 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => [
            json!(-1),
            json!(0),
            json!(0.5),
            json!(1e308),
            json!(u64::MAX),
            json!(i64::MIN),
        ][rng.usize(..6)]
        .clone(),
        3..8 => text(rng).into(),
        8 => (0..rng.usize(..3))
            .map(|_| anything(rng, depth - 1))
            .collect(),
        _ => (0..rng.usize(..3))
            .map(|_| (text(rng), anything(rng, depth - 1)))
            .collect(),
    }
}

/// Replaces a share of the values inside a spec with arbitrary JSON.
pub(crate) fn damage(value: &mut Value, rng: &mut Rng, share: f64) {
    let inner: Vec<&mut Value> = match value {
        Value::Object(members) => members.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => return,
    };
    for value in inner {
        if rng.f64() < share {
            *value = anything(rng, 2);
        } else {
            damage(value, rng, share);
        }
    }
}

fn facts() -> ClusterFacts {
    ClusterFacts::new()
        .with_instance_type("text", "not a size", 0)
        .with_storage_classes(["local"])
        .with_tenant_domain("")
        .with_oidc(false)
}

#[test]
fn no_spec_makes_a_rule_panic() {
    let listed = rules();
    for release in Release::ALL {
        let plain = validator(*release);
        let informed = plain
            .clone()
            .with_facts(facts())
            .not_known_yet("spec.size".parse().unwrap());
        for definition in catalog::builtin(*release).definitions() {
            let mut old = app(definition.kind(), "a", json!({}));
            for seed in 0..120 {
                let mut specs = SpecGenerator::new(seed);
                specs.density = 0.8;
                let mut spec = specs.spec(definition.schema());
                match seed % 10 {
                    0 => spec = anything(&mut specs.rng, 4),
                    step => damage(&mut spec, &mut specs.rng, step as f64 / 25.0),
                }
                let new = app(definition.kind(), &text(&mut specs.rng), spec);
                let findings = match seed % 3 {
                    0 => plain.check(&new),
                    1 => informed.check_write(&new, Some(&old), std::slice::from_ref(&old)),
                    _ => plain.check_set(&[new.clone(), old], &[]),
                };
                for finding in &findings {
                    assert!(
                        !finding.to_string().contains(char::is_control),
                        "{finding:?}"
                    );
                    let rule = listed.binary_search_by_key(&finding.rule.as_str(), |rule| rule.id);
                    let rule = &listed[rule.expect(&finding.rule)];
                    assert!(
                        (rule.severity == finding.severity || finding.message.starts_with("on 1."))
                            && rule.releases.contains(release),
                        "{finding}"
                    );
                }
                old = new;
            }
        }
    }
}

#[test]
fn no_finding_quotes_a_secret() {
    let mut refused = 0;
    for release in Release::ALL {
        let validator = validator(*release).with_facts(facts());
        for definition in catalog::builtin(*release).definitions() {
            for seed in 0..40 {
                let mut specs = SpecGenerator::plain(seed);
                specs.density = 0.9;
                let mut spec = specs.spec(definition.schema());
                let secrets = definition.secrets(&spec).into_iter();
                let paths: Vec<_> = secrets.filter_map(|(path, _)| path.within_spec()).collect();
                for path in &paths {
                    let (before, after) = (text(&mut specs.rng), text(&mut specs.rng));
                    let secret = if seed % 5 == 0 {
                        json!(73_317_331)
                    } else {
                        json!(format!("{before}73317331{after}"))
                    };
                    assert!(path.set(&mut spec, secret));
                }
                let findings = validator.check(&app(definition.kind(), "a", spec));
                let said = format!("{findings} {findings:?} {}", json!(findings));
                assert!(!said.contains("73317331"), "{findings}");
                let is_on_secret = |path: cozystack::Path| paths.contains(&path);
                refused += findings
                    .iter()
                    .filter_map(|f| f.path.within_spec())
                    .map(is_on_secret)
                    .filter(|on| *on)
                    .count();
            }
        }
    }
    assert!(refused > 100, "only {refused} findings stood at a secret");
}

#[test]
fn every_fault_among_ten_thousand_users_is_found() {
    let names: Vec<_> = (0..10_000).map(|number| format!("user{number}")).collect();
    let users: Map<_, _> = names.iter().map(|name| (name.clone(), json!({}))).collect();
    let spec = json!({"users": users, "databases": {"shop": {"roles": {"admin": names[..5000]}}}});
    let findings = validator(Release::V1_7).check(&app("MongoDB", "shop", spec));
    assert_eq!(findings.len(), 5000);
    assert!(
        findings
            .iter()
            .all(|finding| finding.rule == "mongodb.user-role")
    );
}
