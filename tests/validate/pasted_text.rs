//! Text that a chart pastes into YAML: what breaks the render, and what arrives changed.

use cozystack::Release;
use serde_json::{Value, json};

use crate::{app, validator};

const BREAKS: &[&str] = &["common.yaml-unsafe"];
const CHANGES: &[&str] = &["trap.yaml-altered"];
const ARRIVES: &[&str] = &[];

#[track_caller]
fn assert_fate(kind: &str, spec: impl Fn(&str) -> Value, expected: &[&str], texts: &[&str]) {
    let validator = validator(Release::V1_6);
    for text in texts {
        let findings = validator.check(&app(kind, "a", spec(text)));
        let rules: Vec<_> = findings.iter().map(|finding| &finding.rule).collect();
        assert_eq!(rules, expected, "{text:?}");
    }
}

fn password(text: &str) -> Value {
    json!({"users": {"app": {"password": text}}})
}

#[test]
fn an_unquoted_value() {
    let fate = |expected, texts: &[&str]| assert_fate("RabbitMQ", password, expected, texts);
    fate(
        BREAKS,
        &[
            "\"a", "%a", "'a", "*a", ",a", ">a", "@a", "[a", "]a", "`a", "{a", "|a", "}a",
        ],
    );
    fate(
        BREAKS,
        &[
            "- a", "? a", "-", "a: b", "a:", "a\nb", "\"a\"b", "[a]b", "{{ a }}", "&", "a\u{7}",
        ],
    );
    fate(
        CHANGES,
        &[
            "!a", "#a", "&a", "a #b", " a", "a ", "a\n", "\"a\"", "'a''b'", "[a]", "{a}",
        ],
    );
    fate(
        CHANGES,
        &[
            "123456", "1e3", "0x1F", "true", "no", "null", "~", "\"a: b\"", "a #b: c", "|",
        ],
    );
    fate(
        ARRIVES,
        &[
            "", "a", "a*b", "a:b", "a#b", "-a", "?a", ":a", "a b", "a'b", "a\"", "1a", "é",
        ],
    );
}

#[test]
fn a_value_between_double_quotes() {
    let fate = |expected, texts: &[&str]| assert_fate("NATS", password, expected, texts);
    fate(BREAKS, &["a\"b", "\"a\"", "a\\", "a\\d", "a\\x4", "a\\/"]);
    fate(CHANGES, &["a\\tb", "a\\\\b", "a\\\"b", "\\x41", "a\nb"]);
    fate(ARRIVES, &["a'b", "*a: b #c", "123"]);
}

#[test]
fn a_value_in_a_block_of_text() {
    let fate = |expected, texts: &[&str]| assert_fate("Postgres", password, expected, texts);
    fate(BREAKS, &["a\nb", "a\n", "a\n b"]);
    fate(ARRIVES, &["*a: \"b #c", "123"]);
}

#[test]
fn a_value_after_a_fixed_prefix() {
    let host = |text: &str| json!({"host": text});
    assert_fate("Harbor", host, BREAKS, &["a: b", "a:"]);
    assert_fate("Harbor", host, ARRIVES, &["*.example.org", "123", "\"a"]);
}

#[test]
fn a_key() {
    let parameter = |text: &str| json!({"postgresql": {"parameters": {text: "1"}}});
    assert_fate(
        "Postgres",
        parameter,
        BREAKS,
        &["", "a: b", "a #b", "*a", "[a]", "a\nb", "~", "&a"],
    );
    assert_fate("Postgres", parameter, ARRIVES, &["a.b", "a:", "a b"]);
}

#[test]
fn a_list_item() {
    let item = |text: &str| json!({"customParameters": [text]});
    assert_fate("FoundationDB", item, BREAKS, &["*a", "a: b: c"]);
    assert_fate("FoundationDB", item, CHANGES, &["a: b", "a:", "- a"]);
    assert_fate("FoundationDB", item, ARRIVES, &["knob_a=1"]);
}

#[test]
fn a_whole_block() {
    let script = |text: &str| json!({"cloudInit": text});
    let breaks = ["\ta: b", "  a: b\nc: d", "\n  a\n b", "   \na"];
    assert_fate(
        "VMInstance",
        script,
        &["vm-instance.cloud-init-indent"],
        &breaks,
    );
    assert_fate(
        "VMInstance",
        script,
        ARRIVES,
        &["a:\n  b", "\na: [", "  a\n\n  b", "  a\n# b", "a\r\n\tb"],
    );
}
