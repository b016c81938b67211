//! The Rust types to write: for each kind, the union of its schemas over all releases.

mod build;
mod items;
mod patches;
mod secrets;
mod shape;
mod unused;
mod walk;

pub(crate) use build::build;
pub(crate) use items::{Field, Kind, Model, Type, Types, Use};
