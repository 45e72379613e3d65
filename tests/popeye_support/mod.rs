//! Compares the command's output with Popeye's.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Each move of a tree with the moves that lead to it, and each line, under its twin. Sorted, since
/// the order of equal moves is no part of a solution.
fn play(output: &str) -> Vec<String> {
    let (mut all, mut path) = (Vec::new(), Vec::<(usize, &str)>::new());
    let (mut problem, mut twin) = (0, "");
    for line in output.lines().map(str::trim_end) {
        let text = line.trim_start();
        let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_move = after_number.starts_with('.') && after_number.contains(['-', '*']) && text != line;
        if ["solution finished.", "Loesung beendet."].contains(&line) {
            (problem, twin) = (problem + 1, "");
        } else if line.trim_start_matches('+').get(1..2) == Some(")") {
            twin = line;
            all.push(format!("{problem} {twin}"));
        } else if is_move && !after_number.starts_with(". ") {
            let column = line.len() - after_number.len();
            path.retain(|&(depth, _)| depth < column);
            path.push((column, text));
            let moves: Vec<&str> = path.iter().map(|step| step.1).collect();
            all.push(format!("{problem} {twin} {}", moves.join(" / ")));
        }
    }
    all.sort();
    all.push(format!("{problem} problems finished"));
    all
}

/// Asserts that each `.inp` file of a folder gives the play of its `.out` file; returns how many did.
pub fn compare_folder(folder: &Path, arguments: &[&str]) -> usize {
    let entries = std::fs::read_dir(folder).unwrap_or_else(|why| panic!("{folder:?}: {why}"));
    let mut inputs: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|it| it == "inp"));
    let difference = |input: &PathBuf| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
        let run = command.arg("solve").arg(input).args(arguments).output().unwrap();
        let expected = std::fs::read(input.with_extension("out")).unwrap();
        let [ours, theirs] = [&run.stdout, &expected].map(|bytes| play(&String::from_utf8_lossy(bytes)));
        let only = |here: &[String], there: &[String]| here.iter().find(|it| !there.contains(it)).cloned();
        (ours != theirs || !run.status.success()).then(|| {
            let (extra, missing) = (only(&ours, &theirs), only(&theirs, &ours));
            format!("{input:?}: {}, extra {extra:?}, missing {missing:?}", run.status)
        })
    };
    let differences: Vec<String> = inputs.iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    inputs.len()
}
