//! The search, against known answers and against plain minimax.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use heterodox::opponent::{Analysis, Evaluation, Level, Limits, Opponent, Score, betza};
use heterodox::{BuiltIn, Category, Engine, Move, Position, Recipe, Side, Variant};

use crate::tier::size;

fn analyse(position: &Position, limits: &Limits) -> Analysis {
    Opponent::new(position.variant()).search(position, limits).unwrap()
}

fn at_random(position: &Position, dice: &mut fastrand::Rng) -> Move {
    let mut moves = position.legal_moves();
    moves.sort_unstable();
    dice.choice(moves).unwrap()
}

/// Whether a side wins within so many half moves, by trying everything.
fn wins(position: &mut Position, side: Side, plies: u32) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner() == Some(side);
    }
    let (is_own, moves) = (position.turn() == side, position.legal_moves());
    let decides = |mv| {
        position.play_unchecked(mv);
        let wins = wins(position, side, plies - 1);
        position.undo();
        wins == is_own
    };
    plies > 0 && moves.into_iter().any(decides) == is_own
}

#[test]
fn finds_wins_by_every_sort_of_goal() {
    let cases = [
        // Morphy's problem, whose key is a sacrifice that leaves Black in zugzwang.
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6", 3),
        // Philidor's smothered mate.
        ("chess", "5rk1/5Npp/8/3Q4/8/8/8/7K w", "f7h6", 5),
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w", "N@f7", 1),
        ("atomic", "3qk3/8/8/8/8/8/8/3RK3 w", "d1d8", 1),
        ("racingkings", "8/6K1/8/8/8/8/k7/8 w", "g7", 1),
        ("antichess", "r7/8/8/8/8/8/8/1R6 w", "b1", 2),
    ];
    for (game, fen, first, plies) in cases {
        let position = Variant::load(game).unwrap().position(fen).unwrap();
        let analysis = analyse(&position, &Limits::new().nodes(50_000));
        assert_eq!(analysis.score, Score::Win(plies), "{game}");
        assert!(position.coordinates(analysis.line[0]).starts_with(first), "{game}");
    }
}

#[test]
fn a_proven_result_is_true() {
    let games = [
        "gardner",
        "minishogi",
        "antichess",
        "marseillais",
        "3check",
        "extinction",
        "breakthrough",
        "atomic",
    ];
    let mut proofs = 0;
    for game in games {
        let variant = Variant::load(game).unwrap();
        let (mut opponent, mut dice) = (Opponent::new(&variant), fastrand::Rng::with_seed(1));
        for _ in 0..size(1, 12) {
            let mut position = variant.start();
            while position.outcome().is_none() && position.move_number() < 40 {
                let (turn, score) =
                    (position.turn(), opponent.search(&position, &Limits::new().depth(3)).unwrap().score);
                match score {
                    Score::Win(plies @ ..=3) => assert!(wins(&mut position, turn, plies), "{position:?}"),
                    Score::Loss(plies @ ..=3) => {
                        assert!(wins(&mut position, turn.opponent(), plies), "{position:?}")
                    }
                    _ => assert!(!wins(&mut position, turn, 1), "{position:?}"),
                }
                proofs += usize::from(matches!(score, Score::Win(..=3) | Score::Loss(..=3)));
                position.play(at_random(&position, &mut dice)).unwrap();
            }
        }
    }
    assert!(proofs > 20, "{proofs}");
}

#[test]
fn knows_that_noughts_and_crosses_is_drawn_and_a_smaller_goal_is_won() {
    let game = |length: usize| {
        let lines = ["(1, 0)", "(0, 1)", "(1, 1)", "(1, -1)"].map(|step| {
            let rest: String =
                (1..length).map(|times| format!(" & shifted(friends, {step} * {times})")).collect();
            format!("win when (friends{rest}) exists\n")
        });
        let text = format!(
            "variant rows {{ board 3 x 3; start \"3/3/3\"; piece mark M {{ }}; drop mark freely\n{} }}",
            lines.concat()
        );
        Variant::parse(&text).unwrap().start()
    };
    assert_eq!(analyse(&game(3), &Limits::new().depth(16)).score, Score::Centipawns(0));
    assert_eq!(analyse(&game(2), &Limits::new().depth(16)).score, Score::Win(3));
}

#[test]
fn a_side_that_moves_twice_uses_both_moves() {
    let mut position = Variant::load("marseillais").unwrap().position("6k1/5ppp/8/8/8/8/8/K6R w").unwrap();
    for text in ["Rg1", "Kh8", "Kg8"] {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    assert_eq!(analyse(&position, &Limits::new().depth(6)).score, Score::Win(2));
}

#[test]
fn heeds_named_and_guarded_endings() {
    let position = |rule: &str, fen| {
        Variant::parse(&format!("variant v extends chess {{ {rule} }}")).unwrap().position(fen).unwrap()
    };
    let baring = position("win on baring when size(enemies) == 1", "k7/7p/8/8/8/8/8/K6R w");
    assert_eq!(analyse(&baring, &Limits::new().depth(3)).score, Score::Win(1));
    let fen = "6k1/5ppp/8/8/8/8/8/K3R3 w";
    assert_eq!(analyse(&position("", fen), &Limits::new().depth(3)).score, Score::Win(1));
    let pardoned = position("draw on checkmate when size(friends) > 3", fen);
    assert!(matches!(analyse(&pardoned, &Limits::new().depth(3)).score, Score::Centipawns(_)));
}

#[test]
fn saves_itself_by_perpetual_check_unless_that_loses() {
    let score = |rule: &str| {
        let variant = Variant::parse(&format!("variant v extends chess {{ {rule} }}")).unwrap();
        analyse(&variant.position("6k1/6p1/8/7Q/8/rr6/q7/7K w").unwrap(), &Limits::new().depth(8)).score
    };
    assert_eq!(score(""), Score::Centipawns(0));
    assert!(score("lose on perpetual-check").expectation() < 0.1);
}

#[test]
fn moves_a_neutral_piece_for_its_own_ends() {
    let variant = Recipe::named("chess").with("neutral-pieces").compile().unwrap();
    let position = variant.position("7k/8/8/3q4/8/2=N5/8/K7 w").unwrap();
    assert_eq!(position.coordinates(analyse(&position, &Limits::new().depth(4)).line[0]), "c3d5");
}

#[test]
fn beats_a_random_mover_with_legal_moves_in_every_built_in_game() {
    let (mut points, mut games) = (0, 0);
    let all = BuiltIn::all().into_iter().filter(|it| it.category() == Category::Game);
    for (index, game) in all.enumerate().filter(|it| it.0 % size(8, 1) == 0) {
        let variant = Variant::load(game.name()).unwrap();
        let (mut opponent, mut dice, mut position) =
            (Opponent::new(&variant), fastrand::Rng::with_seed(7), variant.start());
        let ours = if index % 3 == 0 { Side::Black } else { Side::White };
        while position.outcome().is_none() && position.move_number() < 200 {
            let mv = match position.turn() == ours {
                true => opponent.search(&position, &Limits::new().nodes(1000)).unwrap().line[0],
                false => at_random(&position, &mut dice),
            };
            position.play(mv).unwrap_or_else(|why| panic!("{}: {why}", game.name()));
        }
        points +=
            position.outcome().and_then(|it| it.winner()).map_or(1, |side| 2 * usize::from(side == ours));
        games += 1;
    }
    assert!(points * 10 >= 2 * games * 9, "{points} half points from {games} games");
}

#[test]
fn a_piece_that_cannot_flee_from_conversion_goes_to_the_corner() {
    let text = "variant turncoats { board 5 x 5; start \"5/5/5/5/5[SSSsss]\"; piece stone S; drop stone in everywhere
        after drop { for each enemy e in neighbours(to) { change e to us } } }";
    let position = Variant::parse(text).unwrap().start();
    let arrival = position.coordinates(analyse(&position, &Limits::new().depth(1)).line[0]);
    assert!(["a1", "a5", "e1", "e5"].iter().any(|corner| arrival.ends_with(corner)), "{arrival}");
}

#[test]
fn a_search_by_nodes_repeats_and_does_not_depend_on_the_engine() {
    let variant = Variant::load("bulls-eye").unwrap();
    let [fast, plain] =
        [Engine::Fast, Engine::Plain].map(|it| analyse(&variant.on(it).start(), &Limits::new().nodes(3000)));
    assert_eq!(fast, plain);
    assert!((3000..3100).contains(&fast.nodes));
}

#[test]
fn several_threads_find_the_same_mate() {
    let position = Variant::load("chess").unwrap().position("5rk1/5Npp/8/3Q4/8/8/8/7K w").unwrap();
    let mut opponent = Opponent::new(position.variant());
    opponent.set_threads(3);
    assert_eq!(opponent.search(&position, &Limits::new().depth(12)).unwrap().score, Score::Win(5));
}

#[test]
fn an_interrupted_search_still_has_a_legal_move() {
    let start = Variant::load("shogi").unwrap().start();
    let analysis = analyse(&start, &Limits::new().interrupted_by(Arc::new(AtomicBool::new(true))));
    assert!(start.is_legal(analysis.line[0]));
}

#[test]
fn a_higher_level_beats_the_lowest() {
    let variant = Variant::load("losalamos").unwrap();
    let evaluation = Evaluation::new(&variant);
    let won = (0..size(2, 10)).filter(|&seed| {
        let mut position = variant.start();
        let mut players = [1, 5].map(|level| {
            let mut opponent = Opponent::with(evaluation.clone());
            opponent.set_level(Level::new(level).unwrap(), seed);
            opponent
        });
        while position.outcome().is_none() {
            let player = &mut players[usize::from(position.turn() == Side::Black)];
            position.play(player.search(&position, &Limits::new()).unwrap().line[0]).unwrap();
        }
        position.outcome().unwrap().winner() == Some(Side::Black)
    });
    assert!(won.count() >= size(2, 9));
}

#[test]
fn a_limit_and_another_games_position_are_errors() {
    let pick = "choose square in a3 { }";
    let picky = Variant::parse(&format!(
        "variant picky extends chess {{ after capture {{ {pick}; {pick}; {pick} }} }}"
    ))
    .unwrap();
    let mut opponent = Opponent::new(&picky);
    assert!(opponent.search(&picky.start(), &Limits::new().depth(6)).unwrap_err().is_overrun());
    let refusal =
        opponent.search(&Variant::load("chess").unwrap().start(), &Limits::new().depth(1)).unwrap_err();
    assert!(refusal.to_string().contains("other rules"));
}

#[test]
fn the_first_values_of_chess_are_near_the_textbooks() {
    let evaluation = Evaluation::new(&Variant::load("chess").unwrap());
    let value =
        |kind| f64::from(evaluation.value(kind).unwrap()) / f64::from(evaluation.value("pawn").unwrap());
    for (kind, range) in
        [("knight", 2.5..4.0), ("bishop", 2.5..4.0), ("rook", 4.0..6.0), ("queen", 8.0..11.0)]
    {
        assert!(range.contains(&value(kind)), "{kind}: {}", value(kind));
    }
}

#[test]
fn a_sketch_in_betza_reads_back_as_the_same_piece() {
    let game = |moves: &str| {
        let start = "9/2p6/4p1p2/9/1pp1X1P1p/3P5/4P4/9/p7P";
        Variant::parse(&format!(
            "variant v {{ board 9 x 9; start \"{start}\"; piece pawn P moves fW; piece x X moves {moves} }}"
        ))
        .unwrap()
    };
    for moves in [
        "N", "nN", "QN", "mRcpR", "fmWfcF", "ffN", "fsN", "lfN", "flN", "brN", "lbN", "FfW", "W3", "NN",
        "sWflF", "CZ", "FAsmW",
    ] {
        let original = game(moves);
        let sketch = betza(&original, "x", Side::White).unwrap();
        let [original, copy] = [original, game(&sketch)].map(|it| {
            let mut moves = it.start().legal_moves();
            moves.sort_unstable();
            moves
        });
        assert_eq!(original, copy, "{moves} became {sketch}");
    }
}
