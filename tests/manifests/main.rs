//! Reading manifest files, linting them, and the impact of a change.

#[path = "../support/mod.rs"]
mod support;

mod conformance;
mod findings;
mod impact;
mod kubectl;
mod kustomize;
mod limits;
mod lint_command;
mod linting;
mod other_objects;
mod reading;
mod rendering;
mod repository;
mod robustness;
mod sets;
mod spec_command;
