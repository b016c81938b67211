//! What stops the generator. It then names the place and writes nothing.

use cozystack_schema::Release;
use serde_json::{Value, json};

use crate::project::{Project, definition};

fn refusal(properties: Value, overlay: &str) -> String {
    let project = Project::new();
    let error = project.game(properties, overlay).unwrap_err();
    assert!(!project.path("models").exists());
    error.to_string()
}

fn users(password: Value) -> Value {
    json!({"users": {"type": "object", "additionalProperties": {"type": "object", "properties": {"password": password}}}})
}

#[test]
fn an_unknown_keyword() {
    for keyword in ["$ref", "patternProperties", "x-newer", "items"] {
        let error = refusal(users(json!({"type": "string", keyword: "a"})), "");
        let start = format!(
            "Game spec.users.*.password: the generator does not know the schema keyword {keyword:?}"
        );
        assert!(error.starts_with(&start), "{error}");
    }
}

#[test]
fn an_overlay_entry_that_matches_nothing() {
    for (overlay, message) in [
        (
            "fields: {users.*.pasword: {sensitive: true}}",
            "Game spec.users.*.pasword: the overlay's entry matches no field",
        ),
        (
            "types: {Account: {doc: An account.}}",
            "no field has the overlay's type Account",
        ),
        (
            "fields: {users: {type: U}}\ntypes: {U: {doc: A user., fields: {pin: A pin.}}}",
            "U.pin matches no field",
        ),
        (
            "---\nkind: Other",
            "Other spec: the overlay describes a kind that has no definition",
        ),
    ] {
        let error = refusal(users(json!({"type": "string"})), overlay);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_overlay_that_is_malformed() {
    for (overlay, message) in [
        (
            "fields: {users: {sensitiv: true}}",
            "unknown field `sensitiv`",
        ),
        ("fields: {users: {destroys: removed}}", "`loses` goes with"),
        ("fields: {'users..a': x}", "is not a path"),
        (
            "fields: {users: {type: 'U; fn a() {}'}}",
            "cannot be the name of a type",
        ),
        (
            "fields: {users: {type: String}}",
            "cannot be the name of a type",
        ),
        ("---\nkind: Game", "another overlay file describes"),
    ] {
        let error = refusal(users(json!({"type": "string"})), overlay);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_shared_type_that_holds_one_kinds_own() {
    let overlay = "fields: {users: {type: U}}\n---\ntypes: {U: {doc: A user.}}";
    let error = refusal(users(json!({"type": "string", "enum": ["a"]})), overlay);
    assert!(
        error.contains("spec.users.*.password: it stands in a shared type"),
        "{error}"
    );
}

#[test]
fn a_schema_deeper_than_the_limit() {
    let nested = |depth| {
        (1..depth).fold(
            json!({}),
            |inner, _| json!({"type": "array", "items": inner}),
        )
    };
    Project::new().game(json!({"a": nested(16)}), "").unwrap();
    assert!(refusal(json!({"a": nested(17)}), "").contains("more than 16 levels deep"));
    let maps = (0..8).fold(json!({}), |inner, _| json!({"additionalProperties": inner}));
    assert!(refusal(json!({"a": maps}), "").contains("a map counting as two"));
}

#[test]
fn a_built_in_field_with_no_doc_line_of_our_own() {
    let project = Project::new();
    let game = definition(
        "Game",
        json!({"size": {"type": "integer", "description": "Theirs."}}),
    );
    let file = project.file("game.json", game.to_string());
    let error = project
        .generator()
        .builtin()
        .release(Release::V1_7, file)
        .write()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "Game spec.size: the overlay has no doc line for it"
    );
}

#[test]
fn a_folder_that_holds_the_users_own_module() {
    let project = Project::new();
    project.file("models/mod.rs", "pub fn mine() {}\n");
    let error = project.game(json!({}), "").unwrap_err();
    assert!(
        error
            .to_string()
            .contains("the generator did not write this file"),
        "{error}"
    );
    assert_eq!(project.generated("mod.rs"), "pub fn mine() {}\n");
    assert!(!project.path("models/game.rs").exists());
}

#[test]
fn a_fact_about_a_field_that_does_not_exist() {
    let fields = json!({"disk": {"type": "string"}, "extra": {"type": "object"}});
    let run = |path| {
        Project::new().game(
            fields.clone(),
            &format!("references: [{{path: {path}, kind: VMDisk}}]"),
        )
    };
    run("disk").unwrap();
    run("extra.anything").unwrap();
    let error = run("disc").unwrap_err().to_string();
    assert!(
        error.starts_with("Game spec.disc: a fact in the overlay"),
        "{error}"
    );
}
