//! The chart rules read durations, addresses, versions and amounts out of any spec.

use cozystack::{
    DynamicApp, Release, catalog,
    strategy::{Mix, any_spec_with},
    validate::{Impact, Upgrade, Validator},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    fuzzer::fuzz,
    support::mutation::{self, assert_printable},
};

const TEXTS: &[&str] = &[
    "a",
    "1h30m",
    "50%",
    "10.0.0.0/8",
    "fd00::/64",
    "10.0.0.1:80",
    "v1.35",
    "7.3.63",
    "1.5Gi",
    "100m",
    "u1.medium",
    "a@b.example",
    "https://u:p@a.example/b?c",
    "0 2 * * *",
    "a.b/c=d",
    "#cloud-config\na: b",
];
const PIECES: &[&str] = &[
    "0", "9", "-", ".", "/", ":", "%", "e", "e1000", "µs", "{{", "'", "[", "#",
];

/// Puts these texts and numbers in place of a spec's own, in turn. `None` leaves one as it is.
fn scramble(value: &mut Value, with: &mut impl Iterator<Item = Option<(String, Value)>>) {
    match value {
        Value::Object(members) => members.values_mut().for_each(|each| scramble(each, with)),
        Value::Array(items) => items.iter_mut().for_each(|each| scramble(each, with)),
        _ => match (with.next().flatten(), value) {
            (Some((text, _)), value @ Value::String(_)) => *value = text.into(),
            (Some((_, number)), value @ Value::Number(_)) => *value = number,
            _ => {}
        },
    }
}

fn case() -> impl Strategy<Value = (Release, String, [Value; 2])> {
    let text = || mutation::text(TEXTS, PIECES);
    let numbers = mutation::pieces(json!([-1, 0.5, i64::MAX, i64::MIN, u64::MAX, 1e308]));
    let scalars = prop::collection::vec(prop::option::weighted(0.33, (text(), numbers)), 0..60);
    let edits = mutation::json_edits(1, text(), mutation::pieces(json!([{}, [{}], "a"])));
    let damage = (scalars, edits).boxed();
    let mut kinds = Vec::new();
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let shaped = any_spec_with(definition, Mix::default().unknowns(0.1));
            let spec = (shaped, damage.clone()).prop_map(|(mut spec, (scalars, edits))| {
                scramble(&mut spec, &mut scalars.into_iter());
                mutation::edited_json(spec, edits)
            });
            let kind = Just(definition.kind().to_owned());
            kinds.push((Just(*release), kind, [spec.clone(), spec]));
        }
    }
    prop::strategy::Union::new(kinds)
}

#[test]
fn any_spec_gets_printable_findings_that_include_the_schemas() {
    let validators: Vec<_> = Release::ALL
        .iter()
        .map(|r| Validator::new(catalog::builtin(*r)))
        .collect();
    let newest = catalog::builtin(Release::Next);
    let upgrades: Vec<_> = validators
        .iter()
        .map(|v| Upgrade::new(v.catalog().clone(), newest.clone()).unwrap())
        .collect();
    fuzz(500, case(), |(release, kind, specs)| {
        let position = Release::ALL.iter().position(|r| r == release).unwrap();
        let validator = &validators[position];
        let [old, new] = specs
            .clone()
            .map(|spec| DynamicApp::new(kind, "a").with_spec(spec));

        let findings = validator.check(&new);
        // What only some patches of a line refuse is a warning.
        for refused in validator.check_schema(&new) {
            let mut at_path = findings.iter().filter(|found| found.path == refused.path);
            assert!(
                at_path.any(|found| found.severity >= refused.severity),
                "{refused}"
            );
        }
        let of_update = validator.check_write(&new, Some(&old), &[]);
        findings.iter().chain(&of_update).for_each(assert_printable);
        let impact = Impact::of_change(validator.catalog(), &old, &new);
        impact.destroys().iter().for_each(assert_printable);
        upgrades[position].convert(&[new]);
        !findings.has_errors()
    });
}
