use cozystack::{Path, PathPattern, schema::Segment};
use proptest::{collection::vec, prelude::*};
use serde_json::json;

use crate::support::property;

const AWKWARD_KEY: &str = r#"[a.\[\]*"\\0 \n\u{202e}\u{7f}é😀]{0,3}"#;

fn path(text: &str) -> Path {
    text.parse().unwrap()
}

#[test]
fn any_path_parses_back_from_what_it_prints_and_serializes() {
    let segment = prop_oneof![
        1 => any::<usize>().prop_map(Segment::Index),
        3 => AWKWARD_KEY.prop_map(Segment::Key),
    ];
    property::check(
        2000,
        &vec(segment, 0..4).prop_map(Path::from_iter),
        |path| {
            prop_assert_eq!(path.to_string().parse(), Ok(path.clone()));
            prop_assert_eq!(&serde_json::from_value::<Path>(json!(path)).unwrap(), &path);
            let has_raw_control = path.to_string().contains(['\n', '\u{202e}', '\u{7f}']);
            prop_assert!(!has_raw_control);
            Ok(())
        },
    );
    let dotted = Path::spec().key("users").key("john.doe").key("replication");
    assert_eq!(json!(dotted), r#"spec.users["john.doe"].replication"#);
}

#[test]
fn any_pattern_parses_back_from_what_it_prints() {
    let steps = vec((0..4_u8, AWKWARD_KEY), 0..4);
    let step = |pattern: PathPattern, (sort, key): (u8, String)| match sort {
        0 => pattern.any_key(),
        1 => pattern.any_index(),
        _ => pattern.key(key),
    };
    property::check(2000, &steps, |steps| {
        let pattern = steps.into_iter().fold(PathPattern::default(), step);
        prop_assert_eq!(pattern.to_string().parse(), Ok(pattern));
        Ok(())
    });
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
