//! Past a limit there is a refusal that points at a place, and no answer.

#[path = "../../examples/bench/excess.rs"]
mod excess;

use std::panic::{AssertUnwindSafe, catch_unwind};

use heterodox::solve::{Completion, Problem, Solution, Solver};
use heterodox::{BuiltIn, Category, Error, MoveError, Picture, Recipe, Variant};
use rayon::prelude::*;
use serde_json::Value;

use self::excess::chess;
use crate::support::{ENGINES, game, heterodox, in_project, played, run_with};

const TOO_MANY: &str = "this is one choice too many in a position";
const PICKS: &str = "choose square in a3 { }; choose square in a3 { }; choose square in a3 { }";
/// After 1.e4 d5, where White has a capture.
const TENSE: &str = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

/// Chess in which any position with a capture passes a limit, by the rule on line 2.
fn picky() -> String {
    chess(&format!("after capture {{ {PICKS} }}"))
}

fn on_each_engine(definition: &str) -> [Variant; 2] {
    let variant = game(definition);
    ENGINES.map(|engine| variant.on(engine))
}

#[track_caller]
fn assert_too_many<T: std::fmt::Debug>(result: Result<T, Error>) {
    let error = result.unwrap_err();
    let line = error.diagnostics()[0].place().map(|place| place.1);
    assert_eq!((error.to_string().as_str(), line, error.is_overrun()), (TOO_MANY, Some(2), true));
}

fn overrun_of<T>(result: Result<T, MoveError>) -> Result<T, Error> {
    result.map_err(|error| match error {
        MoveError::Overrun(limit) => limit,
        other => panic!("{other}"),
    })
}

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
fn a_position_past_a_limit_is_never_handed_out() {
    assert_too_many(Variant::parse(&chess(&format!("after move {{ {PICKS} }}"))));
    for variant in on_each_engine(&picky()) {
        assert_too_many(variant.position(TENSE));
        assert_too_many(variant.diagram(TENSE));
        let shielded = variant.position("7k/n7/8/8/8/8/P7/R6K w").unwrap();
        assert_too_many(shielded.without(variant.square("a2").unwrap()));
        assert!(!variant.position("8/8 w").unwrap_err().is_overrun());

        let mut position = played(variant.start(), "e4");
        let (fen, d5) = (position.fen(), position.parse_move("d5").unwrap());
        assert_too_many(overrun_of(position.play(d5)));
        assert_eq!((position.fen(), position.legal_moves().len(), position.outcome()), (fen, 20, None));
        assert_eq!(played(position, "e5").legal_moves().len(), 29);
    }
}

#[test]
fn a_limit_spoils_no_later_call() {
    for variant in on_each_engine(&picky()) {
        let mut position = variant.start();
        assert_too_many(position.try_perft(3));
        assert_too_many(position.try_divide(3, |_| ()));
        assert_too_many(position.try_divide(4, |_| ()));
        assert_eq!((position.try_perft(2), position.try_outcome()), (Ok(400), Ok(None)));
        assert_eq!(
            position.try_divide(2, |_| ()).unwrap().iter().map(|it| it.1).collect::<Vec<_>>(),
            [20; 20]
        );

        for text in ["e4", "d5"] {
            position.play_unchecked(position.parse_move(text).unwrap());
        }
        assert_too_many(position.try_legal_moves());
        assert_too_many(position.clone().try_legal_moves());
        assert_too_many(position.validate());
        assert_too_many(overrun_of(position.parse_move("exd5")));
        assert_too_many(position.try_why("a3"));
        assert!(!position.is_check());
        position.undo();
        assert_eq!((position.legal_moves().len(), variant.start().perft(2)), (20, 400));
    }
}

#[test]
fn a_check_that_only_a_capture_could_answer_has_no_name_and_no_outcome() {
    for variant in on_each_engine(&picky()) {
        let mut position = variant.position("r6k/6pp/8/8/8/8/8/1R5K w").unwrap();
        let check = position.parse_move("b1b8").unwrap();
        assert_too_many(position.try_san(check));
        assert_eq!(position.try_long_notation(check).unwrap(), "Rb1-b8");
        position.play_unchecked(check);
        assert_too_many(position.try_outcome());
    }
}

#[test]
fn a_call_that_cannot_return_the_error_panics_with_it() {
    for variant in on_each_engine(&picky()) {
        let start = variant.start();
        let mut stuck = variant.position("r6k/6pp/8/8/8/8/8/1R5K w").unwrap();
        stuck.play_unchecked(stuck.parse_move("b1b8").unwrap());
        let calls: [&dyn Fn() -> usize; 4] = [
            &|| start.perft(3) as usize,
            &|| start.divide(3, |_| ()).len(),
            &|| stuck.legal_moves().len(),
            &|| stuck.outcome().iter().count(),
        ];
        for call in calls {
            let said = catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast::<String>().unwrap();
            assert!(said.starts_with("definition:2:") && said.ends_with(TOO_MANY), "{said}");
        }
        assert_eq!(start.perft(2), 400);
    }
}

#[test]
fn a_move_that_is_only_half_made_answers_nothing_until_it_is_undone() {
    let loops = "every square a where every square b where every square c
        where size(occupied + neighbours(a) + neighbours(b) + neighbours(c)) > 0";
    let start = format!("start \"k12/{}K12\"", "13/".repeat(11));
    for variant in
        on_each_engine(&chess(&format!("remove castling\nboard 13 x 13\n{start}\nprogress when {loops}")))
    {
        let mut position = variant.start();
        let (fen, mv) = (position.fen(), position.parse_move("a1a2").unwrap());
        position.play_unchecked(mv);
        for _ in 0..2 {
            assert!(position.try_legal_moves().unwrap_err().is_overrun());
        }
        assert!(position.clone().try_outcome().unwrap_err().is_overrun());
        assert!(position.without(variant.square("b1").unwrap()).unwrap_err().is_overrun());
        position.undo();
        assert_eq!((position.fen(), position.legal_moves().len()), (fen, 3));
    }
}

#[test]
fn looking_at_a_game_does_not_use_up_its_budget() {
    let variant = game(&chess("forbid reach when any square a where file(a) == file(from) - rank(to) - 99"));
    for _ in 0..20 {
        assert_eq!(variant.lint(), []);
        assert!(Picture::of_moves(&variant, "queen", None).unwrap().to_string().starts_with("<svg"));
    }
    assert_eq!(variant.start().try_legal_moves().map(|moves| moves.len()), Ok(20));
}

#[test]
fn overrun_depends_on_the_game_alone() {
    for variant in on_each_engine(&picky()) {
        assert_too_many(variant.overrun().map_or(Ok(()), Err));
        assert_eq!(variant.start().perft(2), 400);
    }
    // No piece makes this move within four half moves.
    for variant in
        on_each_engine(&chess(&format!("after move {{ if from in a7 and to in a8 {{ {PICKS} }} }}")))
    {
        assert_too_many(variant.position("7k/P7/8/8/8/8/8/K7 w"));
        assert_eq!(variant.overrun(), None);
    }
}

#[test]
fn a_search_stops_at_a_limit_and_carries_it() {
    let fen = "k7/7p/1K6/8/8/8/8/2R5";
    let chess = Variant::load("chess").unwrap();
    for variant in on_each_engine(&picky()) {
        for (stipulation, threads) in [("#3", 1), ("#3", 2), ("h#2", 1), ("h#2", 2), ("ser-#3", 1)] {
            let problem = |variant| Problem::from_fen(variant, fen, stipulation.parse().unwrap()).unwrap();
            let solver = Solver::new().threads(threads).memory(4 << 20);
            let (solution, whole) = (solver.solve(&problem(&variant)), solver.solve(&problem(&chess)));
            assert_eq!(solution.completion(), Completion::Overrun, "{stipulation}");
            assert_too_many(solution.error().cloned().map_or(Ok(()), Err));
            assert!(
                solution.solutions().all(|it| whole.solutions().any(|right| right.moves() == it.moves()))
            );
        }
        let problem = Problem::from_fen(&variant, fen, "#3".parse().unwrap()).unwrap();
        let stored = ["1/2", "2/2"].map(|shard| {
            let solution = Solver::new().memory(0).shard(shard.parse().unwrap()).solve(&problem);
            serde_json::from_str(&serde_json::to_string(&solution).unwrap()).unwrap()
        });
        let merged = Solution::merge(stored.into()).unwrap();
        assert_eq!(merged.completion(), Completion::Overrun);
        assert!(merged.error().is_some_and(|it| it.is_overrun() && it.to_string().ends_with(TOO_MANY)));
    }
}

#[test]
fn each_command_prints_the_limit_in_place_of_its_answer() {
    let definition = picky();
    let files = [("game", definition.as_bytes())];
    let lines = [
        "check game",
        "perft game 3",
        "moves game --play \"e4 d5\"",
        "moves game --san --fen \"r6k/6pp/8/8/8/8/8/1R5K w\"",
        "why game b1b8 --fen \"r6k/6pp/8/8/8/8/8/1R5K w\"",
        &format!("show game --fen \"{TENSE}\""),
        "validate game e4 d5",
        "record game",
        "diff game chess",
        "diff chess game --depth 1",
    ];
    for engine in ["fast", "plain"] {
        assert_eq!(run_with(&files, &format!("perft game 2 --engine {engine}")).stdout, "400\n");
        for line in lines {
            let run = run_with(&files, &format!("{line} --engine {engine}"));
            assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{line}: {}", run.stderr);
            assert!(run.stderr.contains(TOO_MANY) && run.stderr.contains("[game:2:"), "{}", run.stderr);
        }
    }
    let value: Value = serde_json::from_str(&run_with(&files, "perft game 3 --json").stdout).unwrap();
    assert_eq!((&value["error"], &value["diagnostics"][0]["line"]), (&TOO_MANY.into(), &2.into()));
}

#[test]
fn the_next_problem_and_the_next_case_are_not_affected() {
    let (definition, condition) = (picky(), format!("condition late {{ after capture {{ {PICKS} }} }}"));
    let problem = |more| format!("Pieces White Kb6 Rc1 Black Ka8 {more} Stipulation #1 Option NoBoard");
    let problems = format!("Begin {} Next {} End", problem("Sc8"), problem(""));
    let suite = "variant: game\ncases:\n- {name: deep, perft: [20, 400, 8902]}\n- {perft: [20, 400]}";
    let files = [("game", &*definition), ("late", &condition), ("problems", &problems), ("suite", suite)];
    let files = files.map(|(name, text)| (name, text.as_bytes()));
    for engine in ["fast", "plain"] {
        let run = run_with(&files, &format!("solve problems --with late --engine {engine}"));
        let lines: Vec<&str> = run.stdout.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        assert_eq!(
            (run.status, lines),
            (2, vec!["solving interrupted.", "1.Rc1-c8 # !", "solution finished."])
        );
        assert!(run.stderr.contains(TOO_MANY) && !run.stderr.contains("no solution"), "{}", run.stderr);

        let shard = run_with(&files, &format!("solve problems --with late --shard 1/1 --engine {engine}"));
        let merged = run_with(&[("shard", shard.stdout.as_bytes())], "merge shard");
        assert_eq!((shard.status, merged.status, &merged.stdout), (2, 2, &run.stdout));
        assert!(merged.stderr.contains(TOO_MANY), "{}", merged.stderr);

        let run = run_with(&files, &format!("verify suite --threads 1 --engine {engine}"));
        assert_eq!(
            (run.status, run.stdout),
            (2, format!("FAILED suite: deep\n  {TOO_MANY}\n1 passed, 1 failed\n"))
        );
    }
}

#[test]
fn check_names_the_rule_that_slows_a_game() {
    let folder = in_project("examples/bench/written/games");
    let (run, json) =
        (heterodox(&folder, "check ultima.variant"), heterodox(&folder, "check ultima.variant --json"));
    let note = &serde_json::from_str::<Value>(&json.stdout).unwrap()[0]["bottleneck"];
    let [message, help] = ["message", "help"].map(|field| note[field].as_str().unwrap());
    let line = format!("ultima.variant:{}: far off the fast path: {message}; help: {help}", note["line"]);
    assert_eq!((run.status, run.stdout), (0, format!("ultima: ok\n{line}\n")));
    assert_eq!(heterodox(&folder, "check chess").stdout, "chess: ok\n");
}

#[test]
fn no_built_in_game_but_ultima_is_far_off_the_fast_path_or_near_a_limit() {
    let mut slow = Vec::new();
    for game in BuiltIn::all().iter().filter(|it| it.category() == Category::Game) {
        let variant = Recipe::named(game.name()).compile().unwrap();
        assert_eq!(variant.overrun(), None, "{}", game.name());
        slow.extend(variant.bottleneck().map(|note| (game.name().to_owned(), note.to_string())));
    }
    // Most of Ultima's pieces take a king by an effect.
    slow.retain(|it| it.0 != "ultima");
    assert_eq!(slow, []);
}

#[test]
fn a_suite_may_share_parts_by_aliases() {
    let suite = "variant: chess\ncases:\n- {perft: &start [20, 400]}\n- {with: [circe], perft: *start}";
    assert_eq!(run_with(&[("in", suite.as_bytes())], "verify in").stdout, "2 passed, 0 failed\n");
}
