//! Whole runs of `heterodox solve` and of Popeye: start, reading, solving and printing.

use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::command::{heterodox, run, times};
use crate::timing::{ROOT, peers, print_mean, shared};

/// Both programs may use this much for their tables.
pub const MEMORY: &str = "1024M";

/// The benchmark set of Popeye's examples, if it is there, and No. 1641.
pub fn problems() -> Outcome<Vec<PathBuf>> {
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
    let mut ratios = Vec::new();
    println!("| Problem | Popeye, s | One thread, s | Ratio |\n|---|---:|---:|---:|");
    for file in problems()? {
        let path = &*file.to_string_lossy();
        let solve = run(&ours, &["solve", path, "--memory", MEMORY, "--threads", "1"]);
        let peer = popeye.iter().map(|popeye| run(popeye, &["-maxmem", MEMORY, path]));
        let raced = times(&mut [solve].into_iter().chain(peer).collect::<Vec<_>>(), 1)?;
        let (one, theirs) = (raced[0], raced.get(1).copied());
        let ratio = theirs.map(|theirs| theirs / one);
        let cells = [theirs, Some(one), ratio].map(|it| it.map(|it| format!("{it:.3}")).unwrap_or_default());
        println!("| {} | {} |", file.file_stem().unwrap_or_default().display(), cells.join(" | "));
        ratios.extend(ratio);
    }
    print_mean("\nOne thread against Popeye", &ratios);
    Ok(())
}
