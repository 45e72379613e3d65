//! Perft on one thread, without hashing.

use heterodox::{Position, Recipe, Variant};
use shakmaty::{CastlingMode, Chess};

use crate::timing::{ROOT, Rate, Work, middle, peers, print_mean, rates, shared};
use crate::{Outcome, stockfish};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MIDDLEGAME: &str = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10";
/// The six standard positions of the Chess Programming Wiki.
const STANDARD: [(&str, &str, u8); 6] = [
    ("Start", START, 5),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("Position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
    ("Position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("Position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4),
    ("Position 6", MIDDLEGAME, 4),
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
const ENOUGH: u64 = 1_000_000;

pub fn ours(position: &Position, depth: u8) -> Work<'_> {
    Box::new(move || position.perft(depth))
}

/// Our rate first. All must count the same leaves.
fn race<'a>(what: &str, own: Work<'a>, peers: impl IntoIterator<Item = Work<'a>>) -> Outcome<Vec<Rate>> {
    let rates = rates([own].into_iter().chain(peers).collect());
    match rates.iter().find(|peer| peer.count != rates[0].count) {
        Some(peer) => {
            Err(format!("{what}: we count {} leaves and a peer {}", rates[0].count, peer.count).into())
        }
        None => Ok(rates),
    }
}

/// The peer's rate and our ratio to it, as two cells.
fn beside(own: Rate, peer: Option<&Rate>) -> String {
    peer.map_or(" | ".to_owned(), |peer| {
        format!("{:.0} | {:.2}", peer.millions, own.millions / peer.millions)
    })
}

pub fn chess() -> Outcome {
    let (chess, mut ratios) = (Variant::load("chess")?, Vec::new());
    println!(
        "| Million leaves a second | Leaves | heterodox | shakmaty | Ratio |\n|---|---:|---:|---:|---:|"
    );
    for (name, fen, depth) in STANDARD {
        let theirs: Chess = fen.parse::<shakmaty::fen::Fen>()?.into_position(CastlingMode::Standard)?;
        let (position, peer): (_, Work) =
            (chess.position(fen)?, Box::new(move || shakmaty::perft(&theirs, depth.into())));
        let rates = race(name, ours(&position, depth), [peer])?;
        let Rate { count, millions } = rates[0];
        println!("| {name}, depth {depth} | {count} | {millions:.0} | {} |", beside(rates[0], rates.get(1)));
        ratios.push(millions / rates[1].millions);
    }
    print_mean("\nAgainst shakmaty", &ratios);
    Ok(())
}

/// After so many half moves of a seeded random game, or at its end.
pub fn random_game(variant: &Variant, seed: u64, half_moves: usize) -> Position {
    let (mut position, mut random) = (variant.start(), fastrand::Rng::with_seed(seed));
    for _ in 0..half_moves {
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| position.coordinates(mv));
        random.choice(moves).into_iter().for_each(|mv| position.play_unchecked(mv));
    }
    position
}

fn depth_for(position: &Position, leaves: u64) -> Option<u8> {
    (1..10).find(|&depth| position.perft(depth) >= leaves)
}

pub fn games() -> Outcome {
    let (builds, mut ratios) = (peers("FAIRY_STOCKFISH"), [Vec::new(), Vec::new()]);
    println!(
        "| Million leaves a second | From the start | Peer | Ratio | After 20 half moves | Peer | Ratio |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|");
    for game in GAMES {
        let (variant, mut cells) = (Variant::load(game)?, Vec::new());
        for (position, ratios) in [variant.start(), random_game(&variant, 1, 20)].iter().zip(&mut ratios) {
            let depth = depth_for(position, ENOUGH).ok_or("the game ends too soon")?;
            let rates =
                race(game, ours(position, depth), stockfish::perft(&builds, game, &position.fen(), depth)?)?;
            cells.push(format!("{:.0} | {}", rates[0].millions, beside(rates[0], rates.get(1))));
            ratios.extend(rates.get(1).map(|peer| rates[0].millions / peer.millions));
        }
        println!("| {game} | {} |", cells.join(" | "));
    }
    // The peer cannot play it, so the measure is its rate in chess.
    let eye = Variant::load("bulls-eye")?.start();
    let rates =
        rates([ours(&eye, 5)].into_iter().chain(stockfish::perft(&builds, "chess", START, 5)?).collect());
    println!(
        "| bulls-eye, against chess | {:.0} | {} | | | |",
        rates[0].millions,
        beside(rates[0], rates.get(1))
    );
    print_mean("\nFrom the start", &ratios[0]);
    print_mean("After 20 half moves", &ratios[1]);
    Ok(())
}

/// Late in a random game kings stand in the open and hands are full, which finds the weak spots.
pub fn later() -> Outcome {
    let builds = peers("FAIRY_STOCKFISH");
    println!("| Game | Median ratio | Least | In this position |\n|---|---:|---:|---|");
    for game in GAMES {
        let (variant, mut ratios) = (Variant::load(game)?, Vec::new());
        let positions = (2..100).map(|seed| random_game(&variant, seed, 30 + seed as usize % 6 * 15));
        for (depth, position) in positions.filter_map(|it| Some((depth_for(&it, ENOUGH / 10)?, it))).take(12)
        {
            let fen = position.fen();
            let rates = race(&fen, ours(&position, depth), stockfish::perft(&builds, game, &fen, depth)?)?;
            ratios.extend(rates.get(1).map(|peer| (rates[0].millions / peer.millions, fen)));
        }
        if let Some((least, fen)) = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            let median = middle(ratios.iter().map(|it| it.0).collect());
            println!("| {game} | {median:.2} | {least:.2} | {fen} |");
        }
    }
    Ok(())
}

/// Each row's rate, and its share of the first row's.
fn compare(heading: &str, rows: &[(&str, Position, u8)]) {
    println!("| {heading} | Leaves | Million a second | Share |\n|---|---:|---:|---:|");
    let rates = rates(rows.iter().map(|(_, position, depth)| ours(position, *depth)).collect());
    for ((name, _, depth), Rate { count, millions }) in rows.iter().zip(&rates) {
        println!("| {name}, depth {depth} | {count} | {millions:.0} | {:.2} |", millions / rates[0].millions);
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
        ("Chess", under(&[], MIDDLEGAME)?, 4),
        ("Circe", under(&["circe"], MIDDLEGAME)?, 4),
        ("Anti-Circe", under(&["anti-circe"], MIDDLEGAME)?, 4),
        ("Madrasi", under(&["madrasi"], MIDDLEGAME)?, 4),
        ("No. 1641's", under(&problem, &with_grasshoppers)?, 4),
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
        [("Built in", load("chess")?, 5), ("Reworded", load(&reworded)?, 5), ("In ZRF", load(&zillions)?, 4)];
    compare("Chess", &rows);
    if let Some(path) = shared("zrf/dagaz-makruk.zrf") {
        println!();
        compare("Makruk", &[("Built in", load("makruk")?, 5), ("In ZRF", load(&path.to_string_lossy())?, 5)]);
    }
    Ok(())
}
