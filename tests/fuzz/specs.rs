//! The chart rules read durations, addresses, versions and amounts out of any spec.

use cozystack::{
    DynamicApp, Release, catalog,
    validate::{Impact, Upgrade, Validator},
};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    fuzzer::fuzz,
    mutation::{self, assert_printable},
    support::specs::SpecGenerator,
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

fn scramble(rng: &mut Rng, value: &mut Value) {
    let numbers = [
        json!(-1),
        json!(0.5),
        json!(i64::MAX),
        json!(i64::MIN),
        json!(u64::MAX),
        json!(1e308),
    ];
    match value {
        Value::Object(members) => members
            .values_mut()
            .for_each(|member| scramble(rng, member)),
        Value::Array(items) => items.iter_mut().for_each(|item| scramble(rng, item)),
        _ if rng.u8(..3) > 0 => {}
        Value::String(text) => *text = mutation::text(rng, TEXTS, PIECES),
        Value::Number(_) => *value = mutation::pick(rng, &numbers).clone(),
        _ => {}
    }
}

fn case(rng: &mut Rng) -> (Release, String, [Value; 2]) {
    let catalog = catalog::builtin(*mutation::pick(rng, Release::ALL));
    let definition = rng.choice(catalog.definitions()).unwrap();
    let specs = [(); 2].map(|()| {
        let mut spec = SpecGenerator::new(rng.u64(..)).spec(definition.schema());
        scramble(rng, &mut spec);
        if rng.bool() {
            let key = mutation::text(rng, TEXTS, PIECES);
            mutation::json(
                rng,
                &mut spec,
                &[&key],
                &[json!({}), json!([{}]), json!("a")],
            );
        }
        spec
    });
    (catalog.release(), definition.kind().to_owned(), specs)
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
    fuzz(500, case, |(release, kind, specs)| {
        let position = Release::ALL.iter().position(|r| r == release).unwrap();
        let validator = &validators[position];
        let [old, new] = specs
            .clone()
            .map(|spec| DynamicApp::new(kind, "a").with_spec(spec));

        let findings = validator.check(&new);
        for refused in validator.check_schema(&new) {
            assert!(
                findings.errors().any(|error| error.path == refused.path),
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
