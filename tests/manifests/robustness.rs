//! No input makes the reader, the renderer or an impact panic.

use cozystack::{
    DynamicApp, Release, catalog,
    validate::{Colour, Impact, LintOptions, Manifests},
};
use serde_json::{Value, json};

use crate::linting::{manifest, validator};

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
    let (mut random, validator, seeds) = (fastrand::Rng::with_seed(4), validator(), seeds());
    let mut with_errors = 0;
    for round in 0..6000 {
        let mut bytes = seeds[round % seeds.len()].clone().into_bytes();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..=bytes.len());
            let length = [0, 0, 1, 5, 1000][random.usize(..5)];
            let end = bytes.len().min(start + length);
            bytes.splice(start..end, PIECES[random.usize(..PIECES.len())].bytes());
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
        with_errors += usize::from(report.has_errors());
    }
    assert!(with_errors > 3000);
}

fn arbitrary(random: &mut fastrand::Rng, keys: &[&str], depth: usize) -> Value {
    let count = random.usize(..4);
    match random.usize(..if depth == 0 { 5 } else { 9 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => random.i64(..).into(),
        3 => (random.i32(..) as f64 + 0.5).into(),
        4 => (0..count)
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect::<String>()
            .into(),
        5 => (0..count)
            .map(|_| arbitrary(random, keys, depth - 1))
            .collect(),
        _ => (0..count)
            .map(|_| {
                (
                    keys[random.usize(..keys.len())],
                    arbitrary(random, keys, depth - 1),
                )
            })
            .collect(),
    }
}

#[test]
fn any_json_reads_back_as_itself() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..1000 {
        let object =
            json!({"apiVersion": "v1", "kind": "Any", "spec": arbitrary(&mut random, PIECES, 4)});
        let objects = Manifests::from_text("f", &format!("{object}\n{object:#}")).objects();
        assert_eq!(objects, Ok(vec![object.clone(), object]));
    }
}

#[test]
fn any_two_specs_have_an_impact_and_one_alone_has_none() {
    let mut random = fastrand::Rng::with_seed(6);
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
            for _ in 0..30 {
                let mut app = || {
                    DynamicApp::new(definition.kind(), "a").with_spec(arbitrary(
                        &mut random,
                        &keys,
                        4,
                    ))
                };
                let (old, new) = (app(), app());
                Impact::of_change(&catalog, &old, &new);
                assert!(
                    Impact::of_change(&catalog, &new, &new).is_empty(),
                    "{new:?}"
                );
            }
        }
    }
}
