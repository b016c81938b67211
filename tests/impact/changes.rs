use std::collections::BTreeMap;

use cozystack::{DynamicApp, validate::Impact};
use serde_json::{Value, json};

use crate::{app, platform};

/// Each effect as a word and a path within the spec.
pub(crate) fn summary(impact: &Impact) -> Vec<String> {
    let lists = [
        ("rolls", impact.rolls()),
        ("restarts", impact.restarts()),
        ("immutable", impact.immutable()),
    ];
    let effects = lists
        .into_iter()
        .flat_map(|(word, all)| all.iter().map(move |each| (word, &each.path)));
    let losses = impact.destroys().iter();
    let losses = losses.map(|loss| (if loss.certain { "destroys" } else { "risks" }, &loss.path));
    let line =
        |(word, path): (_, &cozystack::Path)| format!("{word} {}", path.within_spec().unwrap());
    effects.chain(losses).map(line).collect()
}

#[test]
fn each_change_has_exactly_its_effects() {
    type Table = BTreeMap<String, BTreeMap<String, Vec<Vec<Value>>>>;
    let table: Table = serde_saphyr::from_str(include_str!("changes.yaml")).unwrap();
    let mut wrong = Vec::new();
    for (version, kinds) in table {
        let catalog = platform(&version);
        for (kind, cases) in kinds {
            for case in cases {
                let (old, new) = (app(&kind, case[0].clone()), app(&kind, case[1].clone()));
                let effects = summary(&Impact::of_change(&catalog, &old, &new));
                if case[2..] != effects[..] {
                    wrong.push(format!(
                        "{kind} on {version}: {} gave {effects:?}",
                        json!(case)
                    ));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_restart_is_shown_and_blocks_nothing() {
    let new = app("Redis", json!({"authEnabled": false}));
    let impact = Impact::of_change(&platform("1.7"), &app("Redis", json!({})), &new);
    assert!(impact.is_empty());
    assert_eq!(
        impact.to_string(),
        "spec.authEnabled: changing it restarts the pods"
    );
}

#[test]
fn a_disk_with_a_long_name_cannot_grow_until_a_patch_repairs_its_hook() {
    for (version, length, is_refused) in
        [("1.6", 36, false), ("1.6", 37, true), ("1.7.2", 37, false)]
    {
        let old = DynamicApp::new("VMDisk", "a".repeat(length)).with_spec(json!({}));
        let new = old.clone().with_spec(json!({"storage": "9Gi"}));
        let impact = Impact::of_change(&platform(version), &old, &new);
        assert_eq!(
            !impact.immutable().is_empty(),
            is_refused,
            "{version} {length}"
        );
    }
}
