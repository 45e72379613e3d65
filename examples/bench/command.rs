//! Whole runs of the command: its start and its memory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use heterodox::{BuiltIn, Category, Variant};

use crate::Outcome;
use crate::timing::{ROOT, RUNS, middle, shared};

/// Commands are not run again once they have taken this many seconds together.
const PATIENCE: f64 = 3.0;
/// It takes several seconds, and fills a small table. Without Circe, pictures of the end would cut it short.
pub const HELPMATE: [&str; 8] =
    ["solve", "chess", "--with", "circe", "--stipulation", "h#4", "--fen", "r3k1n1/2b5/8/8/8/8/8/1NB1K3"];

/// The command, built together with this benchmark so that the library is compiled once. `HETERODOX` names
/// another.
pub fn heterodox() -> Outcome<PathBuf> {
    if let Some(path) = std::env::var_os("HETERODOX") {
        return Ok(std::fs::canonicalize(path)?);
    }
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo
        .args(["build", "--quiet", "--bin", "heterodox", "--example", "bench", "--profile", profile])
        .current_dir(ROOT)
        .status()?
        .success()
    {
        return Err("cannot build the command".into());
    }
    Ok(std::env::current_exe()?.ancestors().nth(2).ok_or("there is no target folder")?.join("heterodox"))
}

fn quiet(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null())
}

/// The seconds until so many runs, which start together, have all ended.
pub fn seconds(command: &mut Command, runs: usize) -> Outcome<f64> {
    let start = Instant::now();
    for mut child in (0..runs).map(|_| quiet(command).spawn()).collect::<Result<Vec<_>, _>>()? {
        if !child.wait()?.success() {
            return Err(format!("{command:?} failed").into());
        }
    }
    Ok(start.elapsed().as_secs_f64())
}

/// The median of each over `least` runs or more, in seconds. They take turns, so that a slow spell of the machine falls on all alike.
pub fn times(commands: &mut [Command], least: usize) -> Outcome<Vec<f64>> {
    // Popeye may write files where it runs.
    let (scratch, mut times) = (tempfile::tempdir()?, vec![Vec::new(); commands.len()]);
    while times[0].len() < least || (times[0].len() < RUNS && times.iter().flatten().sum::<f64>() < PATIENCE)
    {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(seconds(command.current_dir(&scratch), 1)?);
        }
    }
    Ok(times.into_iter().map(middle).collect())
}

pub fn run(program: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

/// The most megabytes that Linux reports for a run, which must end with this status.
pub fn peak(command: &mut Command, status: i32) -> Outcome<f64> {
    let (mut child, mut most) = (quiet(command).spawn()?, 0.0);
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        most = kilobytes.map_or(most, |kilobytes: f64| kilobytes / 1024.0);
        std::thread::sleep(Duration::from_micros(200));
    }
    let ending = child.wait()?;
    if ending.code() == Some(status) { Ok(most) } else { Err(format!("{command:?} gave {ending}").into()) }
}

/// The built-in game for which a measure is greatest.
fn worst(mut measure: impl FnMut(&str) -> Outcome<f64>) -> Outcome<(f64, String)> {
    let games = BuiltIn::all().into_iter().filter(|it| it.category() == Category::Game);
    let measured = games.map(|game| Ok((measure(game.name())?, game.name().to_owned())));
    Ok(measured
        .collect::<Outcome<Vec<_>>>()?
        .into_iter()
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .ok_or("no game is built in")?)
}

pub fn start() -> Outcome {
    let ours = heterodox()?;
    let milliseconds = |game: &str| Ok(1000.0 * times(&mut [run(&ours, &["moves", game])], RUNS)?[0]);
    println!("| From start to the first move list | Milliseconds |\n|---|---:|");
    for game in ["chess", "bulls-eye"] {
        println!("| {game} | {:.0} |", milliseconds(game)?);
    }
    let (slowest, game) = worst(milliseconds)?;
    println!("| The slowest built-in game, {game} | {slowest:.0} |");
    if let Some(path) = shared("diagram/terachess.txt") {
        println!("| Terachess, 16×16 | {:.0} |", milliseconds(&path.to_string_lossy())?);
    }
    Ok(())
}

pub fn memory() -> Outcome {
    let ours = heterodox()?;
    println!("| Peak memory | Megabytes |\n|---|---:|");
    let (most, game) = worst(|game| {
        let start = Variant::load(game)?.start();
        let depth = (1..12).find(|&depth| start.perft(depth) > 500_000).unwrap_or(12);
        peak(Command::new(&ours).args(["perft", game, &depth.to_string()]), 0)
    })?;
    println!("| Perft of the largest built-in game, {game} | {most:.0} |");
    println!(
        "| Solving with `--memory 32M` | {:.0} |",
        peak(run(&ours, &HELPMATE).args(["--memory", "32M"]), 0)?
    );
    Ok(())
}
