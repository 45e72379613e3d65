//! Whole runs of `heterodox solve` and of Popeye: start, reading, solving and printing.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::command::{heterodox, time};
use crate::timing::{ROOT, peers, print_mean, shared};

/// Both programs may use this much for their tables.
const MEMORY: &str = "1024M";
/// Seconds on one thread, from which a solve counts as long.
const LONG: f64 = 0.5;

/// The benchmark set of Popeye's examples, if it is there, and No. 1641.
fn problems() -> Outcome<Vec<PathBuf>> {
    let mut problems = Vec::new();
    if let Some(index) = shared("popeye/index.tsv") {
        let rows = std::fs::read_to_string(&index)?;
        let marked =
            rows.lines().filter(|row| row.ends_with("\tyes")).filter_map(|row| row.split('\t').next());
        problems.extend(marked.map(|file| index.with_file_name(file)));
    }
    problems.push(Path::new(ROOT).join("examples/problems/balasubramanian-1641.inp"));
    Ok(problems)
}

pub fn against_popeye() -> Outcome {
    let (ours, popeye) = (heterodox()?, peers("POPEYE").pop().map(std::fs::canonicalize).transpose()?);
    let (mut ratios, mut gains) = (Vec::new(), Vec::new());
    println!("| Problem | Popeye, s | One thread, s | Ratio | Two threads, s | Gain |");
    println!("|---|---:|---:|---:|---:|---:|");
    for file in problems()? {
        let solve = |threads| {
            time(Command::new(&ours).arg("solve").arg(&file).args(["--memory", MEMORY, "--threads", threads]))
        };
        let theirs = popeye
            .as_ref()
            .map(|it| time(Command::new(it).args(["-maxmem", MEMORY]).arg(&file)))
            .transpose()?;
        let one = solve("1")?;
        let two = (one > LONG).then(|| solve("2")).transpose()?;
        let (ratio, gain) = (theirs.map(|theirs| theirs / one), two.map(|two| one / two));
        let cells = [theirs, Some(one), ratio, two, gain]
            .map(|it| it.map(|it| format!("{it:.3}")).unwrap_or_default());
        println!("| {} | {} |", file.file_stem().unwrap_or_default().display(), cells.join(" | "));
        ratios.extend(ratio);
        gains.extend(gain);
    }
    print_mean("\nOne thread against Popeye", &ratios);
    print_mean("Two threads against one, on the long solves", &gains);
    Ok(())
}
