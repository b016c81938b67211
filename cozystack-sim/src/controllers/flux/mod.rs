//! Flux's helm-controller, and Helm inside it.

pub(crate) mod helm;
pub(crate) mod instant;
mod messages;
mod reconcile;
mod uninstall;
mod verdict;

pub(super) mod workers;
