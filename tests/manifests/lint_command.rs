//! The `lint` example.

use cozystack::Definition;
use serde_json::json;

use crate::{
    linting::manifest,
    support::example::{Outcome, example, run_example},
};

fn run(arguments: &str) -> Outcome {
    let schema = json!({"type": "object", "properties": {"players": {"type": "integer"}}});
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    run_example(
        "lint",
        arguments,
        &[
            ("bad.yaml", &manifest("Redis", "b", "  replicas: many")),
            ("good.yaml", &manifest("Redis", "a", "  replicas: 010")),
            (
                "in-x.yaml",
                &manifest("Redis", "a, namespace: tenant-x", ""),
            ),
            ("broken.yaml", "a: ["),
            ("valkey.yaml", &manifest("Valkey", "a", "")),
            ("game.yaml", &manifest("Game", "a", "  players: 2")),
            ("kinds/game.json", &game.to_manifest().to_string()),
        ],
    )
}

#[test]
fn the_exit_status_tells_errors_from_failures() {
    for (arguments, status) in [
        ("good.yaml", 0),
        ("bad.yaml", 1),
        ("-", 1),
        ("broken.yaml", 1),
        ("good.yaml good.yaml", 1),
        ("--each good.yaml good.yaml", 0),
        ("--namespace tenant-x good.yaml in-x.yaml", 1),
        ("--namespace tenant-y good.yaml in-x.yaml", 0),
        ("valkey.yaml", 0),
        ("--release 1.6 valkey.yaml", 1),
        ("game.yaml", 1),
        ("--definitions kinds game.yaml", 0),
        ("--definitions broken.yaml game.yaml", 2),
        ("--definitions good.yaml game.yaml", 2),
        ("--release 9 good.yaml", 2),
        ("missing.yaml", 2),
        ("--strict good.yaml", 1),
        ("--strict --allow manifest.scalar good.yaml", 0),
        ("--deny manifest.scalar good.yaml", 1),
        ("--allow schema.type bad.yaml", 0),
        ("--allow schema.typo good.yaml", 2),
        ("--deny schema.typo good.yaml", 2),
        (".", 1),
        ("--exclude bad.* --exclude in-x.yaml .", 0),
        ("--exclude [a .", 2),
        ("--github bad.yaml", 1),
        ("--release 1.6.2 good.yaml", 0),
    ] {
        assert_eq!(run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn json_is_one_finding_a_line_also_beside_a_missing_file() {
    let output = run("--json missing.yaml bad.yaml");
    let [mut finding] = output.json_lines().try_into().unwrap();
    assert!(finding["message"].take().is_string() && finding["rule"].take().is_string());
    assert_eq!(
        finding,
        json!({
            "file": "bad.yaml", "document": 0, "line": 5, "column": 3, "kind": "Redis", "name": "b",
            "severity": "error", "rule": null, "path": "spec.replicas", "message": null,
        })
    );
    assert!(output.stderr.contains("cannot read missing.yaml"));
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a: [").unwrap();
    let mut command = example("lint");
    command
        .arg(file.path())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    assert_eq!(command.status().unwrap().code(), Some(1));
}
