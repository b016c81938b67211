//! Paths and patterns: their text form, and matching against a walk over every place.

use cozystack::{Path, PathPattern, schema::Segment};
use proptest::prelude::*;
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    fuzzer::fuzz,
    support::mutation::{self, assert_printable},
};

fn text() -> impl Strategy<Value = String> {
    let seeds = [
        "a",
        "a.b[0].c",
        "a.*[].c",
        r#"a["b.c"]"#,
        r#"["\u00e9"][1]"#,
        "*.*",
        "a.b[1]",
    ];
    let pieces = [
        ".",
        "[",
        "]",
        "[]",
        "*",
        ".*",
        ".a",
        ".b",
        "c",
        "[0]",
        "0",
        "+",
        "-",
        "\"",
        "\\",
        "[\"",
        "\"]",
        r"\ud83d",
        r"\ude00",
        r"\n",
        "18446744073709551616",
    ];
    mutation::text(&seeds, &pieces)
}

fn sample() -> Value {
    json!({"a": {"b": [{"c": 1}, {"c": [2]}], "b.c": null, "*": {"": 3}}, "é": [4, {"a": 5}]})
}

fn every_path(value: &Value, at: Path, found: &mut Vec<Path>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        every_path(member, at.clone().key(key), found);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        every_path(item, at.clone().index(index), found);
    }
    found.push(at);
}

#[test]
fn what_parses_fits_the_grammar_and_prints_as_itself() {
    let bracketed = r#"\[([0-9]*|"([^"\\]|\\.)*")\]"#;
    let grammar = format!(r"^(([^.\[]+|{bracketed})(\.[^.\[]+|{bracketed})*)?$");
    let grammar = Regex::new(&grammar).unwrap();
    fuzz(10_000, text(), |text| {
        let pattern = text.parse::<PathPattern>().inspect_err(assert_printable);
        let path = text.parse::<Path>().inspect_err(assert_printable);
        if let Ok(pattern) = &pattern {
            assert!(grammar.is_match(text));
            assert_printable(pattern);
            assert_eq!(pattern.to_string().parse().as_ref(), Ok(pattern));
        }
        if let Ok(path) = path {
            assert_printable(&path);
            assert_eq!(format!("{path:#}").parse().as_ref(), Ok(&path));
            assert_eq!(Ok(PathPattern::from(path)), pattern);
        }
        pattern.is_ok()
    });
}

#[test]
fn a_pattern_selects_the_shortest_paths_that_it_covers() {
    let (sample, mut places) = (sample(), Vec::new());
    every_path(&sample, Path::root(), &mut places);
    places.sort();
    fuzz(5000, text(), |text| {
        let Ok(pattern) = text.parse::<PathPattern>() else {
            return false;
        };
        let is_first_covered = |path: &&Path| {
            let parent = path
                .segments()
                .split_last()
                .map(|(_, up)| up.iter().cloned().collect());
            pattern.covers(path) && !parent.is_some_and(|parent| pattern.covers(&parent))
        };
        let with_value = |path: &Path| (path.clone(), path.get(&sample).unwrap());
        let expected: Vec<_> = places
            .iter()
            .filter(is_first_covered)
            .map(with_value)
            .collect();
        assert_eq!(pattern.select(&sample), expected);
        !expected.is_empty()
    });
}

#[test]
fn what_is_set_is_there_and_a_failure_changes_nothing() {
    fuzz(5000, text(), |text| {
        let Ok(path) = text.parse::<Path>() else {
            return false;
        };
        let mut value = sample();
        if !path.set(&mut value, json!("new")) {
            assert_eq!(value, sample());
            return false;
        }
        assert_eq!(path.get(&value), Some(&json!("new")));
        let is_member = matches!(path.segments().last(), Some(Segment::Key(_)));
        assert_eq!(path.remove(&mut value).is_some(), is_member);
        assert_eq!(path.get(&value).is_none(), is_member);
        true
    });
}

#[test]
fn an_index_has_no_sign() {
    assert!("a[+1]".parse::<Path>().is_err());
}

#[test]
fn a_path_has_at_most_128_steps() {
    assert!("[0]".repeat(128).parse::<Path>().is_ok());
    let error = "[0]".repeat(129).parse::<Path>().unwrap_err();
    assert!(error.to_string().contains("128 steps"));
}
