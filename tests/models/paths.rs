use cozystack::{Path, PathPattern};
use fastrand::Rng;
use serde_json::json;

const AWKWARD: [char; 14] = [
    'a', '.', '[', ']', '*', '"', '\\', '0', ' ', '\n', '\u{202e}', '\u{7f}', 'é', '😀',
];

fn awkward_text(rng: &mut Rng, longest: usize) -> String {
    (0..rng.usize(..=longest))
        .map(|_| AWKWARD[rng.usize(..AWKWARD.len())])
        .collect()
}

fn path(text: &str) -> Path {
    text.parse().unwrap()
}

#[test]
fn any_path_parses_back_from_its_quoted_form_and_prints_on_one_line() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let path = (0..rng.usize(..4)).fold(Path::root(), |path, _| match rng.u8(..4) {
            0 => path.index(rng.usize(..)),
            _ => path.key(awkward_text(&mut rng, 3)),
        });
        assert_eq!(format!("{path:#}").parse(), Ok(path.clone()));
        assert!(!format!("{path}{path:#}").contains(['\n', '\u{202e}', '\u{7f}']));
    }
}

#[test]
fn any_text_that_parses_as_a_pattern_prints_as_the_same_pattern() {
    let mut rng = Rng::with_seed(2);
    let texts = (0..20_000).map(|_| awkward_text(&mut rng, 8));
    let patterns: Vec<PathPattern> = texts.filter_map(|text| text.parse().ok()).collect();
    assert!(patterns.len() > 1000);
    for pattern in patterns {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
    }
}

#[test]
fn a_malformed_path_says_what_is_wrong() {
    for (text, reason) in [
        ("a..b", "a key is missing"),
        ("a.", "a key is missing"),
        ("a[1", "not closed"),
        ("a[x]", "an index, or a key"),
        ("a[-1]", "an index, or a key"),
        ("a[0]b", "after `]`"),
        ("a.*", "belong in a pattern"),
        ("a[]", "belong in a pattern"),
        (&"[0]".repeat(129), "128 steps"),
    ] {
        let error = text.parse::<Path>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn set_makes_objects_and_never_items() {
    let mut value = json!({"list": [{"a": 1}], "text": "x"});
    assert!(path("new.deep").set(&mut value, json!(2)));
    assert!(!path("list[1]").set(&mut value, json!(3)));
    assert!(!path("text.below").set(&mut value, json!(4)));
    assert!(!path("missing.list[0]").set(&mut value, json!(5)));
    assert_eq!(path("list[0].a").remove(&mut value), Some(json!(1)));
    assert_eq!(path("list[0]").remove(&mut value), None);
    assert_eq!(
        value,
        json!({"list": [{}], "text": "x", "new": {"deep": 2}})
    );
}

#[test]
fn a_pattern_covers_what_lies_below_and_touches_what_lies_above() {
    let pattern: PathPattern = "users.*.roles[]".parse().unwrap();
    let verdicts = [
        "users.a.roles[2].x",
        "users.a",
        "users.a.password",
        "users[0].roles[0]",
    ]
    .map(|text| (pattern.covers(&path(text)), pattern.touches(&path(text))));
    assert_eq!(
        verdicts,
        [(true, true), (false, true), (false, false), (false, false)]
    );
}
