//! Medians, and the peers' programs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How often each piece of work is timed.
pub const RUNS: usize = 3;

/// The result of some work, and the median of its times.
pub fn median<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let timed = |_| {
        let start = Instant::now();
        (work(), start.elapsed())
    };
    let mut runs: Vec<(T, Duration)> = (0..RUNS).map(timed).collect();
    runs.sort_by_key(|run| run.1);
    runs.swap_remove(RUNS / 2)
}

/// The program that an environment variable names. Without it, a section has no ratios.
pub fn peer(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        println!("{variable} is not set, so there is nothing to compare with.");
    }
    path
}
