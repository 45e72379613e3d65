//! Tests about a board that is only supposed, and sets that grow.

use heterodox::Recipe;

use crate::support::{chess_with, moves};

#[test]
fn a_set_spreads_until_nothing_joins_it() {
    let game = chess_with("forbid move unless mover in spread(royals & friends, neighbours(here) & friends)");
    assert_eq!(moves(&game, "7k/8/8/8/8/2P5/1P3P2/K7 w", ""), "a1a2 a1b1 b2b3 b2b4 c3c4");
    assert_eq!(moves(&game, "7k/8/8/8/8/2P5/5P2/K7 w", ""), "a1a2 a1b1 a1b2");
}

#[test]
fn a_supposed_piece_sees_and_a_supposed_gap_opens_a_line() {
    let as_rook = chess_with(
        "forbid move when mover is knight
           and supposing(as-kind(mover, rook), to, any enemy e where piece-on(to) sees e)",
    );
    assert_eq!(moves(&as_rook, "1k6/8/8/8/8/8/8/N6K w", ""), "a1c2 h1g1 h1g2 h1h2");
    let pinned =
        chess_with("forbid move when mover is rook and supposing(nobody, from, enemies observes h1)");
    assert_eq!(moves(&pinned, "k6r/8/8/8/8/8/7R/7K w", ""), "h1g1 h1g2");
}

#[test]
fn nothing_holds_of_a_piece_that_is_supposed_off_the_board() {
    let game = chess_with("forbid move unless supposing(mover, to + (1, 0), true)");
    assert_eq!(moves(&game, "k7/8/8/8/8/8/8/7K w", ""), "h1g1 h1g2");
}

#[test]
fn a_movement_may_be_added_while_another_piece_is_seen() {
    let game = chess_with("any knight also moves W when any friend f where f is rook and f sees mover");
    let of_knight = |fen| moves(&game, fen, "").split(' ').filter(|it| it.starts_with("a1")).count();
    assert_eq!([of_knight("7k/8/8/8/8/8/8/N2R3K w"), of_knight("7k/8/8/8/8/8/3R4/N6K w")], [4, 2]);
}

#[test]
fn a_piece_brings_its_rules_and_the_pieces_that_it_needs() {
    let game = chess_with(
        "piece queen Q {
           moves W
           forbid capture when victim is queen
           after capture when mover is queen { change mover to rook }
         }",
    );
    const FEN: &str = "7k/8/8/8/8/8/q7/Qn5K w";
    assert_eq!(moves(&game, FEN, ""), "a1b1 h1g1 h1g2 h1h2");
    assert!(moves(&game, FEN, "a1b1 h8g8").contains("b1b8"));
    // The orphan uses `lent-pawn`, which no pawn may become.
    let orphans = Recipe::named("chess").with("orphan");
    assert_eq!(moves(&orphans, "8/P7/8/8/8/7p/5k1P/7K w", ""), "a7a8(on) a7a8b a7a8n a7a8q a7a8r");
}
