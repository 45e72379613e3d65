//! Whole runs of `heterodox solve` and of Popeye: start, reading, solving and printing.

use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::command::{heterodox, run, times};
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
    println!("| Problem | Popeye, s | One thread, s | Ratio | Gain from two threads |");
    println!("|---|---:|---:|---:|---:|");
    for file in problems()? {
        let path = &*file.to_string_lossy();
        let solve = |threads| run(&ours, &["solve", path, "--memory", MEMORY, "--threads", threads]);
        let peer = popeye.iter().map(|popeye| run(popeye, &["-maxmem", MEMORY, path]));
        let raced = times(&mut [solve("1")].into_iter().chain(peer).collect::<Vec<_>>(), 1)?;
        let (one, theirs) = (raced[0], raced.get(1).copied());
        let threaded = (one > LONG).then(|| times(&mut ["1", "2"].map(solve), 3)).transpose()?;
        let (ratio, gain) = (theirs.map(|theirs| theirs / one), threaded.map(|times| times[0] / times[1]));
        let cells =
            [theirs, Some(one), ratio, gain].map(|it| it.map(|it| format!("{it:.3}")).unwrap_or_default());
        println!("| {} | {} |", file.file_stem().unwrap_or_default().display(), cells.join(" | "));
        ratios.extend(ratio);
        gains.extend(gain);
    }
    print_mean("\nOne thread against Popeye", &ratios);
    print_mean("Two threads against one, on the long solves", &gains);
    Ok(())
}
