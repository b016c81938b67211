//! What Kubernetes refuses once Helm has rendered: the overlay's `values`, and the rules on them.

#[path = "../support/mod.rs"]
mod support;

mod conformance;
mod language;
mod rules;

use cozystack::{
    Application, DynamicApp, PlatformVersion, catalog,
    validate::{Findings, Validator},
};
use serde_json::Value;

fn validator(version: &str) -> Validator {
    Validator::new(catalog::builtin_for(
        version.parse::<PlatformVersion>().unwrap(),
    ))
}

fn app(kind: &str, name: &str, spec: Value) -> DynamicApp {
    DynamicApp::new(kind, name)
        .with_namespace("tenant-acme")
        .with_spec(spec)
}

/// Each error as its rule and its path.
fn errors(findings: &Findings) -> Vec<String> {
    let errors = findings.iter().filter(|finding| finding.is_error());
    errors
        .map(|each| format!("{} {}", each.rule, each.path))
        .collect()
}
