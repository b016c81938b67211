//! What holds for any spec of any kind.

use cozystack::{Release, catalog, validate::Validator};
use serde_json::{Value, json};

use crate::{
    converting::{app, upgrade},
    support::specs::SpecGenerator,
};

/// Puts a value of any shape in place of some part of a spec.
fn damage(value: &mut Value, generator: &mut SpecGenerator) {
    let junk = [
        json!(null),
        json!(false),
        json!("x"),
        json!(1.5),
        json!([{}]),
        json!({"a": []}),
    ];
    let count = value.as_object().map_or(0, |members| members.len());
    match value
        .as_object_mut()
        .filter(|_| count > 0 && generator.rng.u8(..8) > 0)
    {
        Some(members) => damage(
            members
                .values_mut()
                .nth(generator.rng.usize(..count))
                .unwrap(),
            generator,
        ),
        None => *value = junk[generator.rng.usize(..junk.len())].clone(),
    }
}

#[test]
fn nothing_changes_without_a_note_and_no_error_goes_unreported() {
    let mut generator = SpecGenerator::new(11);
    let pairs = Release::ALL
        .iter()
        .flat_map(|from| Release::ALL.iter().map(move |to| (*from, *to)));
    for (from, to) in pairs.filter(|(from, to)| from <= to) {
        let (upgrade, target) = (upgrade(from, to), Validator::new(catalog::builtin(to)));
        for definition in catalog::builtin(from)
            .definitions()
            .flat_map(|each| [each; 12])
        {
            let mut spec = generator.spec(definition.schema());
            if generator.rng.bool() {
                damage(&mut spec, &mut generator);
            }
            let given = [app(definition.kind(), "a", spec)];
            let conversion = upgrade.convert(&given);
            let (converted, notes) = (conversion.applications(), conversion.report().notes());

            let members = given[0].spec.as_object().into_iter().flatten();
            for (key, _) in members.filter(|(key, value)| converted[0].spec.get(key) != Some(value))
            {
                let path = cozystack::Path::spec().key(key);
                assert!(
                    notes.iter().any(|note| note.path.starts_with(&path)),
                    "{key} of {given:?}"
                );
            }
            let errors = target.check_set(converted, &[]).errors().count();
            assert_eq!(
                notes.iter().filter(|note| note.rule.is_some()).count(),
                errors
            );
            if from == to {
                assert_eq!((converted, notes.len()), (&given[..], errors));
            }
        }
    }
}
