//! What several test binaries share.
#![allow(dead_code, unreachable_pub)]

pub mod apiserver;
pub mod example;
pub mod mutation;
pub mod property;

use std::{env, fs, path::PathBuf};

use cozystack::validate::{self, Validator};
use serde_json::Value;

/// The folder of upstream's definitions, the cases and the recordings.
pub fn conformance_dir() -> PathBuf {
    let folder = PathBuf::from(
        env::var_os("COZYSTACK_CONFORMANCE_DIR").expect("set COZYSTACK_CONFORMANCE_DIR"),
    );
    assert!(
        folder.join("upstream").is_dir(),
        "{} has no upstream/",
        folder.display()
    );
    folder
}

/// The lines of a JSON Lines file in that folder.
pub fn json_lines(relative_path: &str) -> Vec<Value> {
    let text = fs::read_to_string(conformance_dir().join(relative_path)).unwrap();
    let lines: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!lines.is_empty(), "{relative_path} is empty");
    lines
}

/// Silences every rule, so that a test can write what the platform would not run.
pub fn allow_all(validator: Validator) -> Validator {
    let rules = validate::rules().into_iter();
    rules.fold(validator, |all, rule| all.allow(rule.id))
}

/// A generated spec without what the API server itself refuses: made-up quotas, and an external
/// Redis without TLS.
pub fn admissible(mut spec: Value) -> Value {
    let members = spec.as_object_mut().unwrap();
    members.retain(|key, _| key != "resourceQuotas" && key != "external");
    spec
}
