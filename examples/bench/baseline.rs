//! An earlier build of this benchmark, which takes turns with this one row by row.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Outcome;

pub struct Baseline {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Baseline {
    pub fn start(bench: &Path, section: &str) -> Outcome<Baseline> {
        let mut command = Command::new(bench);
        let mut process =
            command.arg(section).env_remove("HETERODOX_BASELINE").stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stdout.take().ok_or("the baseline has no pipe")?).lines();
        Ok(Baseline { process, lines })
    }

    /// Lets it run until it has printed this row, and returns the row's numbers. An earlier build cannot be
    /// asked for one row, so it is suspended in between. That spoils one of its rounds, which its median ignores.
    pub fn row(&mut self, name: &str) -> Outcome<Vec<f64>> {
        self.signal("CONT")?;
        let (start, mut lines) = (format!("| {name} |"), self.lines.by_ref().map_while(Result::ok));
        let row =
            lines.find(|line| line.starts_with(&start)).ok_or(format!("the baseline has no row {name}"))?;
        self.signal("STOP")?;
        Ok(row.split('|').filter_map(|cell| cell.trim().parse().ok()).collect())
    }

    fn signal(&self, name: &str) -> Outcome {
        let kill = format!("kill -{name} {}", self.process.id());
        let is_sent = Command::new("sh").args(["-c", &kill]).status()?.success();
        if is_sent { Ok(()) } else { Err(format!("cannot send {name} to the baseline").into()) }
    }
}

impl Drop for Baseline {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}
