//! Perft of the games in `written/`, against the same games built into Fairy-Stockfish or else against its chess.

use std::path::PathBuf;
use std::time::Instant;

use heterodox::{Position, Variant};

use crate::perft::{START, ours, random_game};
use crate::timing::{ROOT, Rate, Work, agreed, figure, is_wanted, peers, print_mean, rates_over};
use crate::{Outcome, stockfish};

/// Files that are averaged together.
struct Group {
    title: &'static str,
    /// Each file under `examples/`, and the peer's name for the game if it has one.
    games: &'static [(&'static str, Option<&'static str>)],
}

const GROUPS: [Group; 4] = [
    Group {
        title: "written/games, against the same game",
        games: &[
            ("bench/written/games/janggi.variant", Some("janggi")),
            ("bench/written/games/kyoto.variant", Some("kyotoshogi")),
            ("bench/written/games/placement.variant", Some("placement")),
            ("bench/written/games/seirawan.variant", Some("seirawan")),
        ],
    },
    Group {
        title: "written/more-games, against the same game",
        games: &[
            ("bench/written/more-games/amazons.variant", Some("amazons")),
            ("bench/written/more-games/ataxx.variant", Some("ataxx")),
            ("bench/written/more-games/dobutsu.variant", Some("dobutsu")),
            ("bench/written/more-games/losers.variant", Some("losers")),
            ("bench/written/more-games/sittuyin.variant", Some("sittuyin")),
        ],
    },
    Group {
        title: "written/games and chess.zrf, against chess",
        games: &[
            ("bench/written/games/alice.variant", None),
            ("bench/written/games/benedict.variant", None),
            ("bench/written/games/circular.variant", None),
            ("bench/written/games/english.variant", None),
            ("bench/written/games/pocket.variant", None),
            ("bench/written/games/progressive.variant", None),
            ("bench/written/games/raum.variant", None),
            ("bench/written/games/ultima.variant", None),
            ("chess.zrf", None),
        ],
    },
    Group {
        title: "written/more-games, against chess",
        games: &[
            ("bench/written/more-games/knight-relay.variant", None),
            ("bench/written/more-games/lion.variant", None),
            ("bench/written/more-games/magnetic.variant", None),
            ("bench/written/more-games/rifle.variant", None),
        ],
    },
];
/// A game's depth is the least that has this many leaves,
const ENOUGH: u64 = 500_000;
/// unless that is expected to take us more seconds than this. Some games are a thousand times slower than others.
const LONGEST: f64 = 0.6;
/// Fewer than in other sections, because there are many rows.
const ROUNDS: usize = 3;

/// No depth with fewer leaves than `least` will do.
fn with_depth(position: Position, least: u64) -> (Position, u8) {
    let mut before = 1;
    let is_last = |&depth: &u8| {
        let (start, leaves) = (Instant::now(), position.perft(depth));
        let growth = leaves as f64 / std::mem::replace(&mut before, leaves) as f64;
        leaves >= ENOUGH || (leaves >= least && start.elapsed().as_secs_f64() * growth > LONGEST)
    };
    let depth = (1..15).find(is_last).unwrap_or(15);
    (position, depth)
}

/// The first seeded game that is still open some way beyond its twentieth half move.
fn later_position(variant: &Variant) -> Outcome<Position> {
    let mut positions = (1..1000).map(|seed| random_game(variant, seed, 20));
    Ok(positions.find(|it| it.perft(2) > 0).ok_or("the game ends too soon")?)
}

/// In Seirawan chess the peer lists the unmoved pieces, behind which one may enter, with the castling rights.
fn peers_fen(position: &Position) -> String {
    position.fen().replace("RNBQKBNR[HEhe] w KQkq", "RNBQKBNR[HEhe] w KQBCDFGkqbcdfg")
}

/// For each position, our rate and the peer's.
fn measure(
    builds: &[PathBuf],
    peers_name: Option<&str>,
    tasks: &[(Position, u8)],
) -> Outcome<Vec<(Rate, Option<Rate>)>> {
    let race = |works: Vec<Work>| rates_over(works, ROUNDS, 0.6);
    let Some(game) = peers_name else {
        let own = tasks.iter().map(|(position, depth)| ours(position, *depth));
        // The peer goes first, so that both of our rates are judged round by round against its one.
        let mut works: Vec<Work> = stockfish::perft(builds, "chess", START, 5)?.into_iter().collect();
        works.extend(own);
        let rates = race(works);
        let (peer, own) = rates.split_at(rates.len() - tasks.len());
        return Ok(own.iter().map(|&own| (own, peer.first().copied())).collect());
    };
    let both = |(position, depth): &(Position, u8)| {
        let peer = stockfish::perft(builds, game, &peers_fen(position), *depth)?;
        let rates = race([ours(position, *depth)].into_iter().chain(peer).collect());
        Ok((rates[0], rates.get(1).copied()))
    };
    tasks.iter().map(both).collect()
}

pub fn against_stockfish() -> Outcome {
    let (builds, mut differences) = (peers("FAIRY_STOCKFISH"), Vec::new());
    let mut ratios = GROUPS.map(|_| [Vec::new(), Vec::new()]);
    println!(
        "| Million leaves a second | Depth | From the start | Peer | Ratio | Depth | After 20 half moves | Peer | Ratio |"
    );
    println!("|---|{}", "---:|".repeat(8));
    for (group, ratios) in GROUPS.iter().zip(&mut ratios) {
        for &(file, peers_name) in group.games {
            let name = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".variant");
            if !is_wanted(name) {
                continue;
            }
            let variant = Variant::load(&format!("{ROOT}/examples/{file}"))?;
            // The peer takes a while to answer at all, which would flatter us in a small count.
            let least = if peers_name.is_some() { 100_000 } else { 1000 };
            let tasks = [variant.start(), later_position(&variant)?].map(|it| with_depth(it, least));
            let (measured, mut cells) = (measure(&builds, peers_name, &tasks)?, Vec::new());
            for (((own, peer), (position, depth)), ratios) in
                measured.into_iter().zip(&tasks).zip(&mut *ratios)
            {
                let beside = match peer {
                    Some(peer) if peers_name.is_some() && peer.count != own.count => {
                        let (fen, own, peer) = (position.fen(), own.count, peer.count);
                        differences.push(format!("{name}, {fen}: we count {own} leaves and the peer {peer}"));
                        "| differs".to_owned()
                    }
                    Some(peer) => {
                        ratios.push(own.millions / peer.millions);
                        format!("{:.1} | {}", peer.millions, figure(own.millions / peer.millions))
                    }
                    None => "|".to_owned(),
                };
                cells.push(format!("{depth} | {} | {beside}", figure(own.millions)));
            }
            let against = if peers_name.is_some() { "" } else { ", against chess" };
            println!("| {name}{against} | {} |", cells.join(" | "));
        }
    }
    println!();
    for (group, [start, later]) in GROUPS.iter().zip(&ratios) {
        print_mean(&format!("{}, from the start", group.title), start);
        print_mean(&format!("{}, after 20 half moves", group.title), later);
    }
    agreed(&differences)
}
