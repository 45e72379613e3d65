//! Sections and Betza strings made at random. What loads must be the engine's game, or say that it is not.

use std::ops::Range;

use fastrand::Rng;
use heterodox::Variant;

use crate::peer::Peer;
use crate::tier::size;
use crate::{assert_none, difference, seeds};

fn pick<'a>(random: &mut Rng, choices: &'a str) -> &'a str {
    random.choice(choices.split('|').collect::<Vec<_>>()).unwrap()
}

fn betza(random: &mut Rng) -> String {
    let count = random.usize(1..=3);
    let term = |_| {
        let directions: String =
            (0..random.choice([0, 0, 1, 2, 2, 3]).unwrap()).map(|_| pick(random, "f|b|l|r|v|s|h")).collect();
        let (mode, way) = (pick(random, "||||m|c|mc|im|i"), pick(random, "|||||||n|p|g"));
        let atom = pick(random, "W|F|D|N|A|H|C|L|Z|J|G|K|R|B|Q|W|F|R|B|N");
        let range = random.choice(["", "", "", "", "", "2", "3", "1", "0", "10", atom]).unwrap();
        let modifiers = if random.bool() { [&directions, mode] } else { [mode, &directions] };
        format!("{}{way}{atom}{range}", modifiers.concat())
    };
    (0..count).map(term).collect()
}

/// Without kings, since the engine's tests for check assume the usual ways of moving.
fn piece_section(random: &mut Rng) -> String {
    let start = "1x1p1x2/p1x3p1/4p3/1p4p1/3P4/P4P2/1X1P3P/2X2X2 w - - 0 1";
    format!(":chess]\nking = -\ncustomPiece1 = x:{}\nstartFen = {start}", betza(random))
}

/// Settings that go together, with `|` between the values of which one is picked.
const RULES: &[&str] = &[
    "doubleStep = false",
    "doubleStepRegionWhite = *2 *3|*1 *2|a* h*; doubleStepRegionBlack = *7 *6|*7 d5 e5",
    "doubleStepRank = 3|4",
    "tripleStepRegionWhite = *2; tripleStepRegionBlack = *7|*6",
    "enPassantRegion = -|*3|a* b* c* d*",
    "enPassantTypes = -|p|pn|pbq",
    "promotionRank = 5|6|7",
    "promotionRegionWhite = *6 *7 *8|*4 *8|*8 d5 e5; promotionRegionBlack = *1 *2 *3|*1 *5",
    "promotionPieceTypes = q|nb|r|-",
    "promotionPieceTypesBlack = n|rq",
    "promotionPawnTypes = pn|n|pb; promotionPieceTypes = rq",
    "mandatoryPawnPromotion = false",
    "promotionLimit = q:1|q:1 r:2 n:2 b:2|r:1",
    "promotedPieceType = n:q|n:r b:q|p:q|b:r; mandatoryPiecePromotion = true|false",
    "promotedPieceType = n:q b:r; pieceDemotion = true|false; piecePromotionOnCapture = true|false",
    "immobilityIllegal = true",
    "customPiece1 = n:NN|n:mNcB|n:fRbW|n:nNW|n:mRcpR|n:gQ|n:W3F2|n:fhNbD|n:AD; promotionPieceTypes = nrq",
    "customPiece2 = p:fmWfceFifmW2|p:fsmWfceFifmnD|p:fmFfceWifmnA|p:fWifmD|p:fKifmR3; pawnTypes = p",
    "king = k:W|k:N|k:KN|k:KD|k:mKcN",
    "mobilityRegionWhiteQueen = *1 *2 *3 *4; mobilityRegionBlackKnight = *5 *6 *7 *8",
    "mobilityRegionWhiteKing = *1 *2; mobilityRegionBlackPawn = *7 *6 *5 *4 a* b*",
    "castling = false",
    "castlingKingsideFile = f|g|h; castlingQueensideFile = b|c|d",
    "chess960 = true",
    "oppositeCastling = true",
    "castlingWins = K|q|KQkq",
    "checking = false",
    "mustCapture = true",
    "flyingGeneral = true",
    "makpongRule = true",
    "shatarMateRule = true",
    "pieceDrops = true; capturesToHand = true; dropLoop = true|false|false",
    "pieceDrops = true; capturesToHand = true; firstRankPawnDrops = true|false; dropChecks = true|false",
    "pieceDrops = true; capturesToHand = true; mustDrop = true; mustDropType = *|p|n",
    "pieceDrops = true; capturesToHand = true; dropNoDoubled = p|n; dropNoDoubledCount = 1|2",
    "pieceDrops = true; capturesToHand = true; whiteDropRegion = *1 *2 *3; dropRegionBlack = *4 *8",
    "pieceDrops = true; capturesToHand = true; dropPromoted = true; promotedPieceType = n:q|b:r",
    "pieceDrops = true; capturesToHand = true; enclosingDrop = ataxx|snort|top",
    "commoner = k; castlingKingPiece = k; extinctionValue = loss|win|draw; extinctionPieceTypes = k|kq|*|p",
    "commoner = k; extinctionValue = loss; extinctionPieceTypes = k|kq; extinctionPseudoRoyal = true",
    "commoner = k; blastOnCapture = true; blastImmuneTypes = -|n|k; petrifyBlastPieces = true|false",
    "commoner = k; petrifyOnCaptureTypes = q|nb|p; mutuallyImmuneTypes = -|p|qr",
    "commoner = k; flipEnclosedPieces = ataxx|reversi|quadwrangle; castling = false",
    "commoner = k; wallingRule = duck|past|static|arrow; wallingRegion = *3 *4 *2 *7|*5 *6 *1 *8",
    "extinctionValue = loss|win; extinctionPieceTypes = q|n|*; extinctionPieceCount = 0|1; extinctionClaim = true|false",
    "flagPiece = k|n|*|p; flagRegionWhite = *5|d4 e4; flagRegionBlack = *4|*3; flagMove = true|false; flagPieceSafe = true|false",
    "whiteFlag = *5|*6; blackFlag = *4; flagPieceCount = 2|3; flagPieceBlockedWin = true|false",
    "checkCounting = true",
    "connectN = 3|4; connectHorizontal = false; connectPieceTypes = pnbrq|p; connectValue = win|loss|draw",
    "pass = true|false; passOnStalemate = true|false",
    "passWhite = true",
    "stalemateValue = win|loss; stalematePieceCount = true|false; checkmateValue = win|loss|draw",
    "materialCounting = unweighted|whitedrawodds|blackdrawodds|janggi",
    "nMoveRule = 0|3|8; nMoveRuleTypes = p|-|pn",
    "nFoldRule = 0|2|4; nFoldValue = win|loss|draw; nFoldValueAbsolute = true|false",
];

const STARTS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\
    |r3k2r/pp1n1ppp/1b6/2pP4/5p2/1B3N2/PPP1P1PP/R3K2R w KQkq c6 0 9\
    |r2qk2r/1p3pb1/2n5/8/8/5N2/1BP3P1/R2QK2R b KQkq - 3 20";

fn rule_section(random: &mut Rng) -> String {
    let mut lines = vec![":chess]".to_owned(), format!("startFen = {}", pick(random, STARTS))];
    for _ in 0..random.usize(1..=3) {
        let settings = random.choice(RULES).unwrap().split("; ").map(|it| it.split_once(" = ").unwrap());
        lines.extend(settings.map(|(key, values)| format!("{key} = {}", pick(random, values))));
    }
    lines.join("\n")
}

/// Gives how many of the sections were compared.
fn compare(section: fn(&mut Rng) -> String, seeds: Range<u64>, games: u64, plies: usize) -> usize {
    let text = |seed| format!("[s{seed}{}\n", section(&mut Rng::with_seed(seed)));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, seeds.clone().map(text).collect::<String>()).unwrap();
    let (mut peer, mut compared, mut differences) = (Peer::start(Some(file.path())), 0, Vec::new());
    for seed in seeds {
        let Ok(variant) = Variant::parse(&text(seed)) else { continue };
        let departs = |it: &heterodox::Diagnostic| {
            it.to_string().contains(" here") || it.to_string().contains("left out")
        };
        if !variant.warnings().iter().any(departs) {
            compared += 1;
            let found = difference(&variant, &mut peer, &format!("s{seed}"), seed..seed + games, plies);
            differences.extend(found.map(|found| text(seed) + &found + "\n"));
        }
    }
    assert_none(&differences);
    compared
}

#[test]
#[ignore = "needs FAIRY_STOCKFISH"]
fn random_betza_agrees() {
    let seeds = seeds(0..size(100, 400));
    assert!(compare(piece_section, seeds.clone(), 1, 24) * 10 >= seeds.count() * 8, "too few of them load");
}

#[test]
#[ignore = "needs FAIRY_STOCKFISH"]
fn random_sections_agree() {
    let seeds = seeds(0..size(60, 200));
    assert!(compare(rule_section, seeds.clone(), 2, 80) * 10 >= seeds.count() * 8, "too few of them load");
}
