//! Seeded proptest runs. `PROPTEST_RNG_SEED` gives them other inputs, and `PROPTEST_CASES` more.

use std::env;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngSeed, TestCaseResult, TestRunner},
};

pub fn runner(cases: u32) -> TestRunner {
    let mut config = Config {
        failure_persistence: None,
        max_shrink_iters: 20_000,
        ..Config::default()
    };
    if env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    TestRunner::new(config)
}

/// Panics with the smallest input that breaks the property.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, inputs: &S, property: impl Fn(S::Value) -> TestCaseResult) {
    if let Err(error) = runner(cases).run(inputs, property) {
        panic!("{error}");
    }
}

/// Inputs for a test that cannot shrink, such as one that sends them all to a server.
pub fn samples<S: Strategy>(count: usize, inputs: &S) -> Vec<S::Value> {
    let mut runner = runner(1);
    let sample = |_| inputs.new_tree(&mut runner).unwrap().current();
    (0..count).map(sample).collect()
}
