//! Past a limit there is a refusal that points at a place, and no answer.

#[path = "../../examples/bench/excess.rs"]
mod excess;

use rayon::prelude::*;

use self::excess::chess;
use crate::support::run_with;

#[test]
fn each_limit_is_named() {
    let failure = |it: excess::Excess| {
        let run = run_with(&[("in", it.text.as_bytes())], it.command);
        let has_place = run.stderr.contains("[in:") || it.text.is_empty() || it.what == "A file";
        let is_silent = run.stdout.is_empty() || run.stdout == "0 passed, 1 failed\n";
        let is_right = run.status == 2 && run.stderr.contains(it.message) && has_place && is_silent;
        let said = &run.stderr[..run.stderr.floor_char_boundary(600)];
        (!is_right || run.stderr.len() > 1 << 20).then(|| format!("{}: {} {said}", it.what, run.status))
    };
    let failures: Vec<String> = excess::all().into_par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_overrun_in_a_later_position_replaces_the_answer() {
    let pick = "choose square in a3 { }";
    let late = format!("after capture {{ {pick}; {pick}; {pick} }}");
    let (game, condition) = (chess(&late), format!("condition late {{ {late} }}"));
    let problem = "Begin Pieces White Kb6 Rc1 Black Ka8 Sc8 Stipulation #1 Option NoBoard End";
    let files = [("game", game.as_bytes()), ("late", condition.as_bytes()), ("problem", problem.as_bytes())];
    assert_eq!(run_with(&files, "perft game 2").stdout, "400\n");
    for line in ["perft game 3", "perft game 3 --engine plain", "solve problem --with late"] {
        let run = run_with(&files, line);
        assert_eq!((run.status, run.stdout.trim()), (2, ""), "{line}");
        assert!(run.stderr.contains("one choice too many"), "{}", run.stderr);
    }
    assert!(run_with(&files, "perft game 3 --json").stdout.starts_with("{\"diagnostics\""));
}

#[test]
fn a_suite_may_share_parts_by_aliases() {
    let suite = "variant: chess\ncases:\n- {perft: &start [20, 400]}\n- {with: [circe], perft: *start}";
    assert_eq!(run_with(&[("in", suite.as_bytes())], "verify in").stdout, "2 passed, 0 failed\n");
}
