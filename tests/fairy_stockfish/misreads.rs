//! Sections that once loaded as another game. The expected answers are Fairy-Stockfish c19b5f6c's.

use heterodox::{Position, Recipe, Variant};

fn section(parent: &str, lines: &str) -> Variant {
    let text = format!("[mine:{parent}]\n{}", lines.replace("; ", "\n"));
    Variant::parse(&text).unwrap_or_else(|why| panic!("{text}\n{why}"))
}

fn after(variant: &Variant, moves: &str) -> Position {
    let mut position = variant.start();
    for text in moves.split_whitespace() {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    position
}

/// The rest of each move that begins so.
fn targets(position: &Position, from: &str) -> String {
    let mut moves: Vec<String> =
        position.legal_moves().into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.sort();
    moves.iter().filter_map(|it| it.strip_prefix(from)).collect::<Vec<_>>().join(" ")
}

fn result(position: &Position) -> String {
    position.outcome().map_or("*".to_owned(), |it| it.to_string())
}

fn warnings(variant: &Variant) -> Vec<String> {
    variant.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_rider_s_first_move_can_be_taken_en_passant() {
    let lines = "customPiece1 = p:fmWfceFifmW2; pawnTypes = p; startFen = 4k3/2p5/8/1P6/8/8/8/4K3 b - - 0 1";
    assert_eq!(targets(&after(&section("chess", lines), "c7c5"), "b5"), "b6 c6");
}

#[test]
fn a_capture_en_passant_may_leave_the_mobility_region() {
    let lines = "mobilityRegionBlackPawn = *7 *6 *5 *4; startFen = 4k3/8/8/8/5p2/8/4P3/4K3 w - - 0 1";
    assert_eq!(targets(&after(&section("chess", lines), "e2e4"), "f4"), "e3");
}

#[test]
fn in_quadwrangle_a_promotion_flips_only_beside_a_friend() {
    let lines = "commoner = k; flipEnclosedPieces = quadwrangle; promotedPieceType = b:r";
    let from =
        |fen: &str, mv| after(&section("chess", &format!("{lines}; startFen = {fen} w - - 0 1")), mv).fen();
    assert!(from("1n2k3/8/8/3B4/8/8/8/4K3", "d5a8+").starts_with("+Bn2k3/"));
    assert!(from("1n2k3/P7/8/8/8/8/8/4K3", "a7a8q").starts_with("QN2k3/"));
}

#[test]
fn a_pawn_that_has_not_promoted_after_en_passant_is_read_back() {
    let variant = section("chess", "promotionRank = 6; startFen = 4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 9");
    let fen = after(&variant, "d5c6").fen();
    assert_eq!(fen, "4k3/8/2P5/8/8/8/8/4K3 b - - 0 9");
    assert_eq!(variant.position(&fen).unwrap().fen(), fen);
}

#[test]
fn the_engine_s_fen_after_a_triple_step_is_read() {
    let variant = section("chess", "tripleStepRegionWhite = *2");
    assert_eq!(targets(&variant.position("4k3/8/8/4P3/5p2/8/8/4K3 b - e3 0 9").unwrap(), "f4"), "e3 f3");
}

#[test]
fn a_flipped_piece_forgets_its_promotion() {
    let lines = "commoner = k; flipEnclosedPieces = ataxx; promotedPieceType = b:r; startFen = 4k3/8/8/+b7/8/8/1R6/4K3 w - - 0 1";
    assert!(after(&section("chess", lines), "b2b5").fen().starts_with("4k3/8/8/RR6/"));
}

#[test]
fn castling_takes_rights_and_decides_as_in_the_engine() {
    let start = "startFen = r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let opposite = section("chess", &format!("oppositeCastling = true; {start}"));
    assert!(after(&opposite, "e1g1").fen().starts_with("r3k2r/8/8/8/8/8/8/R4RK1 b q - 1 1"));
    let winning = section("chess", &format!("castlingWins = Kk; {start}"));
    assert_eq!(result(&after(&winning, "a1a2 h8h1")), "1-0");
}

#[test]
fn a_pseudo_royal_type_is_never_dropped_into_an_attack() {
    let lines = "pieceDrops = true; commoner = k; extinctionValue = loss; extinctionPieceTypes = kq; \
        extinctionPseudoRoyal = true; dropRegionWhite = a3 b3; startFen = 1r2k2q/8/8/8/8/8/8/4KQQ1[Q] w - - 0 1";
    assert_eq!(targets(&section("chess", lines).start(), "Q@"), "a3");
}

#[test]
fn the_whole_start_position_counts() {
    let passer = section("chess", "startFen = 4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1");
    assert_eq!(targets(&passer.start(), "d4"), "d3 e3");
    let checks = section("chess", "checkCounting = true; startFen = 4k3/8/8/8/8/8/8/R3K3 w - - 7 9 +0+1");
    assert_eq!(after(&checks, "a1a8").fen(), "R3k3/8/8/8/8/8/8/4K3 b - - 2+2 8 9");
}

#[test]
fn counting_decides_every_draw() {
    let stalemate =
        section("chess", "materialCounting = blackdrawodds; startFen = 7k/4Q3/6K1/8/8/8/8/8 w - - 0 1");
    assert_eq!(result(&after(&stalemate, "e7f7")), "0-1");
    let odds = section("chess", "materialCounting = whitedrawodds; nMoveRule = 5");
    assert_eq!(result(&after(&odds, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2))), "1-0");
    assert_eq!(result(&after(&odds, "Nf3 Nf6 Nd4 Nd5 Nb3 Nb6 Na5 Na4 Nc4 Nc5")), "1-0");
}

#[test]
fn a_pawn_that_promotes_restarts_the_count_beside_a_counting_rule() {
    let cambodian = section("cambodian", "startFen = rnsmk3/8/p7/8/1p6/P7/8/3KMSNR b - - 5 20");
    assert!(after(&cambodian, "b4b3m").fen().ends_with(" 0 21"));
}

#[test]
fn a_lone_khon_starts_the_count_in_sittuyin() {
    let sittuyin = Variant::load("sittuyin").unwrap();
    let mut position = sittuyin.position("5f2/4S3/8/2k5/8/8/3K4/8[] w - - 3 74").unwrap();
    position.play(position.parse_move("e7f8").unwrap()).unwrap();
    assert_eq!(position.fen(), "5S2/8/8/2k5/8/8/3K4/8[] b - 88 0 74");
}

#[test]
fn promotions_and_drops_restart_the_move_count() {
    let promotion = section(
        "chess",
        "promotedPieceType = n:r; nMoveRule = 1; startFen = 4k3/8/1N6/8/8/8/8/4K3 w - - 0 1",
    );
    assert_eq!(result(&after(&promotion, "b6a8+ e8e7")), "*");
    let drops =
        section("chess", "pieceDrops = true; nMoveRule = 1; startFen = 4k3/8/8/8/8/8/8/4K3[Rr] w - - 0 1");
    assert_eq!(result(&after(&drops, "R@a3 R@a6")), "*");
    let crazyhouse = Variant::load("crazyhouse").unwrap();
    let mut position = crazyhouse.position("4k3/8/8/8/8/8/8/4K3[N] w - - 99 80").unwrap();
    position.play(position.parse_move("N@e4").unwrap()).unwrap();
    assert_eq!(result(&position), "*");
}

#[test]
fn a_compulsory_promotion_lapses_at_the_limit() {
    let lines = "promotedPieceType = n:q; mandatoryPiecePromotion = true; promotionLimit = q:1; \
        startFen = 8/7k/1N6/8/8/8/8/Q3K3 w - - 0 1";
    assert_eq!(targets(&section("chess", lines).start(), "b6"), "a4 a8 c4 c8 d5 d7");
}

#[test]
fn a_promoted_face_is_dropped_where_its_piece_may_be() {
    let variant = section("minishogi", "dropPromoted = true; startFen = 4k/5/5/P4/K4[P] w - - 0 1");
    assert_eq!([targets(&variant.start(), "+P@a"), targets(&variant.start(), "+P@b")], ["", "1 2 3 4 5"]);
}

#[test]
fn of_two_sections_with_one_name_the_first_counts() {
    let text =
        "[dup:chess]\ndoubleStep = false\n[dup:chess]\ndoubleStep = true\n[kid:dup]\n[amazon]\n[heir:amazon]";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("twice.ini"), text).unwrap();
    let each = Recipe::named("twice.ini").relative_to(folder.path()).each();
    let each: Vec<_> = each.iter().filter_map(|it| it.compile().ok()).collect();
    let seen: Vec<_> = each.iter().map(|it| (it.name(), it.start().perft(1), warnings(it).len())).collect();
    assert_eq!(seen, [("dup", 12, 1), ("kid", 12, 1), ("heir", 22, 1)]);
}

#[test]
fn betza_is_the_engine_s_and_a_surprise_is_named() {
    for (betza, expected, surprise) in [
        ("fsK", "d5 d6 f5 f6", "does not have the leap 1 forward"),
        ("fhK", "d5 d6 e6 f5 f6", "has the leap 1 left"),
        ("sfN", "", "does not have the leap"),
        ("bsK", "d4 d5 f4 f5", "does not have the leap 1 back"),
        ("frQ", "f5 f6 g5 g7 h5 h8", "does not have the leap 1 forward"),
        ("lhK", "d4 d5 d6 e4 e6", "has the leap 1 back"),
        ("vsN", "", "does not have the leap"),
        ("hrF", "d4 d6 f4 f6", "has the leap 1 forward and 1 left"),
        (":fK", "d6 e6 f6", "as if `:` were not there"),
        ("fR10", "e6", "does not have the ride 2 forward"),
        ("fRR2", "e6 e7 e8", "has the ride 3 forward"),
        ("fRfW2", "e6 e7", "does not have the ride 3 forward"),
        ("fDD", "", "does not have the leap 2 forward"),
        ("nC", "", "does not have the lame leap"),
        ("fFafR", "d6 e6 e7 e8 f6", "as if `a` were not there"),
        ("fsWbF", "d4 d5 e6 f4 f5", ""),
        ("fhNbnD", "c6 d7 e3 f7 g6", ""),
    ] {
        let variant =
            section("chess", &format!("customPiece1 = x:{betza}; startFen = k7/8/8/4X3/8/8/8/K7 w - - 0 1"));
        assert_eq!(targets(&variant.start(), "e5"), expected, "{betza}");
        let said = warnings(&variant).concat();
        assert!(said.contains(surprise) && said.is_empty() == surprise.is_empty(), "{betza}: {said}");
    }
}

#[test]
fn the_older_keys_are_read() {
    for (older, newer) in [
        ("promotionRank = 6", "promotionRegionWhite = *6 *7 *8; promotionRegionBlack = *1 *2 *3"),
        ("doubleStepRank = 3", "doubleStepRegionWhite = *2 *3; doubleStepRegionBlack = *6 *7"),
        ("doubleStepRankMin = 1", "doubleStepRegionWhite = *1 *2; doubleStepRegionBlack = *7 *8"),
        ("whiteFlag = *5; blackFlag = a1", "flagRegionWhite = *5; flagRegionBlack = a1"),
        ("castlingRookPiece = n", "castlingRookPieces = n"),
        ("whiteDropRegion = *3; blackDropRegion = *6", "dropRegionWhite = *3; dropRegionBlack = *6"),
        ("dropOnTop = true", "enclosingDrop = top"),
    ] {
        let [older_text, newer_text, neither] =
            [older, newer, ""].map(|it| section("crazyhouse", it).to_text());
        assert!(older_text == newer_text && older_text != neither, "{older}");
    }
}

#[test]
fn a_line_that_the_engine_would_miss_is_named() {
    for (line, cause) in [
        ("mustCapture = true # as in draughts", "blanks or a comment follow the value"),
        ("mustCapture = true ", "blanks or a comment follow the value"),
        ("  mustCapture = true", "it is indented"),
        ("MustCapture = true", "the key is spelled `mustCapture`"),
        ("mustCapture = True", "the value has quotes or capitals"),
    ] {
        let variant = section("chess", line);
        assert_eq!(targets(&after(&variant, "e4 d5"), ""), "e4d5", "{line}");
        assert!(matches!(&warnings(&variant)[..], [only] if only.ends_with(cause)), "{line}");
    }
    assert_eq!(warnings(&section("chess", "doubleStep = false # slow")), [""; 0]);
}

#[test]
fn a_setting_that_does_not_do_what_it_seems_to_is_named() {
    for (line, promotions, said) in [
        ("queen = q", "b n r", "takes it out of the promotions"),
        ("promotionPieceTypes =", "b n q r", "has no value"),
        ("doubleStepRank = 2; doubleStepRankMin = 1", "b n q r", "skips this"),
    ] {
        let variant = section("chess", &format!("{line}; startFen = 7k/P7/8/8/8/8/8/K7 w - - 0 1"));
        assert_eq!(targets(&variant.start(), "a7a8"), promotions, "{line}");
        assert!(warnings(&variant).concat().contains(said), "{line}");
    }
}
