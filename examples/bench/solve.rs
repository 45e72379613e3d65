//! Whole runs of `heterodox solve` and of Popeye: start, reading, solving and printing.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::timing::{RUNS, peer};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Both programs may use this much for their tables.
const MEMORY: &str = "1024M";
/// A problem is not run again once it has taken this many seconds.
const PATIENCE: f64 = 3.0;

/// The benchmark set of Popeye's examples, if it is there, and No. 1641.
fn problems() -> Vec<PathBuf> {
    let folder = Path::new(ROOT).join("../shared/public/popeye");
    let index = std::fs::read_to_string(folder.join("index.tsv")).unwrap_or_else(|_| {
        println!("../shared is not there, so only No. 1641 is timed.");
        String::new()
    });
    let marked = index.lines().filter(|row| row.ends_with("\tyes")).filter_map(|row| row.split('\t').next());
    marked
        .map(|file| folder.join(file))
        .chain([Path::new(ROOT).join("examples/problems/balasubramanian-1641.inp")])
        .collect()
}

/// The command, built as this benchmark is.
fn heterodox() -> Result<PathBuf, Box<dyn Error>> {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo
        .args(["build", "--quiet", "--bin", "heterodox", "--profile", profile])
        .current_dir(ROOT)
        .status()?
        .success()
    {
        return Err("cannot build the command".into());
    }
    Ok(std::env::current_exe()?.ancestors().nth(2).ok_or("there is no target folder")?.join("heterodox"))
}

/// The median, in seconds.
fn time(command: &mut Command) -> Result<f64, Box<dyn Error>> {
    // Popeye may write files where it runs.
    let scratch = tempfile::tempdir()?;
    command.current_dir(&scratch).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut times = Vec::new();
    while times.len() < RUNS && times.iter().sum::<f64>() < PATIENCE {
        let start = Instant::now();
        if !command.status()?.success() {
            return Err(format!("{command:?} failed").into());
        }
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok((times[times.len() / 2] + times[(times.len() - 1) / 2]) / 2.0)
}

fn print_mean(what: &str, ratios: &[f64]) {
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!(
            "{what}: {mean:.2} times in geometric mean over {} problems, and at least {least:.2}",
            ratios.len()
        );
    }
}

pub fn against_popeye() -> Result<(), Box<dyn Error>> {
    let (ours, popeye) = (heterodox()?, peer("POPEYE").map(std::fs::canonicalize).transpose()?);
    let (mut ratios, mut gains) = (Vec::new(), Vec::new());
    println!("| Problem | Popeye, s | One thread, s | Ratio | Two threads, s | Gain |");
    println!("|---|---:|---:|---:|---:|---:|");
    for file in problems() {
        let solve = |threads| {
            time(Command::new(&ours).arg("solve").arg(&file).args(["--memory", MEMORY, "--threads", threads]))
        };
        let theirs = popeye
            .as_ref()
            .map(|it| time(Command::new(it).args(["-maxmem", MEMORY]).arg(&file)))
            .transpose()?;
        let one = solve("1")?;
        let two = (one > 1.0).then(|| solve("2")).transpose()?;
        let (ratio, gain) = (theirs.map(|theirs| theirs / one), two.map(|two| one / two));
        let cells = [theirs, Some(one), ratio, two, gain]
            .map(|it| it.map(|it| format!("{it:.2}")).unwrap_or_default());
        println!("| {} | {} |", file.file_stem().unwrap_or_default().display(), cells.join(" | "));
        ratios.extend(ratio);
        gains.extend(gain);
    }
    println!();
    print_mean("One thread against Popeye", &ratios);
    print_mean("Two threads against one, on the runs over a second", &gains);
    Ok(())
}
