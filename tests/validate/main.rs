//! The validator: its schema stage, its rules and its settings.

#[path = "../support/mod.rs"]
mod support;

mod annotation;
mod cases;
mod declared_paths;
mod interpolation;
mod patches;
mod reports;
mod robustness;
mod rules_page;
mod schema_stage;
mod sets;
mod settings;
mod verdicts;

use cozystack::{
    Application, DynamicApp, PlatformVersion, Release, catalog,
    validate::{Findings, Validator},
};
use serde_json::Value;

/// The release whose charts the shared cases were rendered with.
const V1_6_2: PlatformVersion = PlatformVersion::exact(Release::V1_6, 2);

fn validator(version: impl Into<PlatformVersion>) -> Validator {
    Validator::new(catalog::builtin_for(version))
}

fn app(kind: &str, name: &str, spec: Value) -> DynamicApp {
    DynamicApp::new(kind, name)
        .with_namespace("tenant-acme")
        .with_spec(spec)
}

/// Each finding as its rule and its path.
fn brief(findings: &Findings) -> Vec<String> {
    let briefly = findings.iter().map(|f| format!("{} {}", f.rule, f.path));
    briefly.collect()
}
