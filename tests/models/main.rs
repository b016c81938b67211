//! The engine and the typed models. No client is involved.

#[path = "../support/mod.rs"]
mod support;

mod catalogs;
mod conformance;
mod coverage;
mod decoding;
mod diff;
mod embedding;
mod facts;
mod field;
mod fields;
mod laws;
mod masking;
mod names;
mod observed;
mod paths;
mod platform;
mod platform_crds;
mod pool;
mod quantity;
mod secrets;
mod typed;
mod versions;
