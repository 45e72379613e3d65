//! Medians and means, and where the peers and the shared files are.

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::Outcome;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// How often each piece of work is timed.
pub const RUNS: usize = 7;

pub fn middle(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2] + times[(times.len() - 1) / 2]) / 2.0
}

/// The median of the rounds' ratios. Where a machine changes pace, two medians may each come from another pace.
pub fn middle_ratio(times: &[f64], others: &[f64]) -> f64 {
    middle(times.iter().zip(others).map(|(time, other)| time / other).collect())
}

/// How many things some work counts, and millions of them a second.
#[derive(Clone, Copy)]
pub struct Rate {
    pub count: u64,
    pub millions: f64,
}

/// Something to time, which returns what it counts.
pub type Work<'a> = Box<dyn FnMut() -> u64 + 'a>;

/// The works take turns, so that a slow spell of the machine falls on all alike. Short ones are repeated
/// until the clock can be trusted.
pub fn rates(works: Vec<Work>) -> Vec<Rate> {
    let seconds = 0.3 * works.len() as f64;
    rates_over(works, RUNS, seconds)
}

/// As `rates`, over at least so many rounds and seconds.
pub fn rates_over(mut works: Vec<Work>, rounds: usize, seconds: f64) -> Vec<Rate> {
    let mut runs = vec![(0, Vec::new()); works.len()];
    while runs[0].1.len() < rounds || runs.iter().flat_map(|run| &run.1).sum::<f64>() < seconds {
        for (work, (count, times)) in works.iter_mut().zip(&mut runs) {
            let start = Instant::now();
            *count = work();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    let (first, usual) = (&runs[0].1, middle(runs[0].1.clone()));
    let rate = |(count, times): &(u64, Vec<f64>)| Rate {
        count: *count,
        millions: *count as f64 / (usual * middle_ratio(times, first)) / 1e6,
    };
    runs.iter().map(rate).collect()
}

pub fn print_mean(what: &str, ratios: &[f64]) {
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        let (mean, least) = (figure(mean), figure(least));
        println!("{what}: {mean} times in geometric mean over {}, and at least {least}", ratios.len());
    }
}

/// Two decimals, or more where those would leave fewer than two digits.
pub fn figure(number: f64) -> String {
    let decimals = (1.0 - number.log10().floor()).clamp(2.0, 5.0) as usize;
    format!("{number:.decimals$}")
}

/// Whether `BENCH_ONLY` leaves this row in.
pub fn is_wanted(row: &str) -> bool {
    let only = std::env::var("BENCH_ONLY").unwrap_or_default().to_lowercase();
    only.split(',').any(|word| row.to_lowercase().contains(word))
}

/// A row that disagrees with its peer fails its section, but only once the other rows have been measured.
pub fn agreed(differences: &[String]) -> Outcome {
    differences.iter().for_each(|difference| println!("{difference}"));
    if differences.is_empty() { Ok(()) } else { Err("we and the peer differ".into()) }
}

/// The programs that an environment variable lists, as `PATH` does. Without any, a section has no ratios.
pub fn peers(variable: &str) -> Vec<PathBuf> {
    let paths: Vec<PathBuf> = std::env::var_os(variable).iter().flat_map(std::env::split_paths).collect();
    if paths.is_empty() {
        println!("{variable} is not set, so there is nothing to compare with.");
    }
    paths
}

/// Other people's files are not part of the project, so they may be missing.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(ROOT).join("../shared/public").join(path);
    if !path.exists() {
        println!("{} is not there, and is left out.", path.display());
    }
    path.exists().then_some(path)
}
