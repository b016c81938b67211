//! The examples, as commands.

use std::{env, fs, process::Command};

use serde_json::Value;

/// An example that was built beside this test. A whole `cargo test` builds them all, and one with
/// `--test` builds none.
pub fn example(name: &str) -> Command {
    let file = format!("../examples/{name}{}", env::consts::EXE_SUFFIX);
    let path = env::current_exe().unwrap().parent().unwrap().join(file);
    assert!(path.exists(), "run `cargo build --example {name}` first");
    Command::new(path)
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
