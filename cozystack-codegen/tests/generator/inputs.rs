//! The forms in which definitions come.

use cozystack_codegen::Error;
use serde_json::json;

use crate::project::{Project, definition};

/// As `kubectl get applicationdefinitions -o yaml` prints it, with the schema folded over lines.
const KUBECTL: &str = r#"apiVersion: v1
items:
- apiVersion: cozystack.io/v1alpha1
  kind: ApplicationDefinition
  metadata:
    creationTimestamp: "2001-02-03T04:05:06Z"
    name: game
  spec:
    application:
      kind: Game
      openAPISchema: '{"type":"object","properties":{"size":{"description":"The world''s
        size.","type":"integer"}}}'
      plural: games
    release:
      prefix: game-
- apiVersion: cozystack.io/v1alpha1
  kind: ApplicationDefinition
  spec:
    application:
      kind: Other
      openAPISchema: '{"$ref":"unknown"}'
      plural: others
kind: List
"#;
const GAME: [&str; 2] = ["Game = game::Game", "Game size = game::GameSpec.size: i64"];

#[test]
fn one_kind_of_kubectls_list_however_the_shell_saved_it() {
    let windows = format!("\u{feff}{}", KUBECTL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [KUBECTL.as_bytes(), windows.as_bytes(), &utf16] {
        let project = Project::new();
        project
            .generator()
            .definitions(project.file("all.txt", bytes))
            .kind("Game")
            .write()
            .unwrap();
        assert_eq!(project.lock(), GAME);
        assert!(
            project
                .generated("game.rs")
                .contains("/// The world's size.")
        );
    }
}

#[test]
fn a_kind_that_is_not_there_is_told_what_is() {
    let project = Project::new();
    let run = project
        .generator()
        .definitions(project.file("all.yaml", KUBECTL))
        .kind("game");
    assert_eq!(
        run.write().unwrap_err().to_string(),
        "no definition declares the kind \"game\"; there are Game, Other"
    );
}

#[test]
fn a_folder_passes_over_other_objects_and_the_later_definition_counts() {
    let project = Project::new();
    let game = |shape| definition("Game", json!({"size": {"type": shape}}));
    project.file(
        "in/a.yml",
        format!(
            "---\nkind: ConfigMap\n---\n# empty\n---\n{}\n",
            game("string")
        ),
    );
    project.file("in/b/later.json", game("integer").to_string());
    project.file("in/README.md", "{{ not YAML");
    project
        .generator()
        .definitions(project.path("in"))
        .write()
        .unwrap();
    assert_eq!(project.lock(), GAME);
}

#[test]
fn a_checkout_is_read_without_its_templates() {
    let project = Project::new();
    let game = definition("Game", json!({"size": {"type": "integer"}}));
    project.file(
        "cozy/packages/system/game-rd/cozyrds/game.yaml",
        game.to_string(),
    );
    project.file(
        "cozy/packages/system/game-rd/templates/a.yaml",
        "{{- range . }}: [",
    );
    project
        .generator()
        .definitions(project.path("cozy"))
        .write()
        .unwrap();
    assert_eq!(project.lock(), GAME);
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let project = Project::new();
    for (contents, cause) in [
        (&b""[..], "holds no ApplicationDefinition"),
        (b"a: [1,\nb: }", "at line 1"),
        (b"kind: \xff", "not valid UTF-8"),
        (b"kind: ApplicationDefinition", "spec.application.kind"),
    ] {
        let error = project
            .generator()
            .definitions(project.file("bad.yaml", contents))
            .write();
        let error = error.unwrap_err().to_string();
        assert!(
            error.contains("bad.yaml: ") && error.contains(cause),
            "{error}"
        );
    }
    let missing = project
        .generator()
        .definitions(project.path("missing"))
        .write();
    assert!(matches!(missing, Err(Error::Io { .. })));
}

#[test]
fn a_crd_becomes_a_resource_and_its_errors_count_from_the_object() {
    let project = Project::new();
    let spec = json!({"type": "object", "required": ["size"], "properties": {"size": {"type": "integer"}}});
    let schema =
        json!({"type": "object", "properties": {"metadata": {"type": "object"}, "spec": spec}});
    let crd = json!({"kind": "CustomResourceDefinition", "spec": {
        "group": "own.example", "scope": "Cluster", "names": {"kind": "Game", "plural": "games"},
        "versions": [{"name": "v1"}, {"name": "v2", "storage": true, "schema": {"openAPIV3Schema": schema}}],
    }});
    let run = |fields: &str| {
        let overlay = project.file("game.yaml", format!("kind: Game\nfields: {{{fields}}}"));
        let crd = project.file("crd.json", crd.to_string());
        project
            .generator()
            .platform()
            .definitions(crd)
            .overlay(overlay)
            .write()
    };
    assert_eq!(
        run("spec: A").unwrap_err().to_string(),
        "Game spec.size: the overlay has no doc line for it"
    );
    run("spec: A, spec.size: B").unwrap();
    let code = project.generated("game.rs");
    assert!(
        code.contains(r#"api = ("own.example", "v2", "Game", "games", ClusterResourceScope);"#),
        "{code}"
    );
    assert!(
        code.contains("/// Required.\n        pub size: Field<i64>"),
        "{code}"
    );
}
