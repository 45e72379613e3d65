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
