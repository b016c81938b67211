//! The examples, as commands.

use std::{collections::BTreeMap, env, fs, process::Command, sync::Mutex};

use serde_json::Value;

/// An example, as its source is now. `cargo test --test …` builds none, so this asks Cargo.
pub fn example(name: &str) -> Command {
    static BUILT: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap();
    Command::new(built.entry(name.to_owned()).or_insert_with(|| build(name)))
}

fn build(name: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--workspace", "--example", name]);
    cargo.arg("--message-format=json-render-diagnostics");
    // Build scripts watch what Cargo sets for a test, and would run again.
    for (variable, _) in env::vars() {
        if variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(variable);
        }
    }
    let built = Outcome::of(&mut cargo);
    assert_eq!(built.status, 0, "{}", built.stderr);
    let messages = built.json_lines();
    let executable = messages.iter().find_map(|each| each["executable"].as_str());
    executable.unwrap().to_owned()
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs an example in a fresh folder that holds these files. The first is also its standard input.
pub fn run_example(name: &str, arguments: &str, files: &[(&str, &str)]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = example(name);
    if let Some((first, _)) = files.first() {
        command.stdin(fs::File::open(folder.path().join(first)).unwrap());
    }
    Outcome::of(command.current_dir(&folder).args(arguments.split(' ')))
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Standard output, as one JSON value a line.
    pub fn json_lines(&self) -> Vec<Value> {
        assert!(!self.stdout.is_empty(), "{self:?}");
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
