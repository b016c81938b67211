//! Sync: applications on the simulator, and ordinary objects on a real kube-apiserver.

#[path = "../support/mod.rs"]
mod support;

mod adoption;
mod applications;
mod cluster;
mod command;
mod definitions;
mod exported;
mod flux;
mod foresight;
mod interruptions;
mod inventory;
mod manifests;
mod ordering;
mod ordinary;
mod ordinary_pruning;
mod ownership;
mod pruning;
mod readiness;
mod refusals;
mod rivals;
mod secrets;
mod stores;
mod volumes;
mod watched;
