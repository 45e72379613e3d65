//! Fairy-Stockfish's perft.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Outcome;
use crate::timing::{Rate, rate};

/// Times only the search: the engine has started, and has the position, before the clock runs.
/// `None` if this build does not have the game.
fn perft(program: &Path, game: &str, fen: &str, depth: u8) -> Outcome<Option<Rate>> {
    let mut engine = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or("the peer has no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let mut ask = |command: &str, reply: &str| {
        writeln!(input, "{command}").ok()?;
        lines.find_map(|line| Some(line.strip_prefix(reply)?.trim().to_owned()))
    };
    let games = ask("uci", "option name UCI_Variant").unwrap_or_default();
    let measured = games.split(' ').any(|name| name == game).then(|| {
        ask(&format!("setoption name UCI_Variant value {game}\nposition fen {fen}\nisready"), "readyok");
        rate(|| {
            ask(&format!("go perft {depth}"), "Nodes searched:").and_then(|it| it.parse().ok()).unwrap_or(0)
        })
    });
    ask("quit", "never");
    engine.wait()?;
    Ok(measured)
}

/// The rate of the first build that has the game, which must count what we do.
pub fn first(builds: &[PathBuf], game: &str, fen: &str, depth: u8, leaves: u64) -> Outcome<Option<f64>> {
    for build in builds {
        match perft(build, game, fen, depth)? {
            Some(Rate { count, millions }) if count == leaves => return Ok(Some(millions)),
            Some(Rate { count, .. }) => {
                return Err(format!("{game}, {fen}: we count {leaves} leaves and the peer {count}").into());
            }
            None => {}
        }
    }
    Ok(None)
}
