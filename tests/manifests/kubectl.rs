//! YAML means here what it means to kubectl. The same cases run against the real one.

use std::{env, path::PathBuf, process::Command};

use cozystack::validate::Manifests;
use serde_json::{Value, json};

const HEAD: &str = "apiVersion: example.test/v1\nkind: Thing\nmetadata: {name: a}\n";
const JSON_HEAD: &str =
    r#"{"apiVersion":"example.test/v1","kind":"Thing","metadata":{"name":"a"},"#;

/// A file, and the `spec` of each object in it. `None` is a refusal.
fn cases() -> Vec<(String, Option<Value>)> {
    let specs = [
        (
            "[on, On, ON, oN, y, yes, N, no, off, True, tRUE]",
            json!([
                true, true, true, "oN", true, true, false, false, false, true, "tRUE"
            ]),
        ),
        (
            "[~, null, Null, nULL, '', 'on', \"010\"]",
            json!([null, null, null, "nULL", "", "on", "010"]),
        ),
        (
            "[010, 08, 0o17, 0x1F, -0x1f, 0b11, 0b-1, +1, 1_000, -0, 0_7]",
            json!([8, 8, 15, 31, -31, 3, -1, 1, 1000, 0, 7]),
        ),
        (
            "[1e3, 1.e3, 12e03, 1.0, 1., 1.10, .5, -.5, .5_0, 09.5, 1e-7, -0.0]",
            json!([1000, 1000, 12000, 1, 1, 1.1, 0.5, -0.5, 0.5, 9.5, 1e-7, 0]),
        ),
        (
            "[_1, ._5, 0x, 0x-1, 1e999, 1:30, 1.2.3, +, ., =, <<, +inf, 1Gi]",
            json!([
                "_1", "._5", "0x", "0x-1", "1e999", "1:30", "1.2.3", "+", ".", "=", "<<", "+inf",
                "1Gi"
            ]),
        ),
        (
            "[2001-01-01, 2001-01-01T00:00:00Z]",
            json!(["2001-01-01", "2001-01-01T00:00:00Z"]),
        ),
        ("[9223372036854775807, 1e21]", json!([i64::MAX, 1e21])),
        (
            "[!!str 1, !!int '1', !!float 1, !!bool 'yes', !!binary aGk=, !own 1, ! 1]",
            json!(["1", 1, 1, true, "hi", "1", "1"]),
        ),
        (
            "\n  a: !tag\n  b: !!str\n  c:\n  d: &anchor\n",
            json!({"a": "", "b": "", "c": null, "d": null}),
        ),
        (
            "{on: a, 010: b, 1.10: c, 1e3: d, 1e10: e, 0.00001: f, .inf: g, 7: h}",
            json!({"true": "a", "8": "b", "1.1": "c", "1000": "d", "1e+10": "e", "1e-05": "f", ".inf": "g", "7": "h"}),
        ),
        (
            "[&b {a: 1, c: 1}, {<<: *b, a: 2}, {a: 2, <<: *b}]",
            json!([{"a": 1, "c": 1}, {"a": 2, "c": 1}, {"a": 1, "c": 1}]),
        ),
        (
            "[&b {a: 1}, &d {a: 3, e: 3}, {<<: [*b, *d]}, {<<: *b, <<: *d}]",
            json!([{"a": 1}, {"a": 3, "e": 3}, {"a": 1, "e": 3}, {"a": 3, "e": 3}]),
        ),
        (
            "[{'<<': {a: 1}}, {<<: {a: 1}}, &k key, {*k : 1}]",
            json!([{"<<": {"a": 1}}, {"a": 1}, "key", {"key": 1}]),
        ),
        (
            "|\n  no line feed at the end",
            json!("no line feed at the end\n"),
        ),
        ("|\r\n  a\r\n  ---\r\n  b\r\n", json!("a\n---\nb\n")),
        (">-\n  a\n  b\n", json!("a b")),
        ("\ta\tb\t# comment\n", json!("a\tb")),
        (
            "[fd00::, 1:, {a:, b:}, {c:}, d: , 'e':, f:]",
            json!(["fd00::", "1:", {"a:": null, "b:": null}, {"c:": null}, {"d": null}, {"e": null}, "f:"]),
        ),
        ("[a,\nb]", json!(["a", "b"])),
        ("${UNEXPANDED}", json!("${UNEXPANDED}")),
    ];
    let refused = [
        ".inf",
        ".nan",
        "!!int x",
        "{~: 1}",
        "{[a]: 1}",
        "{<<: 1}",
        "[&l [{a: 1}], {<<: *l}]",
        "&s {a: *s}",
        "*nowhere",
        "a\u{1b}b",
        "\n\ta: 1",
        "{a: ${B}}",
        "{{ .Values.x }}",
        "a: b",
        "@a",
        "1\n----\n",
        "1\n--- {}\n",
    ];
    let files = [
        (format!("# c\n---\n---\n# c\n---\n{HEAD}spec: 1\n--- # c\n{HEAD}spec: 2\n...\n---\nnull\n---\n"), Some(json!([1, 2]))),
        (format!("\u{feff}{HEAD}spec: 1\n---\n\u{feff}{HEAD}spec: 2\n"), Some(json!([1, 2]))),
        (format!("{JSON_HEAD}\"spec\":1.0}}\n{JSON_HEAD}\"spec\":\"on\"}}{JSON_HEAD}\n\t\"spec\":\t\"\\/\\ud83d\\ude00\"\n}}\n"), Some(json!([1, "on", "/😀"]))),
        (format!("{JSON_HEAD} spec: on}}"), Some(json!([true]))),
        ("apiVersion: example.test/v1\nkind: ThingList\nitems:\n- {metadata: {name: a}, spec: 1}\n".to_owned(), Some(json!([1]))),
        (format!("apiVersion: v1\nkind: List\nitems: null\n---\n{HEAD}spec: 1"), Some(json!([1]))),
        (format!("{HEAD}spec: &a 1\n---\n{HEAD}spec: *a"), None),
        (format!("{HEAD}spec: 1\n---\n{{}}"), None),
        (format!("[{JSON_HEAD}\"spec\":1}}]"), None),
    ];
    let specs = specs.map(|(spec, value)| (format!("{HEAD}spec: {spec}"), Some(json!([value]))));
    let refused = refused.map(|spec| (format!("{HEAD}spec: {spec}"), None));
    specs.into_iter().chain(refused).chain(files).collect()
}

fn specs_of(objects: Vec<Value>) -> Value {
    objects
        .into_iter()
        .map(|mut object| object["spec"].take())
        .collect()
}

#[test]
fn scalars_merges_and_empty_documents_have_kubectls_meaning() {
    for (text, expected) in cases() {
        let objects = Manifests::from_text("case", &text).objects();
        assert_eq!(
            objects.clone().ok().map(specs_of),
            expected,
            "{text}\n{objects:?}"
        );
    }
}

#[test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
fn kubectl_agrees_with_every_case() {
    let folder = env::var_os("COZYSTACK_TEST_KUBE_BIN").expect("a folder that holds kubectl");
    let scratch = tempfile::tempdir().unwrap();
    let (file, kubeconfig) = (
        scratch.path().join("case.yaml"),
        scratch.path().join("config"),
    );
    std::fs::write(&kubeconfig, "").unwrap();
    for (text, expected) in cases() {
        std::fs::write(&file, &text).unwrap();
        let output = Command::new(PathBuf::from(&folder).join("kubectl"))
            .env("KUBECONFIG", &kubeconfig)
            .args(["label", "--local", "-o", "json", "x=y", "-f"])
            .arg(&file)
            .output()
            .unwrap();
        let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let specs = specs_of(objects.map(Result::unwrap).collect());
        assert_eq!(output.status.success().then_some(specs), expected, "{text}");
    }
}
