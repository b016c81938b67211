//! What a change does, and what an application takes.

#[path = "../support/mod.rs"]
mod support;

mod changes;
mod command;
mod conformance;
mod facts;
mod footprint;
mod laws;
mod validator;

use cozystack::{Application, Catalog, DynamicApp, PlatformVersion, catalog};
use serde_json::Value;

fn app(kind: &str, spec: Value) -> DynamicApp {
    let app = DynamicApp::new(kind, "prod-a").with_spec(spec);
    app.with_namespace("tenant-acme")
}

fn platform(version: &str) -> Catalog {
    catalog::builtin_for(version.parse::<PlatformVersion>().unwrap())
}
