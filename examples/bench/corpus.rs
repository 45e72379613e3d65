//! Problems from Popeye's source folder that the `solve` section does not have, one a run.

use crate::Outcome;
use crate::popeye::{Contest, Task};
use crate::solutions::in_full;
use crate::timing::{is_wanted, peers, print_mean};

/// Only references, because the problems are not ours.
const CHOSEN: &str = include_str!("corpus.tsv");

/// Whether a line begins with one of these commands, which may be cut short.
fn is_command(line: &[u8], commands: &[&str]) -> bool {
    let word = String::from_utf8_lossy(line).split_whitespace().next().unwrap_or("").to_lowercase();
    // `wei` would be White in German.
    word.len() >= 3 && word != "wei" && commands.iter().any(|command| command.starts_with(&word))
}

/// Which solutions such a line keeps depends on the order of moves, so both programs look for all.
fn limits_solutions(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let words: Vec<&str> = line.split_whitespace().collect();
    matches!(words[..], [command, option, _] if command.starts_with("opt") && (option.starts_with("maxs") || option.starts_with("maxl")))
}

/// A file's problem with this number, counted from 1, as a file of its own. The files are not all UTF-8.
fn problem(file: &[u8], number: usize) -> Option<Vec<u8>> {
    let mut lines = file.split_inclusive(|&byte| byte == b'\n');
    let is_german =
        is_command(lines.find(|it| is_command(it, &["beginproblem", "anfangproblem"]))?, &["anfangproblem"]);
    let lines: Vec<&[u8]> = lines
        .take_while(|line| !is_command(line, &["endproblem", "endeproblem"]))
        .filter(|line| !is_command(line, &["protocol", "protokoll"]) && !limits_solutions(line))
        .collect();
    let body = lines.split(|line| is_command(line, &["nextproblem", "weiteresproblem"])).nth(number - 1)?;
    let (begin, end) =
        if is_german { ("AnfangProblem\n", "EndeProblem\n") } else { ("BeginProblem\n", "EndProblem\n") };
    Some([begin.as_bytes(), &body.concat(), end.as_bytes()].concat())
}

pub fn against_popeye() -> Outcome {
    let Some(source) = peers("POPEYE_SOURCE").pop() else { return Ok(()) };
    let (mut contest, mut ratios) =
        (Contest::begin("corpus", &["Problem", "Group", "Kind"])?, [Vec::new(), Vec::new()]);
    for row in CHOSEN.lines().filter(|row| !row.starts_with('#')) {
        let [file, number, group, kind] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("corpus.tsv has a bad row: {row}").into());
        };
        let name = format!("{}-{number}", file.trim_end_matches(".inp").replace('/', "-").to_lowercase());
        let label = &format!("{name} | {group} | {kind}");
        if is_wanted(label) {
            let input = &problem(&std::fs::read(source.join(file))?, number.parse()?)
                .ok_or(format!("there is no {name}"))?;
            let task = Task {
                name: &name,
                label,
                our_input: input,
                their_input: input,
                limit: 60,
                may_differ: false,
                arguments: &[],
                spelling: in_full,
            };
            ratios[usize::from(group == "short")].extend(contest.row(&task)?);
        }
    }
    println!();
    print_mean("The long problems", &ratios[0]);
    print_mean("The short problems", &ratios[1]);
    print_mean("All", &ratios.concat());
    contest.end()
}
