//! The client against the simulator, with a tenant's permissions and a paused clock.

mod annotation;
mod backups;
mod catalog;
mod connecting;
mod deleting;
mod errors;
mod export;
mod faults;
mod fixture;
mod manifests;
mod operator;
mod pins;
mod refusals;
#[path = "../support/mod.rs"]
mod support;
mod traces;
mod waiting;
mod watching;
mod writing;
