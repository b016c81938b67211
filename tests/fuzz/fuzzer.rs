//! The loop that every fuzzer runs.

use std::{
    env,
    fmt::Debug,
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use fastrand::Rng;

/// Checks at least `rounds` inputs. `check` says whether the parser took the input, so that a
/// fuzzer whose inputs all fall on one side fails instead of proving nothing.
pub(crate) fn fuzz<T: Debug>(
    rounds: u64,
    mut make: impl FnMut(&mut Rng) -> T,
    mut check: impl FnMut(&T) -> bool,
) {
    let seed = setting("COZYSTACK_FUZZ_SEED");
    let end = Instant::now() + Duration::from_secs(setting("COZYSTACK_FUZZ_SECONDS"));
    let mut rng = Rng::with_seed(seed);
    let (mut tried, mut taken) = (0, 0);
    while tried < rounds || Instant::now() < end {
        let input = make(&mut rng);
        match panic::catch_unwind(AssertUnwindSafe(|| check(&input))) {
            Ok(was_taken) => taken += u64::from(was_taken),
            Err(_) => panic!("input {tried} of seed {seed} failed: {input:?}"),
        }
        tried += 1;
    }
    println!("{tried} inputs, {taken} taken");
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

fn setting(name: &str) -> u64 {
    let parse = |text: String| {
        text.parse()
            .unwrap_or_else(|_| panic!("{name} is no number"))
    };
    env::var(name).map_or(0, parse)
}
