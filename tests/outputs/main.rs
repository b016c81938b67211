//! Typed outputs, read from the simulator with a tenant's permissions.

#[path = "../support/mod.rs"]
mod support;

mod by_name;
mod current_spec;
mod definitions;
mod kinds;
mod kubeconfig;
mod platform;
mod uris;
mod waiting;
