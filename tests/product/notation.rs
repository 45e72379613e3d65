//! FEN, SAN, the long notation and PGN.

use heterodox::{MoveError, Pgn, Position, Recipe, Variant};

use crate::support::{game, moves, played};

fn under(conditions: &str, fen: &str) -> Position {
    conditions
        .split_whitespace()
        .fold(Recipe::named("chess"), Recipe::with)
        .compile()
        .unwrap()
        .position(fen)
        .unwrap()
}

#[test]
fn an_impossible_fen_is_refused_with_the_reason() {
    let cases = [
        ("", "no board"),
        ("4k3/8/8/8/8/8/4K3 w", "7 ranks"),
        ("4k3/9/8/8/8/8/8/4K3 w", "rank 7 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4KX2 w", "no piece has the letter `X`"),
        ("4k3/8/8/8/8/8/8/4K3 x", "`w` or `b`"),
        ("4k3/8/8/8/8/8/8/8 w", "White has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "2 royal pieces"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "would have promoted"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "a rook on h1"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "can just have passed"),
        ("4k3/8/8/8/4p3/8/8/4K3 w - e5", "leaves e5 open"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x", "count of moves"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 waiting=Pa2", "keeps no `waiting`"),
    ];
    let chess = Variant::load("chess").unwrap();
    for (fen, reason) in cases {
        let error = chess.position(fen).unwrap_err().to_string();
        assert!(error.contains(reason), "{fen}: {error}");
    }
}

#[test]
fn further_fields_keep_what_the_rules_remember() {
    let cases = [
        ("circe-parrain", "4k3/8/8/8/8/p7/1P6/4K3 b", "axb2", "waiting=Pb2"),
        ("circe-volcanic", "7k/8/r1N5/8/8/8/8/1R2K3 b", "Rxc6", "buried=Nb1"),
        ("circe-diagram", "7k/8/8/8/8/2R5/8/4K3 w", "Rc6", "origin=c6:c3"),
        ("circe", "7k/8/8/8/8/8/8/R3K3 w Q", "Ra2", "unmoved=e1"),
    ];
    for (condition, fen, mv, field) in cases {
        let after = played(under(condition, fen), mv);
        assert_eq!(after.fen().split(' ').skip(6).collect::<Vec<_>>(), [field]);
        assert_ne!(under(condition, &after.fen().replace(field, "")), after);
    }
    assert_eq!(played(under("", "7k/8/8/8/8/8/8/R3K3 w Q"), "Ra2").fen(), "7k/8/8/8/8/8/R7/4K3 b - - 1 1");
}

#[test]
fn san_says_no_more_than_it_must() {
    let position = under("", "1k6/4P3/8/R2pP3/Q6Q/8/8/R3K2Q w Q d6");
    let cases = [
        ("a1a2", "Ra2"),
        ("h1h3", "Q1h3"),
        ("a4b4", "Qab4+"),
        ("h4e4", "Qh4e4"),
        ("e5d6", "exd6"),
        ("e7e8n", "e8=N"),
        ("e1c1", "O-O-O"),
    ];
    for (coordinates, san) in cases {
        assert_eq!(position.san(position.parse_move(coordinates).unwrap()), san);
    }
    for (text, coordinates) in
        [("0-0-0", "e1c1"), ("exd6e.p.", "e5d6"), ("e8N!?", "e7e8n"), ("E5E6", "e5e6"), ("Ra1-a2", "a1a2")]
    {
        assert_eq!(position.coordinates(position.parse_move(text).unwrap()), coordinates);
    }
    assert!(matches!(position.parse_move("Qe4"), Err(MoveError::Ambiguous(..))));
    assert!(matches!(position.parse_move("d6"), Err(MoveError::Illegal(_))));
    assert!(matches!(position.parse_move("e8"), Err(MoveError::Illegal(_))));
    assert!(matches!(position.parse_move("hello"), Err(MoveError::Malformed(_))));
}

#[test]
fn the_long_notation_is_popeyes() {
    let macleod = played(under("circe", "k7/3R4/8/4B3/3p4/K2P1N2/bP1pQ3/3NR2B"), "Kb4");
    let rules = "grasshopper take-and-make kobul-kings madrasi-rex-inclusive";
    let cases = [
        (macleod, "d2e1q", "d2*e1=Q[+wRa1]"),
        (under(rules, "8/1k6/3R4/4r3/p7/1P4g1/8/5K2 b"), "g3d6d2", "Gg3*d6-d2[f1=rR]"),
        (under("anti-circe", "7k/8/8/8/Q2n4/8/8/4K3"), "a4d4", "Qa4*d4[wQd4->d1]"),
        (under("andernach", "7k/8/8/8/Q2n4/8/8/4K3"), "a4d4", "Qa4*d4=b"),
    ];
    for (position, coordinates, long) in cases {
        assert_eq!(position.long_notation(position.parse_move(coordinates).unwrap()), long);
    }
}

#[test]
fn a_move_of_another_position_is_refused() {
    let mut position = Variant::load("chess").unwrap().start();
    let mv = position.parse_move("e4").unwrap();
    position.play(mv).unwrap();
    let before = position.fen();
    assert_eq!(position.play(mv), Err(MoveError::Illegal("e2e4".to_owned())));
    assert_eq!(position.fen(), before);
}

#[test]
fn pgn_gives_each_main_line() {
    let text = "[Event \"a \\\"b\\\"\"]\n\n1.e4 $1 e5!? (1... c5 (1... e6)) ; aside\n2. Nxf7[+bPf7] 1-0\n\n[FEN \"x\"]\n1... 0-0 *";
    let games = Pgn::parse(text).unwrap();
    assert_eq!(
        (games[0].tag("Event"), games[0].moves()),
        (Some("a \"b\""), &["e4", "e5!?", "Nxf7[+bPf7]"].map(String::from)[..])
    );
    assert_eq!((games[1].tag("FEN"), games[1].moves()), (Some("x"), &["0-0".to_owned()][..]));
    assert_eq!(Pgn::parse("1. e4 (1. d4").unwrap_err().to_string(), "this variation is never closed");
}

#[test]
fn no_two_moves_share_their_coordinates() {
    let cases = [
        ("any king moves as neighbours(from) & friends", "3k4/8/8/8/8/8/4R3/4K2R w K", "e1g1 e1h1"),
        ("royal piece king K moves R capturing anything", "3k4/8/8/8/8/8/8/4K2R w K", "e1g1 e1h1 e1h1g1"),
        ("pass; royal piece king K moves step left, step right", "4k3/8/8/8/8/8/8/4K3", "e1e1 pass"),
    ];
    for (rules, fen, spellings) in cases {
        let position = game(&format!("variant odd extends chess {{ {rules} }}")).position(fen).unwrap();
        for text in spellings.split(' ') {
            assert_eq!(moves(&position).iter().filter(|it| *it == text).count(), 1, "{rules}: {text}");
            assert_eq!(position.coordinates(position.parse_move(text).unwrap()), text);
        }
    }
}

#[test]
fn taking_on_the_way_and_going_on_after_a_capture_are_one_move() {
    let variant = game("variant test extends chess { piece knight N moves K cafmK; use take-and-make }");
    for engine in [heterodox::Engine::Fast, heterodox::Engine::Plain] {
        let position = variant.on(engine).position("7k/8/7K/8/8/8/8/Nr6").unwrap();
        let captures: Vec<String> =
            moves(&position).into_iter().filter(|it| it.starts_with("a1b1")).collect();
        // The rook has seven squares on its rank, and seven on its file.
        assert_eq!(captures.len(), 14, "{captures:?}");
        assert!(position.parse_move("a1b1c1").is_ok());
    }
}

#[test]
fn a_diagram_of_one_rank_has_its_turn() {
    let variant = game("variant line { board 8 x 1; royal piece king K moves K; start \"K6k\" }");
    let turn = |fen: &str| variant.diagram(fen).ok().map(|it| it.turn());
    assert_eq!(turn("K6k b - -"), Some(heterodox::Side::Black));
    assert_ne!(turn("K6k w b"), Some(heterodox::Side::Black));
}
