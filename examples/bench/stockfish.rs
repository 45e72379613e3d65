//! Fairy-Stockfish's perft.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::Outcome;
use crate::timing::Work;

struct Engine {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    /// The rest of the first line that starts with `reply`.
    fn ask(&mut self, command: &str, reply: &str) -> Option<String> {
        writeln!(self.input, "{command}").ok()?;
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        lines.find_map(|line| Some(line.strip_prefix(reply)?.trim().to_owned()))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.ask("quit", "never");
        drop(self.process.wait());
    }
}

/// By the first build that has the game. It has started, and has the position, before any clock runs.
pub fn perft(builds: &[PathBuf], game: &str, fen: &str, depth: u8) -> Outcome<Option<Work<'static>>> {
    for build in builds {
        let mut process = Command::new(build).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).ok_or("the peer has no pipes")?;
        let mut engine = Engine { process, input, output: BufReader::new(output) };
        if engine
            .ask("uci", "option name UCI_Variant")
            .is_some_and(|games| games.split(' ').any(|it| it == game))
        {
            engine.ask(
                &format!("setoption name UCI_Variant value {game}\nposition fen {fen}\nisready"),
                "readyok",
            );
            let mut count = move || engine.ask(&format!("go perft {depth}"), "Nodes searched:")?.parse().ok();
            return Ok(Some(Box::new(move || count().unwrap_or(0))));
        }
    }
    Ok(None)
}
