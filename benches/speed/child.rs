//! Measures in a fresh process, for cold starts and for peak memory.

use std::{
    env, fs,
    process::{Command, Stdio},
    time::Duration,
};

use serde::{Deserialize, Serialize};

pub(crate) const FLAG: &str = "--child";

/// What a child measured of itself.
#[derive(Serialize, Deserialize)]
pub(crate) struct Figures {
    pub(crate) times: Vec<(String, Duration)>,
    /// Known only on Linux.
    pub(crate) peak_megabytes: Option<f64>,
}

/// The child's last act.
pub(crate) fn hand_back(times: &[(&str, Duration)]) {
    let figures = Figures {
        times: times
            .iter()
            .map(|(what, time)| (what.to_string(), *time))
            .collect(),
        peak_megabytes: peak_megabytes(),
    };
    println!("{}", serde_json::to_string(&figures).unwrap());
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// Starts two children in turns, and keeps each one's best times.
pub(crate) fn race(turns: usize, rivals: [&[&str]; 2]) -> [Figures; 2] {
    let mut best = rivals.map(start);
    for _ in 1..turns {
        for (best, arguments) in best.iter_mut().zip(rivals) {
            for ((_, best), (_, time)) in best.times.iter_mut().zip(start(arguments).times) {
                *best = time.min(*best);
            }
        }
    }
    best
}

fn start(arguments: &[&str]) -> Figures {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(FLAG).args(arguments).stderr(Stdio::inherit());
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}: {}",
        arguments[0],
        output.status
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Prints how time and memory grow from one input to another.
pub(crate) fn print_growth([small, large]: &[Figures; 2]) {
    for ((what, small), (_, large)) in small.times.iter().zip(&large.times) {
        let growth = large.div_duration_f64(*small);
        println!("  {what:<24}{small:>9.2?}   {large:>9.2?}   {growth:5.1} times");
    }
    if let Some((small, large)) = small.peak_megabytes.zip(large.peak_megabytes) {
        let (what, growth) = ("peak memory", large / small);
        println!("  {what:<24}{small:>7.0}MB   {large:>7.0}MB   {growth:5.1} times");
    }
}
