//! Each benchmark beside its peer. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench --bench speed` runs them all, and `-- decode lint` only those.

mod child;
mod cold_start;
mod decode;
mod engine;
mod inputs;
mod kubeconform;
mod lint;
mod many_users;
mod race;
mod schema;

use std::{env, process::ExitCode};

const BENCHMARKS: [(&str, fn()); 8] = [
    ("decode", decode::run),
    ("schema", schema::run),
    ("cold-start", cold_start::run),
    ("engine", engine::run),
    ("lint", lint::run),
    ("kubeconform", kubeconform::run),
    ("many-manifests", lint::run_at_scale),
    ("many-users", many_users::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        [child::FLAG, "cold-start", side, schema, input] => {
            cold_start::child(side, schema, input);
        }
        [child::FLAG, "lint", path] => lint::child(path),
        [child::FLAG, "many-users", count] => many_users::child(count),
        // `cargo test --all-targets` starts this too, unoptimised and without the flag.
        _ if !arguments.contains(&"--bench") => {}
        _ => return run_matching(&arguments),
    }
    ExitCode::SUCCESS
}

fn run_matching(arguments: &[&str]) -> ExitCode {
    let known = BENCHMARKS.map(|(name, _)| name);
    let wanted: Vec<_> = arguments.iter().filter(|a| !a.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|name| !known.contains(name)) {
        eprintln!("no benchmark {unknown:?}; choose from {known:?}");
        return ExitCode::FAILURE;
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.contains(&&name) {
            run();
        }
    }
    ExitCode::SUCCESS
}
