//! Seeded mutation fuzzers for all that we parse ourselves, and the stated limits under caps.
//!
//! `COZYSTACK_FUZZ_SECONDS` lets each fuzzer go on for that long, and `COZYSTACK_FUZZ_SEED` gives
//! it other inputs.

#[path = "../support/mod.rs"]
mod support;

mod annotation;
mod definitions;
mod fuzzer;
mod inventory;
#[cfg(target_os = "linux")]
mod limits;
mod mutation;
mod names;
mod paths;
mod quantities;
mod specs;
