//! Seeded mutation fuzzers for all that we parse ourselves, and the stated limits under caps.
//!
//! `PROPTEST_CASES` lets each fuzzer try that many inputs, and `PROPTEST_RNG_SEED` other ones.

#[path = "../support/mod.rs"]
mod support;

mod annotation;
mod definitions;
mod fuzzer;
mod inventory;
#[cfg(target_os = "linux")]
mod limits;
mod names;
mod paths;
mod quantities;
mod specs;
mod strategies;
