//! An engine in another process, asked in UCI for its `go perft` counts.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use crate::output::Failure;

/// A list of every variant of an engine is the longest line that is expected.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_LINES: usize = 200_000;

/// Its pipes have a thread each, so that an engine that is stuck cannot hold up the command.
pub struct Peer {
    name: String,
    child: Child,
    orders: Sender<String>,
    lines: Receiver<String>,
    patience: Duration,
}

impl Peer {
    pub fn start(command: &str, patience: Duration) -> Result<Peer, Failure> {
        let failure = |why: String| Failure::Other(format!("cannot start the engine `{command}`: {why}"));
        // A path with spaces or backslashes needs no quoting if it stands alone.
        let words = if std::path::Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else {
            shlex::split(command)
        };
        let words = words.ok_or_else(|| failure("a quote is not closed".to_owned()))?;
        let (program, arguments) = words.split_first().ok_or_else(|| failure("it is empty".to_owned()))?;
        let spawned =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|why| failure(why.to_string()))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((orders, ordered), (said, lines)) = (channel::<String>(), sync_channel(256));
        std::thread::spawn(move || ordered.iter().try_for_each(|order| input.write_all(order.as_bytes())));
        std::thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
                && said.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Peer { name: "the engine".to_owned(), child, orders, lines, patience })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// An engine ignores what it does not know, and would then be compared at the wrong game.
    pub fn configure(&mut self, game: &str, options: &[(String, String)]) -> Result<(), Failure> {
        let mut offers = self.ask("uci", "uciok")?;
        if let Some(name) = offers.iter().find_map(|line| line.strip_prefix("id name ")) {
            self.name = name.replace(char::is_control, "");
        }
        let offer = |offers: &[String], name: &str| {
            let opening = format!("option name {name} type ").to_lowercase();
            offers.iter().find(|line| line.to_lowercase().starts_with(&opening)).cloned()
        };
        let (variant, others): (Vec<_>, Vec<_>) =
            options.iter().partition(|it| it.0.eq_ignore_ascii_case("UCI_Variant"));
        for (name, value) in others {
            offer(&offers, name)
                .ok_or_else(|| Failure::Other(format!("{} has no option `{name}`", self.name)))?;
            // An option may load more variants.
            offers = self.ask(&format!("setoption name {name} value {value}\nuci"), "uciok")?;
        }
        let wanted = variant.last().map_or(game, |it| &it.1);
        match offer(&offers, "UCI_Variant") {
            None if variant.is_empty() => Ok(()),
            Some(line) if !line.contains(" var ") || line.split(" var ").skip(1).any(|it| it == wanted) => {
                self.ask(&format!("setoption name UCI_Variant value {wanted}\nisready"), "readyok").map(drop)
            }
            _ => Err(Failure::Other(format!(
                "{} has no variant `{wanted}`; name one with --engine-option UCI_Variant=NAME",
                self.name
            ))),
        }
    }

    /// The leaves under each move. `root` is what follows `position`.
    pub fn divide(
        &mut self,
        root: &str,
        line: &[String],
        depth: u8,
    ) -> Result<BTreeMap<String, u64>, Failure> {
        let moves = if line.is_empty() { String::new() } else { format!(" moves {}", line.join(" ")) };
        let lines = self.ask(&format!("position {root}{moves}\ngo perft {depth}"), "Nodes searched")?;
        let count = |line: &String| {
            let (text, leaves) =
                line.split_once(':').filter(|(text, _)| text.bytes().all(|c| c.is_ascii_graphic()))?;
            Some((text.to_owned(), leaves.trim().parse().ok()?))
        };
        Ok(lines.iter().filter_map(count).collect())
    }

    /// The lines before the one that begins with `last`.
    fn ask(&mut self, order: &str, last: &str) -> Result<Vec<String>, Failure> {
        // If the engine is gone, the end of its output says so.
        let _ = self.orders.send(format!("{order}\n"));
        let (asked, mut lines, mut room) = (Instant::now(), Vec::new(), 16 * LONGEST_LINE as usize);
        let problem = loop {
            match self.lines.recv_timeout(self.patience.saturating_sub(asked.elapsed())) {
                Ok(line) if line.starts_with(last) => return Ok(lines),
                Ok(line) if line.starts_with("bestmove") => break "played a move in answer to",
                Ok(line) if lines.len() == MOST_LINES || line.len() > room => {
                    break "did not stop talking after";
                }
                Ok(line) => {
                    room -= line.len();
                    lines.push(line);
                }
                Err(RecvTimeoutError::Timeout) => break "did not answer in time to",
                Err(RecvTimeoutError::Disconnected) => break "stopped before it answered",
            }
        };
        Err(Failure::Other(format!("{} {problem} `{}`", self.name, order.replace('\n', "`, `"))))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It has nothing to save, and may be deep in a count.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
