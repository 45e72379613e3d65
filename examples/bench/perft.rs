//! Perft on one thread, without hashing.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use heterodox::Recipe;

use crate::timing::{median, peer};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// The sixth of the standard perft positions, and the same with a grasshopper for each side.
const MIDDLEGAME: &str = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10";
const WITH_GRASSHOPPERS: &str =
    "r1g2rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R1G2RK1 w - - 0 10";

/// Leaves, and millions of them a second.
type Rate = (u64, f64);

fn ours(game: &str, with: &[&str], fen: Option<&str>, depth: u8) -> Result<Rate, Box<dyn Error>> {
    let variant = with.iter().fold(Recipe::named(game), |recipe, name| recipe.with(name)).compile()?;
    let position = fen.map_or_else(|| Ok(variant.start()), |fen| variant.position(fen))?;
    let (leaves, time) = median(|| position.perft(depth));
    Ok((leaves, leaves as f64 / time.as_secs_f64() / 1e6))
}

/// Times only the search: the engine has started, and has the position, before the clock runs.
fn theirs(program: &Path, game: &str, fen: Option<&str>, depth: u8) -> Result<Rate, Box<dyn Error>> {
    let mut engine = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or("the peer has no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let mut ask = |command: &str, reply: &str| {
        writeln!(input, "{command}").ok()?;
        lines.find_map(|line| Some(line.strip_prefix(reply)?.trim().to_owned()))
    };
    let position = fen.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    ask(&format!("uci\nsetoption name UCI_Variant value {game}\nposition {position}\nisready"), "readyok");
    let (leaves, time) = median(|| ask(&format!("go perft {depth}"), "Nodes searched:"));
    ask("quit", "never");
    engine.wait()?;
    let leaves: u64 = leaves.ok_or("the peer gave no count")?.parse()?;
    Ok((leaves, leaves as f64 / time.as_secs_f64() / 1e6))
}

pub fn games() -> Result<(), Box<dyn Error>> {
    println!("Perft beside Fairy-Stockfish, in million leaves a second");
    let program = peer("FAIRY_STOCKFISH");
    println!("{:28} {:>12} {:>10} {:>10} {:>7}", "", "leaves", "heterodox", "peer", "ratio");
    let row = |name: &str, (leaves, rate): Rate, peer: Option<f64>| {
        let compared = peer.map(|peer| format!("{peer:10.1} {:6.1}x", rate / peer)).unwrap_or_default();
        println!("{name:28} {leaves:12} {rate:10.1} {compared}");
    };
    let mut chess_rates = Vec::new();
    for (name, fen, depth) in
        [("chess, start, depth 6", None, 6), ("chess, Kiwipete, depth 5", Some(KIWIPETE), 5)]
    {
        let own = ours("chess", &[], fen, depth)?;
        let other = program.as_ref().map(|program| theirs(program, "chess", fen, depth)).transpose()?;
        if let Some((leaves, _)) = other.filter(|other| other.0 != own.0) {
            return Err(format!("{name}: we count {} leaves and the peer {leaves}", own.0).into());
        }
        row(name, own, other.map(|other| other.1));
        chess_rates.extend(other.map(|other| other.1));
    }
    // The peer cannot play it, so the measure is the better of its rates in chess.
    row(
        "Bull's eye, start, depth 6",
        ours("bulls-eye", &[], None, 6)?,
        chess_rates.into_iter().reduce(f64::max),
    );
    Ok(())
}

pub fn conditions() -> Result<(), Box<dyn Error>> {
    println!("Perft under conditions, from a middlegame, in million leaves a second");
    println!("{:28} {:>12} {:>10} {:>10}", "", "leaves", "heterodox", "of chess");
    let problem = ["grasshopper", "take-and-make", "kobul-kings", "madrasi-rex-inclusive"];
    let rows: [(&str, &[&str], &str, u8); 5] = [
        ("chess, depth 5", &[], MIDDLEGAME, 5),
        ("Circe, depth 5", &["circe"], MIDDLEGAME, 5),
        ("Anti-Circe, depth 5", &["anti-circe"], MIDDLEGAME, 5),
        ("Madrasi, depth 5", &["madrasi"], MIDDLEGAME, 5),
        ("No. 1641's rules, depth 4", &problem, WITH_GRASSHOPPERS, 4),
    ];
    let mut chess = None;
    for (name, with, fen, depth) in rows {
        let (leaves, rate) = ours("chess", with, Some(fen), depth)?;
        println!("{name:28} {leaves:12} {rate:10.1} {:10.2}", rate / *chess.get_or_insert(rate));
    }
    Ok(())
}
