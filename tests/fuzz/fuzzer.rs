//! The loop that every fuzzer runs.

use std::cell::Cell;

use proptest::strategy::Strategy;

use crate::support::property;

/// Checks `rounds` inputs. `check` says whether the parser took the input, so that a fuzzer whose
/// inputs all fall on one side fails instead of proving nothing.
#[track_caller]
pub(crate) fn fuzz<S: Strategy>(rounds: u32, inputs: S, check: impl Fn(&S::Value) -> bool) {
    let (tried, taken) = (Cell::new(0), Cell::new(0));
    property::check(rounds, &inputs, |input| {
        taken.set(taken.get() + u32::from(check(&input)));
        tried.set(tried.get() + 1);
        Ok(())
    });
    let (tried, taken) = (tried.get(), taken.get());
    assert!(
        taken.min(tried - taken) > tried / 50,
        "{taken} of {tried} taken"
    );
}

pub(crate) fn on_paused_time<T>(work: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime
        .enable_time()
        .start_paused(true)
        .build()
        .unwrap()
        .block_on(work)
}
