//! The `.variant` language. Each expected move is worked out from the rule that is written.

use heterodox::{Reason, Recipe, Variant};

use crate::support::{game, moves, played, targets};

/// Where a lone white piece with this movement goes on a board with nothing royal.
fn reach(movement: &str, board: &str, from: &str) -> String {
    let pieces = format!("piece test T {{ {movement} }}; piece wall W");
    targets(&game(&format!("variant t {{ board 5 x 5; {pieces}; start \"5/5/5/5/T3w\" }}")), board, from)
}

#[test]
fn spelled_paths_and_their_xbetza() {
    let board = "2w2/1wW2/2Tw1/5/W1w2";
    let cases = [
        ("moves N", "moves step any (1, 2)", "a2 a4 b1 b5 d1 d5 e2 e4"),
        ("moves R", "moves ride orthogonal", "a3 b3 c1 c2 d3"),
        ("moves mB", "moves ride diagonal without capturing", "b2 d2 d4 e1 e5"),
        ("moves cQ", "captures ride orthogonal diagonal", "b4 c1 d3"),
        ("moves B1 sW", "moves ride diagonal up to 1 or step sideways", "b2 b3 b4 d2 d3 d4"),
        ("moves gQ", "moves ride orthogonal diagonal, occupied, step", "a5 c5 e3"),
        ("moves nN", "moves step orthogonal, empty, turn 45, step", "a2 a4 b1 d1"),
        ("moves afsW", "moves step orthogonal, empty, turn 45, step", "a2 a4 b1 d1"),
        ("moves [F?R]", "moves step diagonal, maybe (empty, turn 45, ride)", "a2 b1 b2 b4 d1 d2 d4 d5 e2 e4"),
        ("moves jD", "moves step orthogonal, occupied, step", "c5 e3"),
        ("moves cafmK", "moves step orthogonal diagonal, enemy, take, step without capturing", "b4a5 d3e3"),
        ("moves lW2", "moves step left, repeat 0 to 1 (empty, step)", "a3 b3"),
    ];
    for (xbetza, spelled, expected) in cases {
        assert_eq!(reach(xbetza, board, "c3"), expected, "{xbetza}");
        assert_eq!(reach(spelled, board, "c3"), expected, "{spelled}");
    }
}

#[test]
fn initial_moves_last_until_the_piece_moves() {
    assert_eq!(reach("moves fW ifD", "5/5/5/5/T3w", "a1"), "a2 a3");
    assert_eq!(reach("moves fW ifD", "5/5/5/5/T3w w - - 0 1 moved=a1", "a1"), "a2");
}

#[test]
fn holes_stop_rides_and_wraps_and_links_extend_them() {
    let rook = |board: &str| game(&format!("variant t {{ board 4 x 2; {board}; start \"4/R3\" }}"));
    assert_eq!(targets(&rook("holes c1; piece rook R moves R"), "4/R1*1", "a1"), "a2 b1");
    assert_eq!(targets(&rook("wrap files; piece rook R moves sW"), "4/R3", "a1"), "b1 d1");
    assert_eq!(
        targets(
            &rook("link ring = a1 to d2, d2 to b1, b1 to a1; piece rook R moves ride ring"),
            "4/R3",
            "a1"
        ),
        "a1 b1 d2"
    );
}

#[test]
fn the_largest_board_has_names_for_all_its_squares() {
    let variant = game(&format!(
        "variant t {{ board 40 x 10; piece dragon DK moves W; start \"39(DK){}\" }}",
        "/40".repeat(9)
    ));
    assert_eq!(moves(&variant.start()), ["an10am10", "an10an9"]);
    assert_eq!(variant.position(&variant.start().fen()).unwrap(), variant.start());
}

#[test]
fn morph_tables_change_bar_and_offer() {
    let variant = game(
        "variant t {
          board 3 x 3
          piece alpha A {
            moves K
            morph choosing beta, gamma { * . !; B . .; . . . }
          }
          piece beta B moves W
          piece gamma C moves F
          start \"3/1A1/3\"
        }",
    );
    assert_eq!(targets(&variant, "3/1A1/3", "b2"), "a1 a2 a3b a3c b1 b3 c1 c2");
    assert_eq!(targets(&variant, "3/1a1/3 b", "b2"), "a1b a1c a2 a3 b1 b3 c2 c3");
    assert!(played(variant.start(), "b2a2").fen().starts_with("3/B2/3 "));
}

#[test]
fn a_capture_table_changes_and_forbids() {
    let variant = game("variant t extends chess { capture table { P N; R B ! } }");
    let fen = "7k/8/8/p7/8/8/7K/Rn6";
    assert_eq!(targets(&variant, fen, "a1"), "a2 a3 a4 a5");
    assert!(played(variant.position(fen).unwrap(), "a1a5").fen().starts_with("7k/8/8/B7/"));
}

#[test]
fn a_ban_on_observation_binds_other_rules_too() {
    let blind = "condition blind { forbid observation when mover is rook and mover is black }";
    let variant = Recipe::named("chess").with("madrasi").with_text(blind).compile().unwrap();
    let fen = "r6k/8/8/8/8/8/8/RK6";
    assert_eq!(targets(&variant, fen, "a1"), "a2 a3 a4 a5 a6 a7 a8");
    assert_eq!(targets(&Recipe::named("chess").with("madrasi").compile().unwrap(), fen, "a1"), "");
}

#[test]
fn endings() {
    let chess = Variant::load("chess").unwrap();
    let ending = |position: heterodox::Position| position.outcome().map(|it| (it.to_string(), it.reason()));
    let drawn = |reason| Some(("1/2-1/2".to_owned(), reason));
    assert_eq!(ending(played(chess.start(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")), None);
    assert_eq!(ending(played(chess.start(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")), drawn(Reason::Repetition));
    // The first of these three had castling rights, so it is another position.
    assert_eq!(ending(played(chess.start(), "e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8")), None);
    let late = chess.position("7k/8/8/8/8/8/P7/K7 w - - 99 80").unwrap();
    assert_eq!(ending(played(late.clone(), "Kb1")), drawn(Reason::MoveCount));
    assert_eq!(ending(played(late, "a3")), None);
    let stalemate = "7k/5Q2/8/8/8/8/8/K7 b";
    assert_eq!(ending(chess.position(stalemate).unwrap()), drawn(Reason::Stalemate));
    let harsh =
        game("variant t extends chess { lose on stalemate; win when any friend k in a8 where k.royal }");
    assert_eq!(ending(harsh.position(stalemate).unwrap()), Some(("1-0".to_owned(), Reason::Stalemate)));
    let won = played(harsh.position("7k/K7/8/8/8/8/8/8").unwrap(), "Ka8");
    assert_eq!((moves(&won).len(), ending(won)), (0, Some(("1-0".to_owned(), Reason::Goal))));
}

#[test]
fn homes_come_from_the_games_own_start_position() {
    let wide = "variant t extends chess {
      board 10 x 8; remove castling; use empress as C, princess as A, circe
      start \"rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR\"
    }";
    let after = |fen, mv| {
        let position = game(wide).position(fen).unwrap();
        position.long_notation(position.parse_move(mv).unwrap())
    };
    assert_eq!(after("k9/10/10/2r2C4/10/10/10/9K b", "c5f5"), "Rc5*f5[+wCh1]");
    assert_eq!(after("k9/10/10/2r2R4/10/10/10/8K1 b", "c5f5"), "Rc5*f5[+wRj1]");
    assert_eq!(after("k9/10/10/2r6P/10/10/10/8K1 b", "c5j5"), "Rc5*j5[+wPj2]");
}

#[test]
fn fairy_pieces_move_as_problemists_know_them() {
    let cases = [
        ("nightrider", "b3 b5 b8 c2 c6 e2 e6 f3 f5 f8 h2 h6"),
        ("camel", "a3 a5 c1 c7 e1 e7 g3 g5"),
        ("zebra", "a2 a6 b1 b7 f1 f7 g2 g6"),
        ("giraffe", "c8 e8 h3 h5"),
        ("fers", "c3 c5 e3 e5"),
        ("wazir", "c4 d3 d5 e4"),
        ("alfil", "b2 b6 f2 f6"),
        ("dabbaba", "b4 d2 d6 f4"),
        ("mao", "b3 b5 c2 e2 f3 f5"),
        ("moa", "b3 b5 c2 c6 e2 f3"),
        ("pao", "a4 b4 c4 d1 d2 d3 d7 e4 f4 g4 h4"),
        ("vao", "a1 a7 b2 b6 c3 c5 e3 f2 g1 g7"),
        ("lion", "d6 d7 f6 g7"),
        ("rook-hopper", "d6"),
        ("bishop-hopper", "f6"),
        ("grasshopper", "d6 f6"),
    ];
    for (name, expected) in cases {
        let variant = Recipe::named("chess").with(&format!("{name}=X")).compile().unwrap();
        assert_eq!(targets(&variant, "k7/3p2p1/8/3pp3/3X4/8/8/7K", "d4"), expected, "{name}");
    }
}

#[test]
fn text_saved_by_other_editors_reads_the_same() {
    let plain =
        "variant t extends chess {\n  start \"4k3/8/8/8/8/8/8/RN2K3\"\n  piece knight N moves NN\n}\n";
    let forms = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace(' ', "\u{a0}").replacen('"', "\u{201c}", 1).replace('"', "\u{201d}"),
        plain.replace("  ", "\t").replace('\n', "  # a remark\n\n").replace("variant t", "VARIANT T"),
    ];
    for form in forms {
        assert_eq!(game(&form).to_text(), game(plain).to_text());
    }
}

#[test]
fn inputs_past_a_limit_are_refused() {
    let within = |rules: String| format!("variant t extends chess {{\n{rules}\n}}");
    let doubling: String =
        (1..40).map(|n| format!("define step-{n} = step-{0} or step-{0}\n", n - 1)).collect();
    let cases = [
        (format!("require {}true{}", "(".repeat(5000), ")".repeat(5000)), "nested more than"),
        (format!("require {}true", "if true then true else\n".repeat(5000)), "nested more than"),
        (format!("require {}true", "not ".repeat(5000)), "operators"),
        (format!("define step-0 = capture\n{doubling}"), "grow too large"),
        ("define circle = circle".to_owned(), "in terms of itself"),
        ("board 21 x 20".to_owned(), "400 squares"),
        ("piece spider S moves aaaaaaaaK".to_owned(), "more than 5000 paths"),
        (
            "piece worm X moves repeat 400 to 400 (repeat 400 to 400 (step forward))".to_owned(),
            "too many different paths",
        ),
        ("use \"/etc/hosts\"".to_owned(), "cannot name one"),
    ];
    for (rules, message) in cases {
        let error = Variant::parse(&within(rules)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}, for {message}");
    }
    let cycle =
        Variant::parse("condition a { use b }\ncondition b { use a }\nvariant t extends chess { use a }");
    assert_eq!(cycle.unwrap_err().to_string(), "`a` builds on itself");
}
