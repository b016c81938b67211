//! Upgrade previews, conversions, and the schema for editors.

#[path = "../support/mod.rs"]
mod support;

mod command;
mod conformance;
mod converting;
mod editor;
mod laws;
mod other_kinds;
mod own_kinds;
mod pools;
