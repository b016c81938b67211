//! The runs that write the built-in kinds: patch releases, and regenerating with no definitions.

use cozystack_codegen::{Error, Generator};
use cozystack_schema::Release;
use serde_json::json;

use crate::project::{Project, definition};

const OVERLAY: &str = "kind: Game\nfields: {size: How large., mode: How hard.}\n";

fn builtin(project: &Project, overlay: &str) -> Generator {
    let overlay = project.file("overlay/game.yaml", overlay);
    project.generator().builtin().overlay(overlay)
}

/// `size` is in both lines, and `mode` only in 1.7.
fn first_run(project: &Project, overlay: &str) -> Result<(), Error> {
    let (size, mode) = (json!({"type": "integer"}), json!({"type": "string"}));
    let old = definition("Game", json!({"size": size})).to_string();
    let new = definition("Game", json!({"size": size, "mode": mode})).to_string();
    builtin(project, overlay)
        .release(Release::V1_6, project.file("old.json", old))
        .release(Release::V1_7, project.file("new.json", new))
        .write()
}

#[test]
fn a_later_run_needs_only_the_overlay() {
    let project = Project::new();
    first_run(&project, OVERLAY).unwrap();
    builtin(&project, OVERLAY).check().unwrap();

    let edited = builtin(&project, &OVERLAY.replace("How large.", "How many."));
    assert!(matches!(edited.check(), Err(Error::Stale(_))));
    edited.write().unwrap();
    assert!(project.generated("game.rs").contains("How many."));
    assert!(project.generated("docs/game.json").contains("How many."));
}

#[test]
fn a_check_with_the_definitions_finds_a_schema_that_was_edited() {
    let project = Project::new();
    first_run(&project, OVERLAY).unwrap();
    let schema = project.generated("schemas/1.6/game.json");
    let edited = schema.replace(r#"{"type":"integer"}"#, r#"{"minimum":1,"type":"integer"}"#);
    project.file("models/schemas/1.6/game.json", edited);
    let against = builtin(&project, OVERLAY).release(Release::V1_6, project.path("old.json"));
    assert!(matches!(against.check(), Err(Error::Stale(files)) if files.len() == 1));
}

#[test]
fn a_patch_brings_a_field_to_some_versions_and_can_be_taken_back() {
    let project = Project::new();
    let patched =
        format!("{OVERLAY}patches: [{{field: mode, versions: '1.6.4..1.7', from: '1.7'}}]");
    first_run(&project, &patched).unwrap();
    assert!(
        project
            .generated("game.rs")
            .contains("Served by 1.6.4 to 1.6.6 and 1.7.")
    );
    builtin(&project, OVERLAY).write().unwrap();
    assert!(!project.generated("game.rs").contains("1.6.4"));
}

#[test]
fn a_patch_that_cannot_apply_says_why() {
    for (patch, reason) in [
        ("field: mood, from: '1.7'", "has no such field"),
        ("field: mode", "either `from` or `schema`"),
        ("field: size.a, schema: {}", "a member of a block"),
    ] {
        let overlay = format!("{OVERLAY}patches: [{{versions: '1.6.4', {patch}}}]");
        let error = first_run(&Project::new(), &overlay)
            .unwrap_err()
            .to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_regular_expression_that_does_not_compile_is_refused() {
    let constraint = "{fields: [mode], pattern: {regex: '(', expected: a mode}}";
    let overlay = format!("{OVERLAY}values: [{{object: Service, constraints: [{constraint}]}}]");
    let error = first_run(&Project::new(), &overlay).unwrap_err();
    assert!(error.to_string().contains("unclosed group"), "{error}");
}
