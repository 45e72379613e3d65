//! Poses problems to `heterodox solve` and to Popeye in turn, for their times and their solutions.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use crate::Outcome;
use crate::command::{heterodox, run};
use crate::solutions::{Spelling, difference, play};
use crate::solve::MEMORY;
use crate::timing::{RUNS, agreed, figure, middle, middle_ratio, peers};

/// A row gets no further round once it has taken this many seconds.
const PATIENCE: f64 = 1.0;
/// The seconds after which Popeye gives up a problem.
const LONGEST: &str = "120";

/// One row of a table.
pub struct Task<'a> {
    /// The stem of its files.
    pub name: &'a str,
    /// The row's first cells.
    pub label: &'a str,
    pub our_input: &'a [u8],
    pub their_input: &'a [u8],
    /// The seconds after which we give up, so that one slow row cannot hold up its section.
    pub limit: u32,
    /// Whether our rules are known not to be quite Popeye's. Such a row is timed, but counts for nothing.
    pub may_differ: bool,
    /// Further arguments for `heterodox solve`.
    pub arguments: &'a [&'a str],
    pub spelling: Spelling,
}

pub struct Contest {
    ours: PathBuf,
    popeye: Option<PathBuf>,
    folder: PathBuf,
    differences: Vec<String>,
    unfinished: Vec<String>,
    _scratch: TempDir,
}

impl Contest {
    /// Prints the head of the table, which has these columns before the figures.
    pub fn begin(section: &str, columns: &[&str]) -> Outcome<Contest> {
        let (ours, popeye) = (heterodox()?, peers("POPEYE").pop().map(std::fs::canonicalize).transpose()?);
        let scratch = tempfile::tempdir()?;
        let kept = std::env::var_os("BENCH_KEEP").map(|folder| Path::new(&folder).join(section));
        let folder = std::path::absolute(kept.as_deref().unwrap_or(scratch.path()))?;
        std::fs::create_dir_all(&folder)?;
        println!("| {} | Lines of play | Popeye, s | One thread, s | Ratio |", columns.join(" | "));
        println!("|{}---:|---:|---:|---:|", "---|".repeat(columns.len()));
        Ok(Contest {
            ours,
            popeye,
            folder,
            differences: Vec::new(),
            unfinished: Vec::new(),
            _scratch: scratch,
        })
    }

    /// Prints a row. Returns its ratio, if that belongs in a mean.
    pub fn row(&mut self, task: &Task) -> Outcome<Option<f64>> {
        let Task { name, label, .. } = task;
        let [own, other] = [format!("{name}.inp"), format!("{name}.popeye.inp")];
        std::fs::write(self.folder.join(&own), task.our_input)?;
        std::fs::write(self.folder.join(&other), task.their_input)?;
        let mut solve = run(&self.ours, &["solve", &own, "--memory", MEMORY, "--threads", "1"]);
        solve.args(task.arguments).args(["--time-limit", &task.limit.to_string()]);
        let mut peer =
            self.popeye.as_ref().map(|popeye| run(popeye, &["-maxmem", MEMORY, "-maxtime", LONGEST, &other]));
        let outputs = ["out", "popeye.out"].map(|ending| self.folder.join(format!("{name}.{ending}")));

        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        while ours.len() < RUNS && ours.iter().chain(&theirs).sum::<f64>() < PATIENCE {
            ours.push(self.seconds(&mut solve, &outputs[0])?);
            theirs.extend(peer.as_mut().map(|peer| self.seconds(peer, &outputs[1])).transpose()?);
        }

        let read =
            |path| std::fs::read(path).map(|bytes| play(&String::from_utf8_lossy(&bytes), task.spelling));
        let our_play = read(&outputs[0])?;
        let lines = our_play.iter().filter(|line| !line.ends_with("finished")).count();
        if theirs.is_empty() {
            println!("| {label} | {lines} | | {:.3} | |", middle(ours));
            return Ok(None);
        }
        if ours[0] >= task.limit.into() {
            let (theirs, bound) = (theirs[0], theirs[0] / ours[0]);
            println!("| {label} | | {theirs:.3} | over {} | under {} |", task.limit, figure(bound));
            self.note_times(name, theirs, &format!("over {}", task.limit))?;
            self.unfinished.push((*name).to_owned());
            return Ok(Some(bound).filter(|_| !task.may_differ));
        }
        let difference = difference(&our_play, &read(&outputs[1])?);
        let ratio = middle_ratio(&theirs, &ours);
        let (ours, theirs, remark) =
            (middle(ours), middle(theirs), if difference.is_some() { ", with other solutions" } else { "" });
        println!("| {label} | {lines} | {theirs:.3} | {ours:.3} | {}{remark} |", figure(ratio));
        self.note_times(name, theirs, &format!("{ours:.3}"))?;
        let counts = difference.is_none() && !task.may_differ;
        self.differences.extend(difference.filter(|_| !task.may_differ).map(|it| format!("{name}: {it}")));
        Ok(counts.then_some(ratio))
    }

    pub fn end(self) -> Outcome {
        if !self.unfinished.is_empty() {
            let names = self.unfinished.join(", ");
            println!(
                "We did not finish {names}. Those solutions are not compared, and the means are upper bounds."
            );
        }
        agreed(&self.differences)
    }

    fn note_times(&self, name: &str, theirs: f64, ours: &str) -> std::io::Result<()> {
        std::fs::write(
            self.folder.join(format!("{name}.time")),
            format!("Popeye {theirs:.3}\nheterodox {ours}\n"),
        )
    }

    fn seconds(&self, command: &mut Command, output: &Path) -> Outcome<f64> {
        command
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(File::create(output)?)
            .stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status()?;
        // Status 1 is the time limit's. Should it be anything else, the solutions will differ.
        if matches!(status.code(), Some(0 | 1)) {
            Ok(start.elapsed().as_secs_f64())
        } else {
            Err(format!("{command:?} gave {status}").into())
        }
    }
}
