//! A name or type that has been written once stays.

use cozystack_codegen::Error;
use cozystack_schema::Release;
use serde_json::{Value, json};

use crate::project::{Project, definition};

fn first() -> Value {
    json!({"a-b": {"type": "integer"}, "mode": {"type": "string", "enum": ["easy", "hard"]}})
}

fn with(key: &str, node: Value) -> Value {
    let mut properties = first();
    properties[key] = node;
    properties
}

#[test]
fn a_new_field_or_value_only_adds_lines() {
    let project = Project::new();
    project.game(first(), "").unwrap();
    let mut grown = with("size", json!({"type": "number"}));
    grown["mode"]["enum"] = json!(["easy", "hard", "3d"]);
    project.game(grown, "").unwrap();
    let expected = [
        "Game = game::Game",
        "Game a-b = game::GameSpec.a_b: i64",
        "Game mode = game::GameSpec.mode: Mode",
        "Game size = game::GameSpec.size: f64",
        "game::Mode::EASY = \"easy\"",
        "game::Mode::HARD = \"hard\"",
        "game::Mode::_3D = \"3d\"",
    ];
    assert_eq!(project.lock(), expected);
}

#[test]
fn a_changed_type_a_lost_name_and_a_stolen_one_are_refused() {
    let project = Project::new();
    project.game(first(), "").unwrap();
    let before = project.generated("game.rs");
    let field = "Game a-b = game::GameSpec.a_b: i64";
    for (properties, line) in [
        (with("a-b", json!({"type": "string"})), field),
        (json!({"mode": first()["mode"]}), field),
        (with("a_b", json!({"type": "integer"})), field),
        (
            with("mode", json!({"type": "string", "enum": ["easy"]})),
            "game::Mode::HARD = \"hard\"",
        ),
    ] {
        match project.game(properties, "") {
            Err(Error::Breaking(lines)) => assert_eq!(lines, [line]),
            other => panic!("{line}: {other:?}"),
        }
        assert_eq!(project.generated("game.rs"), before);
    }
    project
        .game(
            with("a_b", json!({"type": "integer"})),
            "fields: {a_b: {name: newer}}",
        )
        .unwrap();
}

#[test]
fn a_field_that_a_release_reshapes_gets_a_second_name() {
    let project = Project::new();
    let run = |entry: &str| {
        let shapes = [(Release::V1_6, "string"), (Release::V1_7, "integer")];
        let generator =
            shapes
                .into_iter()
                .fold(project.generator(), |generator, (release, shape)| {
                    let game = definition("Game", json!({"size": {"type": shape}})).to_string();
                    generator.release(release, project.file(shape, game))
                });
        let overlay = project.file(
            "overlay.yaml",
            format!("kind: Game\nfields: {{size: {entry}}}"),
        );
        generator.overlay(overlay).write()
    };
    assert!(
        run("{}")
            .unwrap_err()
            .to_string()
            .contains("it was String and is i64 in 1.7")
    );
    run("{second-name: count}").unwrap();
    assert_eq!(
        project.lock()[1..],
        [
            "Game size = game::GameSpec.count: i64",
            "Game size = game::GameSpec.size: String"
        ]
    );
    assert!(
        project
            .generated("game.rs")
            .contains("reshaped \"size\" = (size, count);")
    );
}
