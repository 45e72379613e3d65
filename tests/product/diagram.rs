//! The Interactive Diagram reader.

use heterodox::Variant;

use crate::support::{game, moves, played, targets};

const BLOCK: &str = include_str!("../../variants/games/bulls-eye.txt");

#[test]
fn a_block_reads_the_same_however_it_was_pasted() {
    let forms = [
        format!("A game\nIts rules: see below.\nPlay it !\n|\n{BLOCK}|\n|\n{BLOCK}|\nLast revised: today."),
        BLOCK.replace('\n', " "),
        BLOCK.replace('\n', "<br>\r\n  "),
        BLOCK.replace('"', "\u{201d}").replace('-', "\u{2013}"),
    ];
    for form in forms {
        assert_eq!(game(&form).to_text(), game(BLOCK).to_text());
    }
}

#[test]
fn two_different_blocks_must_be_picked_between() {
    let error = Variant::parse(&format!("{BLOCK}\n{}", BLOCK.replace(":QN:", ":RN:"))).unwrap_err();
    assert_eq!(error.to_string(), "this holds 2 definitions");
}

#[test]
fn twins_that_differ_keep_their_own_moves() {
    let variant = game(&BLOCK.replace("rook (eye)::QN", "rook (eye)::F"));
    assert_eq!(targets(&variant, "k7/8/8/8/3R4/8/8/1K6", "d4"), "c3 c5 e3");
    assert_eq!(targets(&variant, "k7/8/8/8/8/8/8/1K1R4", "d1"), "c1 d2 d3 d4 d5 d6 d7 d8 e1 f1 g1 h1");
}

#[test]
fn a_morph_changes_a_piece_for_good() {
    let variant = game("files=3\nranks=5\nmaxPromote=0\nwazir::W::a1\nmorph=//!/F.\nferz::F::\nking::K::c1");
    assert_eq!(moves(&variant.start()), ["a1a2", "a1b1", "c1b1", "c1b2", "c1c2"]);
    assert!(played(variant.start(), "a1a2 a5a4").fen().starts_with("2k/f2/3/F2/2K "));
    assert_eq!(targets(&variant, "2k/3/3/1W1/2K", "b2"), "a2 b1 c2");
}

#[test]
fn settings_shape_the_game() {
    let text = "files=4\nranks=6\nfirstRank=0\nsymmetry=rotate\npromoZone=2\npromoChoice=RP\niron=2\nstalemate=win\n\
                pawn::fW::a1\nrook::::d0\nhole::::b2\nking::K::a0";
    let variant = game(text);
    assert_eq!(variant.start().fen(), "r2k/3p/2*1/1*2/P3/K2R w - - 0 1");
    assert_eq!(targets(&variant, "3k/4/P1*1/1*2/4/K3", "a3"), "a4 a4r");
    assert_eq!(targets(&variant, "3k/4/2*1/1*2/2Rr/K3", "c1"), "a1 b1 c0 c2");
}

/// Where the piece X goes on a small board with these further lines.
fn reach(moves: &str, more: &str, fen: &str, from: &str) -> String {
    let text =
        format!("files=5\nranks=5\nmaxPromote=0\nroyal=3\nx:X:{moves}::a1\nwazir::W::b1\nking::K::\n{more}");
    targets(&game(&text), fen, from)
}

#[test]
fn xbetza_wraps_unloads_and_winds() {
    assert_eq!(reach("osR", "", "5/5/1Xw2/5/5", "b3"), "a3 c3 d3 e3");
    assert_eq!(reach("oobW", "", "5/5/5/5/1X3", "b1"), "b5");
    assert_eq!(reach("udfR", "", "5/1W3/5/5/1X3", "b1"), "b4,b4b1");
    assert_eq!(reach("frzB", "", "5/5/5/5/X4", "a1"), "a3 a5 b2 b4 c1 d2 e1");
    assert_eq!(reach("fqN", "", "5/5/5/5/X4", "a1"), "a5 b3 d4");
    assert_eq!(reach("[F?fqR]", "", "5/5/5/5/X4", "a1"), "b2 b3 b4 b5");
    let swapper =
        game("files=3\nranks=3\nmaxPromote=0\nsymmetry=none\nx:X:ucW::a1\nwazir::W::,a2\nking::K::");
    assert!(played(swapper.start(), "a1a2,a2a1").fen().starts_with("3/X2/w2 "));
}

#[test]
fn rules_against_trading() {
    let defended = "5/2w2/1Xx2/5/5";
    assert_eq!(reach("cR", "", defended, "b3"), "c3");
    assert_eq!(reach("cR", "protected=1", defended, "b3"), "");
    assert_eq!(reach("cR", "protected=1", "5/5/1Xx2/5/5", "b3"), "c3");
    assert_eq!(reach("cR", "counterStrike=1", "w4/5/1Xx2/5/5 w - - 0 1 striker=a5", "b3"), "");
    let text = "antiTrade=1\nmaxPromote=0\nrook::::a1\nking::K::e1";
    assert_eq!(targets(&game(text), "r3k3/8/8/8/8/8/8/RK6", "a1"), "a2 a3 a4 a5 a6 a7");
}

#[test]
fn a_capture_matrix_is_read_with_a_warning() {
    let variant = game("maxPromote=0\nrook::::a1\nbishop::::c1\nking::K::e1\ncaptureMatrix=!B/0");
    assert_eq!(variant.warnings()[0].to_string(), "the reading of `captureMatrix` is assumed");
    let position = variant.position("7k/8/8/8/8/r7/8/RbB4K").unwrap();
    assert!(position.parse_move("a1a3").is_err());
    assert!(played(position.clone(), "a1b1").fen().starts_with("7k/8/8/8/8/r7/8/1BB4K "));
    assert!(played(position, "c1a3").fen().starts_with("7k/8/8/8/8/8/8/Rb5K "));
}

#[test]
fn promotion_draws_on_the_hand_and_depends_on_the_rank() {
    let variant = game(
        "holdingsType=1\npromoZone=2\npromoChoice=!P*RB1\npawn::::a2\nrook::::a1\nbishop::::c1\nking::K::e1",
    );
    assert_eq!(targets(&variant, "7k/8/P7/8/8/8/8/7K[R]", "a6"), "a7 a7r");
    assert_eq!(targets(&variant, "8/P7/7k/8/8/8/8/7K[r]", "a7"), "a8b");
    let shogi_style = game("promoOffset=2\npromoZone=2\nroyal=2\npawn::fW::a2\nking::K::e1\ngold::::");
    assert_eq!(targets(&shogi_style, "7k/8/P7/8/8/8/8/7K", "a6"), "a7 a7+");
}

#[test]
fn a_name_without_default_moves_gets_a_warning() {
    let variant = game("maxPromote=0\nwazir::::a1\nking::K::e1");
    assert_eq!(variant.warnings()[0].to_string(), "`wazir` can never move");
}
