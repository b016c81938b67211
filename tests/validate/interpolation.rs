//! Text that a chart pastes into YAML: what breaks the render, and what arrives changed.

use cozystack::Release;
use serde_json::{Value, json};

use crate::{app, validator};

const BREAKS: &[&str] = &["common.yaml-unsafe"];
const CHANGES: &[&str] = &["trap.yaml-altered"];
const ARRIVES: &[&str] = &[];

#[track_caller]
fn assert_outcome(kind: &str, spec: impl Fn(&str) -> Value, expected: &[&str], texts: &[&str]) {
    // Where Kubernetes then refuses the changed text, its error takes the warning's place.
    let validator = validator(Release::V1_6);
    for text in texts {
        let findings = validator.check(&app(kind, "a", spec(text)));
        let rules: Vec<_> = findings
            .iter()
            .map(|finding| finding.rule.as_str())
            .filter(|rule| rule.contains(".yaml-") || rule.ends_with("-indent"))
            .collect();
        let is_refused_later = expected == CHANGES
            && rules.is_empty()
            && findings
                .errors()
                .any(|error| error.rule.starts_with("value."));
        assert!(
            rules == expected || is_refused_later,
            "{text:?}: {findings}"
        );
    }
}

fn password(text: &str) -> Value {
    json!({"users": {"app": {"password": text}}})
}

#[test]
fn an_unquoted_value() {
    let outcome = |expected, texts: &[&str]| assert_outcome("RabbitMQ", password, expected, texts);
    outcome(
        BREAKS,
        &[
            "\"a", "%a", "'a", "*a", ",a", ">a", "@a", "[a", "]a", "`a", "{a", "|a", "}a",
        ],
    );
    outcome(
        BREAKS,
        &[
            "- a", "? a", "-", "a: b", "a:", "a\nb", "\"a\"b", "[a]b", "{{ a }}", "&", "a\u{7}",
        ],
    );
    outcome(
        CHANGES,
        &[
            "!a", "#a", "&a", "a #b", " a", "a ", "a\n", "\"a\"", "'a''b'", "[a]", "{a}",
        ],
    );
    outcome(
        CHANGES,
        &[
            "123456", "1e3", "0x1F", "true", "no", "null", "~", "\"a: b\"", "a #b: c", "|",
        ],
    );
    outcome(
        ARRIVES,
        &[
            "", "a", "a*b", "a:b", "a#b", "-a", "?a", ":a", "a b", "a'b", "a\"", "1a", "é",
        ],
    );
}

#[test]
fn a_value_between_double_quotes() {
    let outcome = |expected, texts: &[&str]| assert_outcome("NATS", password, expected, texts);
    outcome(BREAKS, &["a\"b", "\"a\"", "a\\", "a\\d", "a\\x4", "a\\/"]);
    outcome(CHANGES, &["a\\tb", "a\\\\b", "a\\\"b", "\\x41", "a\nb"]);
    outcome(ARRIVES, &["a'b", "*a: b #c", "123"]);
}

#[test]
fn a_value_that_begins_like_a_tag_or_an_anchor() {
    let outcome = |expected, texts: &[&str]| assert_outcome("RabbitMQ", password, expected, texts);
    outcome(
        BREAKS,
        &[
            "!a!b", "!a#b", "!a^b", "!a%b", "!é", "!!", "!a b: c", "&a: b", "&a *b",
        ],
    );
    outcome(
        CHANGES,
        &[
            "!", "!a$$b", "!!a", "!a%41", "!a.b!c", "!a .inf", "&a:b", "&a b",
        ],
    );
}

#[test]
fn a_number_that_json_lacks_breaks_a_value_but_not_a_key() {
    assert_outcome("RabbitMQ", password, BREAKS, &[".inf", ".nan"]);
    let parameter = |text: &str| json!({"postgresql": {"parameters": {text: "1"}}});
    assert_outcome("Postgres", parameter, CHANGES, &[".inf"]);
}

#[test]
fn a_value_in_a_block_of_text() {
    let outcome = |expected, texts: &[&str]| assert_outcome("Postgres", password, expected, texts);
    outcome(BREAKS, &["a\nb", "a\n", "a\n b", "a\n#b"]);
    outcome(ARRIVES, &["*a: \"b #c", "123"]);
}

#[test]
fn a_value_after_a_fixed_prefix() {
    let pool = |text: &str| json!({"storagePool": text});
    assert_outcome("Bucket", pool, BREAKS, &["a: b", "a:"]);
    assert_outcome("Bucket", pool, ARRIVES, &["*a", "123", "\"a"]);
    let locked = |text: &str| json!({"storagePool": text, "locking": true});
    assert_outcome("Bucket", locked, ARRIVES, &["a:"]);
}

#[test]
fn a_value_that_an_inner_chart_pastes_again() {
    let host = |text: &str| json!({"host": text});
    assert_outcome("Harbor", host, BREAKS, &["a:", "a\"b", "a\\d"]);
    assert_outcome("Harbor", host, ARRIVES, &["*.example.org", "123"]);
    let class =
        |scans| move |text: &str| json!({"storageClass": text, "trivy": {"enabled": scans}});
    assert_outcome("Harbor", class(true), BREAKS, &["a\"b"]);
    assert_outcome("Harbor", class(false), ARRIVES, &["a\"b"]);

    let list = |key: &'static str| move |text: &str| json!({"provider": "aws", key: [text]});
    assert_outcome("ExternalDNS", list("extraArgs"), BREAKS, &["*a", "--a\nb"]);
    assert_outcome("ExternalDNS", list("extraArgs"), CHANGES, &["--a=b: c"]);
    assert_outcome(
        "ExternalDNS",
        list("extraArgs"),
        ARRIVES,
        &["--a=*", "{{ .Release.Name }}"],
    );
    assert_outcome("ExternalDNS", list("domainFilters"), BREAKS, &["a\nb"]);
    assert_outcome(
        "ExternalDNS",
        list("domainFilters"),
        ARRIVES,
        &["*.example.org"],
    );
}

#[test]
fn a_key() {
    let parameter = |text: &str| json!({"postgresql": {"parameters": {text: "1"}}});
    assert_outcome(
        "Postgres",
        parameter,
        BREAKS,
        &["", "a: b", "a #b", "*a", "[a]", "a\nb", "~", "&a"],
    );
    assert_outcome("Postgres", parameter, ARRIVES, &["a.b", "a:", "a b"]);
}

#[test]
fn a_list_item() {
    let item = |text: &str| json!({"customParameters": [text]});
    assert_outcome("FoundationDB", item, BREAKS, &["*a", "a: b: c"]);
    assert_outcome("FoundationDB", item, CHANGES, &["a: b", "a:", "- a"]);
    assert_outcome("FoundationDB", item, ARRIVES, &["knob_a=1"]);
}

#[test]
fn a_whole_block() {
    let script = |text: &str| json!({"cloudInit": text});
    let breaks = ["\ta: b", "  a: b\nc: d", "\n  a\n b", "   \na", "a\rb"];
    assert_outcome(
        "VMInstance",
        script,
        &["vm-instance.cloud-init-indent"],
        &breaks,
    );
    assert_outcome(
        "VMInstance",
        script,
        ARRIVES,
        &[
            "a:\n  b",
            "\na: [",
            "  a\n\n  b",
            "  a\n# b",
            "a\r\n\tb",
            "\t",
        ],
    );
}
