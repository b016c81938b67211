//! The simulator against recordings of the real server, and each of its controls.

#[path = "../support/mod.rs"]
mod support;

mod disruptions;
mod fallback;
mod flux;
mod helm_releases;
mod installer;
mod objects;
mod personalities;
mod platform;
mod policies;
mod quotas;
mod reads;
mod replay;
mod restores;
mod roles;
mod shapes;
mod traces;
mod wire;
mod workloads;
