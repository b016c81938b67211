//! Each stated limit, just inside and past it. The `lint` example runs under caps on memory and CPU
//! time, which are far above what a refusal takes and far below what ignoring the limit would.

use std::{fs, process::Command};

use cozystack::{API_VERSION, Definition};
use serde_json::{Value, json};

use crate::support::example::example;

const CAPS: &str = "ulimit -v 1000000 && ulimit -t 30";

/// All that `lint` prints for a manifest of a kind with this schema.
fn lint(schema: &Value, manifest: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let empty = Definition::new("Cache", "caches", "cache-", json!({})).unwrap();
    let mut definition = empty.to_manifest();
    definition["spec"]["application"]["openAPISchema"] = schema.to_string().into();
    fs::create_dir(folder.path().join("kinds")).unwrap();
    fs::write(
        folder.path().join("kinds/cache.json"),
        definition.to_string(),
    )
    .unwrap();
    fs::write(folder.path().join("input.yaml"), manifest).unwrap();
    let output = Command::new("sh")
        .args([
            "-c",
            &format!(r#"{CAPS} && exec "$0" --json --definitions kinds input.yaml"#),
        ])
        .arg(example("lint").get_program())
        .current_dir(&folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        matches!(output.status.code(), Some(0..=2)),
        "{}: {printed:.300}",
        output.status
    );
    printed
}

fn manifest(kind: &str, name: &str, spec: &str) -> String {
    format!("apiVersion: {API_VERSION}\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n")
}

fn lint_spec(spec: &str) -> String {
    lint(&json!({}), &manifest("Cache", "a", spec))
}

fn lint_schema(schema: Value) -> String {
    lint(&schema, &manifest("Cache", "a", "{}"))
}

#[track_caller]
fn assert_limit(inside: String, past: impl IntoIterator<Item = String>, words: &str) {
    assert_eq!(inside, "");
    for printed in past {
        assert!(printed.contains(words), "{printed:.300}");
    }
}

#[test]
fn depth_of_a_manifest() {
    let nested = |n: usize| lint_spec(&format!("{{a: {}{}}}", "[".repeat(n), "]".repeat(n)));
    assert_limit(nested(126), [127, 1_000_000].map(nested), "128 levels");
}

#[test]
fn values_that_aliases_add() {
    let anchor = "1,".repeat(999);
    let copies = |n: usize| lint_spec(&format!("{{a: &a [{anchor}], b: [{}]}}", "*a,".repeat(n)));
    assert_limit(copies(100), [110, 100_000].map(copies), "100000 values");
}

#[test]
fn length_of_a_key() {
    let key = |n: usize| lint_spec(&format!("\n  ? {}\n  : 1", "k".repeat(n)));
    assert_limit(key(4096), [4097, 1_000_000].map(key), "4096 bytes");
}

#[test]
fn exponent_and_length_of_a_quantity() {
    let quota = |amount: &str| {
        let spec = format!("{{resourceQuotas: {{pods: '{amount}'}}}}");
        let printed = lint(&json!({}), &manifest("Tenant", "a", &spec));
        printed
            .lines()
            .filter(|line| line.contains(r#""error""#))
            .collect()
    };
    let refusal = "api.tenant-quota-quantity";
    assert_limit(
        quota("1e1000"),
        ["1e1001", "1e999999999999"].map(quota),
        refusal,
    );
    let digits = |n: usize| quota(&"9".repeat(n));
    assert_limit(digits(128), [129, 1_000_000].map(digits), refusal);
}

#[test]
fn depth_of_a_schema() {
    let nested = |n| lint_schema((0..n).fold(json!({}), |inner, _| json!({"items": inner})));
    assert_limit(nested(126), [127, 200].map(nested), "128 levels");
}

#[test]
fn values_that_defaults_add() {
    let ten_of = |inner| json!({"type": "array", "default": vec![json!({}); 10], "items": {"properties": {"a": inner}}});
    let levels = |n| {
        let list = (0..n).fold(json!({"default": 1}), |inner, _| ten_of(inner));
        lint_schema(json!({"properties": {"a": list}}))
    };
    assert_limit(levels(4), [5, 30].map(levels), "100000 values");
}

/// A schema of so many definitions, each of which refers to the next.
fn references(count: usize, link: fn(Value) -> Value) -> String {
    let to = |n: usize| json!({"$ref": format!("#/definitions/{n}")});
    let definitions: Value = (0..count)
        .map(|n| (n.to_string(), link(to(n + 1))))
        .collect();
    lint_schema(json!({"allOf": [to(0)], "definitions": definitions}))
}

#[test]
fn references_inside_each_other() {
    let chain = |n| references(n, |next| next);
    assert_limit(chain(255), [256, 20_000].map(chain), "schema.limit");
}

#[test]
fn references_followed() {
    let doubling = |n| references(n, |next| json!({"allOf": [next, next]}));
    assert_limit(doubling(17), [18, 60].map(doubling), "schema.limit");
}

#[test]
fn a_huge_name_is_not_repeated_in_every_finding() {
    let spec: Value = (0..2000).map(|n| (format!("key{n}"), 1)).collect();
    let name = "a".repeat(1_000_000);
    let printed = lint(&json!({}), &manifest("Redis", &name, &spec.to_string()));
    assert_eq!(printed.matches("trap.unknown-key").count(), 2000);
    assert!(printed.len() < 2_000_000);
}

#[test]
fn a_block_may_have_very_many_members() {
    let properties: Value = (0..40_000)
        .map(|n| (format!("a{n:05}"), json!({"default": 1})))
        .collect();
    assert_eq!(lint_schema(json!({"properties": properties})), "");
}
