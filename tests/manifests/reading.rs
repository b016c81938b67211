use std::fs;

use cozystack::{
    Path, Release, catalog,
    validate::{ManifestError, Manifests},
};
use serde_json::json;

use crate::linting::manifest;

fn from_bytes(bytes: &[u8]) -> Manifests {
    let mut manifests = Manifests::new();
    manifests.add_reader("bytes", bytes).unwrap();
    manifests
}

fn refusal(text: &str) -> ManifestError {
    Manifests::from_text("app.yaml", text)
        .objects()
        .unwrap_err()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = manifest("Redis", "a", "  # caché\n  note: |\n    é\n  replicas: 3");
    let windows = format!("\u{feff}---\n{text}").replace('\n', "\r\n");
    let little: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [windows.as_bytes(), &little, &big] {
        let document = from_bytes(bytes).documents().next().unwrap().unwrap();
        assert_eq!(
            document.to_json()["spec"],
            json!({"note": "é\n", "replicas": 3})
        );
        let location = document.locate(&Path::spec().key("replicas"));
        assert_eq!(
            (location.document, location.line, location.column),
            (0, 9, 3)
        );
    }
    assert!(
        from_bytes(&little[2..])
            .objects()
            .unwrap_err()
            .message
            .contains("UTF-16")
    );
}

#[test]
fn bytes_that_are_not_utf8_are_refused_except_in_comments() {
    let latin1 = |spec| {
        let text = manifest("Redis", "a", spec);
        from_bytes(&text.chars().map(|c| c as u8).collect::<Vec<_>>()).objects()
    };
    assert_eq!(
        latin1("  replicas: 1 # caché").unwrap()[0]["spec"]["replicas"],
        1
    );
    let error = latin1("  note: caché").unwrap_err();
    assert_eq!((error.rule, error.location.line), ("manifest.encoding", 5));
}

#[test]
fn a_fault_names_its_cause_and_its_line() {
    let cases = [
        (
            "  a: 1\n  b: 2\n  a: 3",
            7,
            "duplicate key `a`: it is also on line 5",
        ),
        ("  a: 1\napiVersion: v1", 6, "put a line of `---`"),
        ("  a:\n\tb: 1", 6, "tab"),
        ("\ta: 1", 5, "tab"),
        ("  a: 1\n  \tb: 1", 6, "tab"),
        ("\u{a0}\u{a0}a: 1", 5, "no-break space"),
        ("  a: {b: ${B}}", 5, "unexpanded `${VAR}`"),
        ("  a: [${B}]", 5, "unexpanded `${VAR}`"),
        ("  a: 1\n  ${MORE}\n  b: 2", 6, "unexpanded `${VAR}`"),
        ("  a: 1\n${MORE}\n", 6, "unexpanded `${VAR}`"),
        ("  a: ${B:-x: y}", 5, "unexpanded `${VAR}`"),
        ("  a: {{ .Values.a }}", 5, "template"),
        ("  {{- if .Values.a }}\n  a: 1", 5, "template"),
        ("  a: 1\n<<<<<<< HEAD\n  b: 1", 6, "merge conflict"),
        ("  a: ${FINE}\n   b: 1", 6, "indentation"),
        ("  a: 1\r---\rkind: Lost", 5, "CR alone"),
        ("  a: 1\n```", 6, "Markdown"),
        ("  // why\n  a: 1", 5, "`//`"),
        ("  a:\u{a0}1\n  b: 2", 5, "no-break space"),
        ("  a: *b", 5, "alias"),
        ("  a: 'b", 5, "quote"),
        ("  a: b\u{7}", 5, "U+0007"),
        ("  a: 1\n...\nkind: Lost", 7, "`---`"),
    ];
    for (spec, line, cause) in cases {
        let error = refusal(&manifest("Redis", "a", spec));
        assert!(
            error.location.line == line && error.message.contains(cause),
            "{spec:?}: {error}"
        );
    }
}

#[test]
fn a_broken_document_hides_no_other() {
    let good = manifest("Redis", "a", "  {}");
    let line = r#"{"apiVersion": "v1", "kind": "Secret"}"#;
    let yaml = format!("# head\n---\na: 'b\n---\n{good}---\n---\n- 1\n---\n{good}");
    let json = format!("{line}\n{{\"kind\": \"cut\n{line}\n");
    let outcomes = |text: &str| {
        let manifests = Manifests::from_text("f", text);
        let indexes = manifests
            .documents()
            .map(|d| d.map(|d| d.index()).map_err(|e| e.location.document));
        indexes.collect::<Vec<_>>()
    };
    assert_eq!(outcomes(&yaml), [Err(0), Ok(1), Err(3), Ok(4)]);
    assert_eq!(outcomes(&json), [Ok(0), Err(1), Ok(2)]);
}

#[test]
fn a_list_gives_its_items_and_other_groups_pass_through() {
    let text = "apiVersion: v1
items:
- {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}}
- apiVersion: apps.cozystack.io/v1alpha1
  kind: RedisList
  items:
  - metadata: {name: cache}
kind: List
";
    let manifests = Manifests::from_text("list.yaml", text);
    assert_eq!(manifests.objects().unwrap().len(), 2);
    let applications = manifests.applications().unwrap();
    assert_eq!(applications, [cozystack::DynamicApp::new("Redis", "cache")]);
    let cache = manifests.documents().last().unwrap().unwrap();
    assert_eq!(cache.locate(&"metadata.name".parse().unwrap()).line, 7);
}

#[test]
fn a_folder_is_read_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let error = Manifests::from_path(folder.path()).unwrap_err();
    assert!(error.to_string().contains("no .yaml"), "{error}");
    for name in [
        "b.yml",
        "a/z.YAML",
        "c.json",
        "notes.md",
        ".git/x.yaml",
        ".hidden.yaml",
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, json!({"apiVersion": "v1", "kind": name}).to_string()).unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [(".", "loop"), ("nowhere", ".#b.yml")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let objects = Manifests::from_path(folder.path())
        .unwrap()
        .objects()
        .unwrap();
    let kinds: Vec<_> = objects.iter().map(|object| &object["kind"]).collect();
    assert_eq!(kinds, ["a/z.YAML", "b.yml", "c.json"]);
}

#[test]
fn definitions_are_picked_from_among_other_objects() {
    let redis = catalog::builtin(Release::V1_7)
        .get("Redis")
        .unwrap()
        .to_manifest();
    let text = format!("{redis}\n---\n{}", manifest("Redis", "a", ""));
    let definitions = Manifests::from_text("f", &text).definitions().unwrap();
    assert_eq!(
        definitions
            .iter()
            .map(|d| d.to_manifest())
            .collect::<Vec<_>>(),
        [redis]
    );
}
