//! A repository of 1,000 files, linted beside kubeconform, which gets the same schemas.

use std::{
    env, fs,
    process::Command,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{child, inputs, lint, race::compare};

const FILES: usize = 1000;
const TURNS: usize = 9;

pub(crate) fn run() {
    let documents = lint::documents(10 * FILES);
    println!(
        "Lint {} manifests in {FILES} files, on every core",
        documents.len()
    );
    if Command::new("kubeconform").arg("-v").output().is_err() {
        return println!("  skipped: kubeconform is not on PATH");
    }
    let folder = tempfile::tempdir().unwrap();
    let [manifests, schemas] = ["manifests", "schemas"].map(|name| folder.path().join(name));
    fs::create_dir(&manifests).unwrap();
    fs::create_dir(&schemas).unwrap();
    for (number, of_file) in documents.chunks(10).enumerate() {
        fs::write(
            manifests.join(format!("{number}.yaml")),
            of_file.join("---\n"),
        )
        .unwrap();
    }
    let all = cozystack::validate::manifest_schema(&inputs::catalog());
    for (kind, schema) in all["definitions"].as_object().unwrap() {
        let schema = json!({"$schema": all["$schema"], "allOf": [schema]});
        fs::write(
            schemas.join(format!("{}.json", kind.to_lowercase())),
            schema.to_string(),
        )
        .unwrap();
    }

    let mut ours = Command::new(env::current_exe().unwrap());
    ours.args([child::FLAG, "lint"]).arg(&manifests);
    // A location of its own replaces the default one, which is on the network.
    let mut peer = Command::new("kubeconform");
    peer.args(["-summary", "-schema-location"])
        .args([schemas.join("{{ .ResourceKind }}.json"), manifests]);
    let (mut our_best, mut peer_best) = (Duration::MAX, Duration::MAX);
    for _ in 0..TURNS {
        our_best = our_best.min(wall_time(&mut ours, "time"));
        peer_best = peer_best.min(wall_time(&mut peer, "Valid: 9900, Invalid: 100, Errors: 0"));
    }
    compare("lint", our_best, ("kubeconform", peer_best), Some(0.2));
}

fn wall_time(command: &mut Command, expected: &str) -> Duration {
    let start = Instant::now();
    let output = command.output().unwrap();
    let time = start.elapsed();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains(expected), "{printed}");
    time
}
