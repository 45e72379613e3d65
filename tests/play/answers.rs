//! Our solutions are Popeye's: those that it once gave, and those of the program that `POPEYE` names.

use std::path::Path;
use std::process::Command;

use heterodox::popeye::Reader;
use heterodox::solve::Solver;

use crate::diagrams::crowded;
use crate::tier::size;

/// Stipulations, each with its options.
const KINDS: &str = include_str!("kinds.txt");

/// For each problem, each line, or each move of a tree with those that lead to it. The order is no part of it.
fn play(output: &str) -> Vec<Vec<String>> {
    let (mut problems, mut moves, mut path) = (Vec::new(), Vec::new(), Vec::<(usize, &str)>::new());
    for line in output.lines() {
        let text = line.trim();
        let column = match text {
            "zugzwang." | "threat:" => 0,
            "refutes." => usize::MAX,
            _ if text.starts_with("solution finished.") || text.starts_with("Partial solution") => {
                moves.sort();
                problems.push(std::mem::take(&mut moves));
                path.clear();
                continue;
            }
            _ if text.starts_with(|it: char| it.is_ascii_digit()) => line.find('.').unwrap(),
            _ => continue,
        };
        path.retain(|step| step.0 < column);
        path.push((column, text));
        moves.push(path.iter().map(|step| step.1).collect::<Vec<_>>().join(" / "));
    }
    problems
}

/// Asserts that we agree with `output`, and returns how many of the problems have some play.
fn compare(input: &str, output: &str) -> usize {
    let (theirs, texts) = (play(output), input.split("NextProblem").collect::<Vec<_>>());
    assert_eq!(theirs.len(), texts.len(), "{output}");
    let mut with_play = 0;
    for ((composition, theirs), text) in Reader::new().parse(input).unwrap().zip(theirs).zip(texts) {
        let composition = composition.unwrap_or_else(|error| panic!("{text}: {error}"));
        let (language, problem) = (composition.language(), composition.twins()[0].problem());
        let solution = Solver::new().threads(1).memory(4 << 20).solve(problem);
        let ours = language.solution(&solution) + &language.ending(solution.completion());
        assert_eq!(play(&ours)[0], theirs, "{text}");
        with_play += usize::from(!theirs.is_empty());
    }
    with_play
}

#[test]
fn the_stored_answers_are_ours() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/play/cases");
    for (name, least) in [("kinds", 55), ("rare-goals", 10), ("proof-games", 8), ("details", 5)] {
        let [input, output] =
            ["inp", "out"].map(|it| std::fs::read_to_string(folder.join(format!("{name}.{it}"))).unwrap());
        assert!(compare(&input, &output) >= least, "{name}");
    }
}

#[test]
fn popeye_agrees_on_random_diagrams() {
    let Some(popeye) = std::env::var_os("POPEYE") else { return };
    let (mut random, folder, mut with_play) = (fastrand::Rng::with_seed(16), tempfile::tempdir().unwrap(), 0);
    for kind in KINDS.lines() {
        let (stipulation, options) = kind.split_once(';').unwrap_or((kind, ""));
        let command = if kind.contains('[') { "SStipulation" } else { "Stipulation" };
        let mut problem =
            |_| format!("{}\n{command} {stipulation}\nOption NoBoard {options}\n", crowded(&mut random, 3));
        let problems: Vec<String> = (0..size(3, 20)).map(&mut problem).collect();
        let input = format!("BeginProblem\n{}EndProblem\n", problems.join("NextProblem\n"));
        std::fs::write(folder.path().join("in.inp"), &input).unwrap();
        let run =
            Command::new(&popeye).current_dir(&folder).args(["-maxmem", "8M", "in.inp"]).output().unwrap();
        with_play += compare(&input, &String::from_utf8_lossy(&run.stdout));
    }
    assert!(with_play > KINDS.lines().count() / 2, "{with_play}");
}
