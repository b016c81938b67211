//! What holds for any spec of any kind.

use cozystack::{Release, catalog, strategy::any_spec, validate::Validator};
use serde_json::json;

use crate::{
    converting::{app, upgrade},
    support::{
        mutation::{edited_json, json_edits, one_of, pieces},
        property::check,
    },
};

#[test]
fn nothing_changes_without_a_note_and_no_error_goes_unreported() {
    let junk = pieces(json!([null, false, "x", 1.5, [{}], {"a": []}]));
    let damage = json_edits(1, one_of(&["nodeGroups", "images", "other"]), junk);
    let pairs = Release::ALL
        .iter()
        .flat_map(|from| Release::ALL.iter().map(move |to| (*from, *to)));
    for (from, to) in pairs.filter(|(from, to)| from <= to) {
        let (upgrade, target) = (upgrade(from, to), Validator::new(catalog::builtin(to)));
        for definition in catalog::builtin(from).definitions() {
            check(
                12,
                &(any_spec(definition), damage.clone()),
                |(spec, edits)| {
                    let spec = edited_json(spec, edits);
                    let given = [app(definition.kind(), "a", spec)];
                    let conversion = upgrade.convert(&given);
                    let (converted, notes) =
                        (conversion.applications(), conversion.report().notes());

                    let members = given[0].spec.as_object().into_iter().flatten();
                    for (key, _) in
                        members.filter(|(key, value)| converted[0].spec.get(key) != Some(value))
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
                    Ok(())
                },
            );
        }
    }
}
