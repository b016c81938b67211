//! No input makes the reader, the renderer or an impact panic.

use std::cell::Cell;

use cozystack::{
    DynamicApp, Release, catalog,
    validate::{Colour, Impact, LintOptions, Manifests},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use crate::{
    linting::{manifest, validator},
    support::{mutation::one_of, property},
};

const PIECES: &[&str] = &[
    "\n",
    "\n  ",
    "\r",
    "\r\n",
    "\t",
    " ",
    ": ",
    ":",
    "- ",
    "? ",
    ",",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "'",
    "#",
    " #",
    "&a ",
    "*a",
    "<<: ",
    "!",
    "!!int ",
    "!!binary ",
    "|",
    ">-",
    "\n---\n",
    "---",
    "\n...\n",
    "%",
    "${A}",
    "{{",
    "\\",
    "é",
    "😀",
    "\u{a0}",
    "\u{feff}",
    "\u{85}",
    "\u{2028}",
    "\0",
    "~",
    "on",
    "010",
    ".inf",
    "items",
    "List",
    "\n{",
];

fn seeds() -> [String; 3] {
    let spec = "  users: &a\n    é: {password: x, replication: no}\n  databases:\n    <<: *a\n  size: |\n    1\n  extra:\n  - 1\n  -\n  - ''";
    let json = r#"{"apiVersion": "apps.cozystack.io/v1alpha1", "kind": "Redis", "metadata": {"name": "é"}, "spec": {"size": [1]}}"#;
    [
        manifest("Postgres", "a", spec),
        format!("{json}\n{json}"),
        format!("kind: List\nitems:\n- {json}\n- 1\n"),
    ]
}

#[test]
fn damaged_files_give_findings() {
    let (validator, with_errors) = (validator(), Cell::new(0));
    // Edits of bytes, so that they cut characters in two as well.
    let edit = (
        any::<Index>(),
        select(vec![0, 0, 1, 5, 1000]),
        select(PIECES),
    );
    property::check(
        6000,
        &(select(seeds().to_vec()), vec(edit, 1..5)),
        |(seed, edits)| {
            let mut bytes = seed.into_bytes();
            for (at, length, piece) in edits {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + length), piece.bytes());
            }
            let mut manifests = Manifests::new();
            manifests.add_reader("f", &bytes[..]).unwrap();
            let report = validator.lint(&manifests, &LintOptions::default());
            let shown = report.render(Colour::Plain).to_string();
            assert!(
                !shown.contains(|c: char| c.is_control() && c != '\n'),
                "{shown:?}"
            );
            assert!(manifests.applications().is_ok() || report.has_errors());
            with_errors.set(with_errors.get() + usize::from(report.has_errors()));
            Ok(())
        },
    );
    assert!(with_errors.get() > 3000);
}

fn arbitrary(keys: &[&str]) -> BoxedStrategy<Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<i32>().prop_map(|whole| Value::from(f64::from(whole) + 0.5)),
        vec(select(PIECES), 0..4).prop_map(|pieces| pieces.concat().into()),
    ];
    let keys = one_of(keys);
    let nest = move |inner: BoxedStrategy<Value>| {
        prop_oneof![
            1 => vec(inner.clone(), 0..4).prop_map(Value::from),
            3 => vec((keys.clone(), inner), 0..4).prop_map(Value::from_iter),
        ]
    };
    scalar.prop_recursive(4, 64, 2, nest).boxed()
}

#[test]
fn any_json_reads_back_as_itself() {
    property::check(1000, &arbitrary(PIECES), |spec| {
        let object = json!({"apiVersion": "v1", "kind": "Any", "spec": spec});
        let objects = Manifests::from_text("f", &format!("{object}\n{object:#}")).objects();
        prop_assert_eq!(objects, Ok(vec![object.clone(), object]));
        Ok(())
    });
}

#[test]
fn any_two_specs_have_an_impact_and_one_alone_has_none() {
    for catalog in Release::ALL
        .iter()
        .map(|release| catalog::builtin(*release))
    {
        for definition in catalog.definitions() {
            let marked: Vec<_> = definition
                .marks()
                .iter()
                .map(|(p, _)| p.to_string())
                .collect();
            let keys: Vec<_> = marked
                .iter()
                .flat_map(|p| p.split(['.', '[']))
                .chain(["name"])
                .collect();
            let spec = arbitrary(&keys);
            property::check(30, &[spec.clone(), spec], |specs| {
                let [old, new] =
                    specs.map(|spec| DynamicApp::new(definition.kind(), "a").with_spec(spec));
                Impact::of_change(&catalog, &old, &new);
                prop_assert!(Impact::of_change(&catalog, &new, &new).is_empty());
                Ok(())
            });
        }
    }
}
