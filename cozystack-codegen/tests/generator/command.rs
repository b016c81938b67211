//! The command's arguments and exit statuses.

use std::{fs::File, process::Command};

use serde_json::json;

use crate::project::{Project, definition};

#[test]
fn it_reads_standard_input_and_checks_without_writing() {
    let project = Project::new();
    let input = project.file("game.json", definition("Game", json!({})).to_string());
    let run = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cozystack-codegen"));
        command
            .current_dir(project.path(""))
            .args(["--out", "models"])
            .args(arguments);
        let output = command.stdin(File::open(&input).unwrap()).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    assert_eq!(run(&["--check", "-"]).0, 1);
    assert!(!project.path("models").exists());
    assert_eq!(run(&["-", "--kind", "Game"]), (0, String::new()));
    assert_eq!(run(&["--check", "game.json"]).0, 0);

    project.file(
        "models/game.rs",
        project.generated("game.rs") + "// edited\n",
    );
    let (status, message) = run(&["--check", "game.json"]);
    assert!(
        status == 1 && message.contains("game.rs") && !message.contains("mod.rs"),
        "{message}"
    );
    assert_eq!(run(&["missing.yaml"]).0, 2);
}
