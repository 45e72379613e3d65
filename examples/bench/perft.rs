//! Perft on one thread, without hashing.

use heterodox::{Position, Recipe, Variant};
use shakmaty::{CastlingMode, Chess};

use crate::timing::{ROOT, Rate, peers, print_mean, rate, shared};
use crate::{Outcome, stockfish};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MIDDLEGAME: &str = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10";
/// The six standard positions of the Chess Programming Wiki.
const STANDARD: [(&str, &str, u8); 6] = [
    ("Start", START, 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("Position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("Position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("Position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("Position 6", MIDDLEGAME, 5),
];
const GAMES: [&str; 10] = [
    "chess",
    "crazyhouse",
    "atomic",
    "grasshopper",
    "makruk",
    "capablanca",
    "shako",
    "xiangqi",
    "shogi",
    "spartan",
];
/// A game's depth is the least that has this many leaves.
const ENOUGH: u64 = 3_000_000;

fn ours(position: &Position, depth: u8) -> Rate {
    rate(|| position.perft(depth))
}

/// The peer's rate and our ratio to it, as two cells.
fn beside(own: Rate, peer: Option<f64>) -> String {
    peer.map_or(" | ".to_owned(), |peer| format!("{peer:.1} | {:.2}", own.millions / peer))
}

pub fn chess() -> Outcome {
    let (chess, builds, mut ratios) = (Variant::load("chess")?, peers("FAIRY_STOCKFISH"), Vec::new());
    println!("| Million leaves a second | Leaves | heterodox | shakmaty | Ratio | Fairy-Stockfish | Ratio |");
    println!("|---|---:|---:|---:|---:|---:|---:|");
    let mut best = None;
    for (name, fen, depth) in STANDARD {
        let own = ours(&chess.position(fen)?, depth);
        let position: Chess = fen.parse::<shakmaty::fen::Fen>()?.into_position(CastlingMode::Standard)?;
        let other = rate(|| shakmaty::perft(&position, depth.into()));
        if other.count != own.count {
            return Err(format!("{name}: we count {} leaves and shakmaty {}", own.count, other.count).into());
        }
        let peer = stockfish::first(&builds, "chess", fen, depth, own.count)?;
        let peers = [Some(other.millions), peer].map(|peer| beside(own, peer)).join(" | ");
        println!("| {name}, depth {depth} | {} | {:.0} | {peers} |", own.count, own.millions);
        ratios.push(own.millions / other.millions);
        best = best.into_iter().chain(peer).reduce(f64::max);
    }
    // Neither can play it, so the measure is Fairy-Stockfish's best rate in chess.
    let own = ours(&Variant::load("bulls-eye")?.start(), 6);
    println!("| Bull's eye, depth 6 | {} | {:.0} | | | {} |", own.count, own.millions, beside(own, best));
    print_mean("\nAgainst shakmaty", &ratios);
    Ok(())
}

/// After twenty half moves of a seeded random game.
fn middlegame(variant: &Variant) -> Position {
    let (mut position, mut random) = (variant.start(), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| position.coordinates(mv));
        random.choice(moves).into_iter().for_each(|mv| position.play_unchecked(mv));
    }
    position
}

pub fn games() -> Outcome {
    let (builds, mut ratios) = (peers("FAIRY_STOCKFISH"), [Vec::new(), Vec::new()]);
    println!(
        "| Million leaves a second | From the start | Peer | Ratio | After 20 half moves | Peer | Ratio |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|");
    for game in GAMES {
        let (variant, mut cells) = (Variant::load(game)?, Vec::new());
        for (position, ratios) in [variant.start(), middlegame(&variant)].iter().zip(&mut ratios) {
            let depth =
                (1..10).find(|&depth| position.perft(depth) >= ENOUGH).ok_or("the game ends too soon")?;
            let own = ours(position, depth);
            let peer = stockfish::first(&builds, game, &position.fen(), depth, own.count)?;
            cells.push(format!("{:.0} | {}", own.millions, beside(own, peer)));
            ratios.extend(peer.map(|peer| own.millions / peer));
        }
        println!("| {game} | {} |", cells.join(" | "));
    }
    print_mean("\nFrom the start", &ratios[0]);
    print_mean("After 20 half moves", &ratios[1]);
    Ok(())
}

/// Each row's rate, and its share of the first row's.
fn compare(heading: &str, rows: &[(&str, Position, u8)]) {
    println!("| {heading} | Leaves | Million a second | Share |\n|---|---:|---:|---:|");
    let mut first = None;
    for (name, position, depth) in rows {
        let Rate { count, millions } = ours(position, *depth);
        println!(
            "| {name}, depth {depth} | {count} | {millions:.0} | {:.2} |",
            millions / *first.get_or_insert(millions)
        );
    }
}

pub fn conditions() -> Outcome {
    let under = |with: &[&str], fen: &str| -> Outcome<Position> {
        Ok(with
            .iter()
            .fold(Recipe::named("chess"), |recipe, name| recipe.with(name))
            .compile()?
            .position(fen)?)
    };
    let problem = ["grasshopper", "take-and-make", "kobul-kings", "madrasi-rex-inclusive"];
    let with_grasshoppers = MIDDLEGAME.replace("r4rk1", "r1g2rk1").replace("R4RK1", "R1G2RK1");
    let rows = [
        ("Chess", under(&[], MIDDLEGAME)?, 5),
        ("Circe", under(&["circe"], MIDDLEGAME)?, 5),
        ("Anti-Circe", under(&["anti-circe"], MIDDLEGAME)?, 5),
        ("Madrasi", under(&["madrasi"], MIDDLEGAME)?, 5),
        ("No. 1641's", under(&problem, &with_grasshoppers)?, 5),
    ];
    compare("Rules", &rows);
    Ok(())
}

/// The same games from other texts.
pub fn formats() -> Outcome {
    let load = |path: &str| Variant::load(path).map(|variant| variant.start());
    let (reworded, zillions) =
        (format!("{ROOT}/examples/bench/reworded.variant"), format!("{ROOT}/examples/chess.zrf"));
    let rows =
        [("Built in", load("chess")?, 6), ("Reworded", load(&reworded)?, 6), ("In ZRF", load(&zillions)?, 5)];
    compare("Chess", &rows);
    if let Some(path) = shared("zrf/dagaz-makruk.zrf") {
        println!();
        compare("Makruk", &[("Built in", load("makruk")?, 6), ("In ZRF", load(&path.to_string_lossy())?, 6)]);
    }
    Ok(())
}
