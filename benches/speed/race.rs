//! Times rivals in turns, in CPU time, and keeps each one's best sample, so that a busy machine
//! favours none.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;

const RACE_LASTS: Duration = Duration::from_secs(4);
const FEWEST_TURNS: usize = 12;
/// Long beside the clock's own cost, and short beside a scheduler's time slice.
const SAMPLE_LASTS: Duration = Duration::from_micros(500);

pub(crate) type Work<'a> = Box<dyn FnMut() + 'a>;

/// Making the result and dropping it both count.
pub(crate) fn work<'a, T>(mut make: impl FnMut() -> T + 'a) -> Work<'a> {
    Box::new(move || drop(black_box(make())))
}

/// The time of one call of each.
pub(crate) fn race<const N: usize>(mut rivals: [Work<'_>; N]) -> [Duration; N] {
    let calls = rivals.each_mut().map(calls_per_sample);
    let mut best = [Duration::MAX; N];
    let (start, mut turns) = (Instant::now(), 0);
    while turns < FEWEST_TURNS || start.elapsed() < RACE_LASTS {
        for (rival, work) in rivals.iter_mut().enumerate() {
            // So that none pays for the caches and the heap as another has left them.
            work();
            best[rival] = best[rival].min(time(work, calls[rival]) / calls[rival]);
        }
        turns += 1;
    }
    best
}

fn calls_per_sample(work: &mut Work<'_>) -> u32 {
    // The first call also pays for whatever is prepared on first use.
    work();
    let mut calls = 1;
    while time(work, calls) < SAMPLE_LASTS {
        calls *= 2;
    }
    calls
}

fn time(work: &mut Work<'_>, calls: u32) -> Duration {
    let start = ProcessTime::now();
    (0..calls).for_each(|_| work());
    start.elapsed()
}

/// Prints our time over a peer's, and whether that share is within the target.
pub(crate) fn compare(what: &str, ours: Duration, peer: (&str, Duration), target: Option<f64>) {
    let (peer, theirs) = peer;
    let share = ours.div_duration_f64(theirs);
    let verdict = target.map_or_else(String::new, |most| verdict(share, most));
    println!(
        "  {what:<24}{ours:>9.2?}   {peer:<28}{theirs:>9.2?}   {share:5.2} of its time{verdict}"
    );
}

pub(crate) fn verdict(figure: f64, most: f64) -> String {
    let outcome = if figure <= most { "met" } else { "MISSED" };
    format!("   target at most {most}: {outcome}")
}
