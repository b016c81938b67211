//! Whatever a spec holds, no rule panics, quotes a secret or lets a control character through.

use std::cell::Cell;

use cozystack::{
    Definition, Path, Release, catalog,
    strategy::{Mix, any_spec_with},
    validate::{ClusterFacts, rules},
};
use proptest::{prelude::*, prop_oneof};
use serde_json::{Map, Value, json};

use crate::{
    app,
    support::{mutation, property},
    validator,
};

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

fn text() -> BoxedStrategy<String> {
    mutation::text(&PIECES, &PIECES)
}

/// Specs of the schema's shape, with up to `edits` places replaced by arbitrary JSON.
pub(crate) fn damaged_spec(
    definition: &Definition,
    mix: Mix,
    edits: usize,
) -> BoxedStrategy<Value> {
    let odd = json!([null, true, -1, 0, 0.5, 1e308, u64::MAX, i64::MIN, [], [null], {}, {"": 1}]);
    let pieces = prop_oneof![mutation::pieces(odd), text().prop_map(Value::from)];
    let edits = mutation::json_edits(edits, text(), pieces);
    (any_spec_with(definition, mix), edits)
        .prop_map(|(spec, edits)| mutation::edited_json(spec, edits))
        .boxed()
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
            let spec = damaged_spec(definition, Mix::default().written(0.8), 10);
            property::check(20, &(text(), spec.clone(), spec), |(name, new, old)| {
                let [new, old] = [new, old].map(|spec| app(definition.kind(), &name, spec));
                let updating = informed.check_write(&new, Some(&old), std::slice::from_ref(&old));
                for finding in updating.iter().chain(&plain.check_set(&[new, old], &[])) {
                    prop_assert!(
                        !finding.to_string().contains(char::is_control),
                        "{finding:?}"
                    );
                    let rule = listed.binary_search_by_key(&finding.rule.as_str(), |rule| rule.id);
                    let rule = &listed[rule.expect(&finding.rule)];
                    let is_for_some_patches = finding.message.starts_with("on 1.");
                    prop_assert!(
                        rule.severity == finding.severity || is_for_some_patches,
                        "{finding}"
                    );
                    prop_assert!(rule.releases.contains(release), "{finding}");
                }
                Ok(())
            });
        }
    }
}

#[test]
fn no_finding_quotes_a_secret() {
    let at_secrets = Cell::new(0);
    let secret = prop_oneof![
        1 => Just(json!(73_317_331)),
        4 => (text(), text()).prop_map(|(before, after)| json!(format!("{before}73317331{after}"))),
    ];
    for release in Release::ALL {
        let validator = validator(*release).with_facts(facts());
        for definition in catalog::builtin(*release).definitions() {
            let specs = any_spec_with(definition, Mix::default().written(0.9).nulls(0.0));
            property::check(20, &(specs, &secret), |(mut spec, secret)| {
                let secrets = definition.secrets(&spec).into_iter();
                let paths: Vec<_> = secrets.filter_map(|(path, _)| path.within_spec()).collect();
                for path in &paths {
                    prop_assert!(path.set(&mut spec, secret.clone()));
                }
                let findings = validator.check(&app(definition.kind(), "a", spec));
                let said = format!("{findings} {findings:?} {}", json!(findings));
                prop_assert!(!said.contains("73317331"), "{findings}");
                let places = findings
                    .iter()
                    .filter_map(|finding| finding.path.within_spec());
                at_secrets.update(|count| {
                    count + places.filter(|path: &Path| paths.contains(path)).count()
                });
                Ok(())
            });
        }
    }
    assert!(
        at_secrets.get() > 100,
        "only {at_secrets:?} findings stood at a secret"
    );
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
