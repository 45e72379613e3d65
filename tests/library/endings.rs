//! The endings that remove no move.

use heterodox::{Position, Reason, Recipe, Side, Variant};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, Position as _};

use crate::support::{chess, played};
use crate::tier;

fn chess_with(rules: &str) -> Variant {
    Variant::parse(&format!("variant mine extends chess {{\n{rules}\n}}")).unwrap()
}

fn end(position: &Position) -> Option<(Option<Side>, Reason)> {
    position.outcome().map(|it| (it.winner(), it.reason()))
}

#[test]
fn bare_kings_are_a_draw() {
    let position = chess().position("4k3/8/8/8/8/8/8/4K3 w").unwrap();
    assert_eq!(end(&position), Some((None, Reason::InsufficientMaterial)));
}

#[test]
fn chess_is_dead_just_where_shakmaty_says_so() {
    let (chess, mut random, mut dead) = (chess(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..tier::size(300, 5000) {
        let (mut builder, mut squares) = (chess.builder(), chess.squares().collect::<Vec<_>>());
        random.shuffle(&mut squares);
        let others = (0..random.usize(..5))
            .map(|_| random.choice(["B", "b", "B", "b", "N", "n", "R", "q", "p"]).unwrap());
        for (square, piece) in squares.into_iter().zip(["K", "k"].into_iter().chain(others)) {
            builder.put(square, chess.parse_piece(piece).unwrap());
        }
        let Some(position) = builder.build().ok().filter(|it| !it.legal_moves().is_empty()) else { continue };
        let fen = position.fen();
        let Ok(peer) = fen.parse::<Fen>().unwrap().into_position::<Chess>(CastlingMode::Standard) else {
            continue;
        };
        let expected = peer.is_insufficient_material().then_some((None, Reason::InsufficientMaterial));
        assert_eq!(end(&position), expected, "{fen}");
        dead += usize::from(expected.is_some());
        for (side, colour) in [(Side::White, Color::White), (Side::Black, Color::Black)] {
            assert!(
                !position.has_insufficient_material(side) || peer.has_insufficient_material(colour),
                "{fen}"
            );
        }
    }
    assert!(dead > 50);
}

/// The material is dead in chess, and a search shows that it wins here.
#[test]
fn no_game_is_drawn_while_it_can_be_won() {
    let load = |name| Variant::load(name).unwrap();
    let cases = [
        (chess_with("piece knight N moves NB"), "k7/8/1K6/8/1N6/8/8/8 w"),
        (chess_with("piece bishop B moves R"), "k7/8/1K6/8/8/8/8/7B w"),
        (chess_with("royal piece king K moves W; piece bishop B moves WD"), "k7/1K6/1B6/8/8/8/8/8 w"),
        (chess_with("lose on stalemate"), "k7/8/1K6/8/8/8/8/2B5 w"),
        (chess_with("holes b8; remove castling; start \"k*6/8/8/8/8/8/8/K7\""), "k*6/8/1K6/8/8/8/8/5B2 w"),
        (chess_with("forbid move when mover.royal and to in b8"), "k7/8/1K6/8/8/8/8/5B2 w"),
        (chess_with("any piece in c8 moves R"), "k7/8/1K6/8/8/7B/8/8 w"),
        (chess_with("piece knight N { moves N; promotes to queen in last-rank }"), "k7/8/1K1N4/8/8/8/8/8 w"),
        (chess_with("win on crossing when (royals & friends & last-rank) exists"), "8/K7/8/8/k7/8/8/8 w"),
        (load("kingofthehill"), "k7/8/8/8/8/4K3/8/8 w"),
        (load("crazyhouse"), "k7/8/1K6/8/8/8/8/8[Q] w"),
        (load("3check"), "k7/8/8/8/8/8/8/K4B2 w - - 1+3 0 1"),
    ];
    for (variant, fen) in cases {
        let mut start = variant.diagram(fen).unwrap();
        assert!(end(&start).is_none_or(|it| it.0.is_some()), "{fen}");
        assert!(can_win(&mut start, 3), "{fen}");
    }
    let circe = Recipe::named("chess").with("circe").compile().unwrap();
    assert!(!circe.position("k7/8/8/8/8/8/8/K7 w").unwrap().has_insufficient_material(Side::White));
}

fn can_win(position: &mut Position, plies: u8) -> bool {
    end(position).is_some_and(|it| it.0.is_some())
        || plies > 0
            && position.legal_moves().into_iter().any(|mv| {
                position.play_unchecked(mv);
                let wins = can_win(position, plies - 1);
                position.undo();
                wins
            })
}

#[test]
fn material_is_judged_by_how_the_pieces_move() {
    let dead = |rules, fen| {
        end(&chess_with(rules).position(fen).unwrap()) == Some((None, Reason::InsufficientMaterial))
    };
    assert!(dead("piece rook R moves F", "k7/8/8/8/8/8/8/K5R1 w"));
    assert!(dead("use camel", "k7/8/8/8/8/8/8/K7 w"));
    assert!(!dead("continue on insufficient-material", "k7/8/8/8/8/8/8/K7 w"));
    assert!(dead("draw on insufficient-material when size(occupied) < 4", "k7/8/8/8/8/8/8/K5R1 w"));
}

#[test]
fn a_guard_gives_an_ending_another_result() {
    let (shuffle, mate) = ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "f3 e5 g4 Qh4");
    let cases = [
        ("lose on repetition when us is white", shuffle, Some((Some(Side::Black), Reason::Repetition))),
        ("lose on repetition when us is black", shuffle, Some((Some(Side::White), Reason::Repetition))),
        ("lose on repetition when in-check", shuffle, Some((None, Reason::Repetition))),
        ("continue on repetition when size(occupied) > 2", shuffle, None),
        ("draw on checkmate when us is white", mate, Some((None, Reason::Checkmate))),
        ("draw on checkmate when us is black", mate, Some((Some(Side::Black), Reason::Checkmate))),
        (
            "win on centre when (friends & e4) exists",
            "e4",
            Some((Some(Side::White), Reason::Named("centre"))),
        ),
        ("draw on counting after 1 + 2 half-moves", "e4 Nf6 Nc3", None),
        (
            "draw on counting after 1 + 2 half-moves",
            "e4 Nf6 Nc3 Ng8",
            Some((None, Reason::Named("counting"))),
        ),
        ("start move-count from 99", "e4 Nf6", Some((None, Reason::MoveCount))),
    ];
    for (rules, line, expected) in cases {
        let variant = Variant::parse(&chess_with(rules).to_text()).unwrap();
        let position = played(variant.start(), line);
        assert_eq!(end(&position), expected, "{rules}");
        assert!(position.legal_moves().is_empty() == (line == mate));
        assert_eq!(position.deciding_rule().is_some(), expected.is_some(), "{rules}");
    }
}

#[test]
fn a_chase_is_a_new_threat_to_one_piece_with_every_move() {
    let chase = "lose on perpetual-chase when not can-move-between(everywhere, to) for them";
    let line = "Rb1 Ba6 Ra1 Bb7 Rb1 Ba6 Ra1 Bb7";
    let after = |fen| end(&played(chess_with(chase).position(fen).unwrap(), line));
    assert_eq!(after("7k/1b6/8/8/8/8/7K/R7 w"), Some((Some(Side::Black), Reason::PerpetualChase)));
    // The knight guards the bishop on both squares.
    assert_eq!(after("7k/1b6/8/2n5/8/8/7K/R7 w"), Some((None, Reason::Repetition)));
}
