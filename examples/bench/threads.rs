//! What a second thread gains, beside what the machine's second core gives to a run that shares nothing.

use std::path::Path;

use crate::Outcome;
use crate::command::{HELPMATE, heterodox, run, seconds};
use crate::solve::problems;
use crate::timing::{RUNS, is_wanted, middle, middle_ratio, print_mean};

/// Seconds on one thread, from which a problem of the benchmark set is timed here too.
const LONG: f64 = 0.5;
/// Work is repeated until each way has had so many seconds, since short runs vary the most.
const ENOUGH: f64 = 8.0;

/// Few first moves succeed, and their play is much of the work.
const MATE: &str = "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1";
const SELFMATE: &str = "8/1p3r2/3k4/1Q6/2B2N2/8/p1R5/K1b4R";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R";

fn time(ours: &Path, work: &[&str], threads: &str, runs: usize) -> Outcome<f64> {
    seconds(run(ours, work).args(["--threads", threads]), runs)
}

/// Prints a row, and returns the gain. The three ways take turns.
fn compare(ours: &Path, name: &str, work: &[&str]) -> Outcome<f64> {
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    while times[0].len() < RUNS || times.iter().any(|it| it.iter().sum::<f64>() < ENOUGH) {
        for ((threads, runs), times) in [("1", 1), ("2", 1), ("1", 2)].into_iter().zip(&mut times) {
            times.push(time(ours, work, threads, runs)?);
        }
    }
    let [one, two, pair] = times;
    let (gain, separate) = (middle_ratio(&one, &two), 2.0 * middle_ratio(&one, &pair));
    println!("| {name} | {:.2} | {gain:.2} | {separate:.2} |", middle(one));
    Ok(gain)
}

pub fn gains() -> Outcome {
    let ours = heterodox()?;
    println!("| Work | One thread, s | Gain from two | Gain from two separate runs |\n|---|---:|---:|---:|");
    if is_wanted("Perft") {
        compare(&ours, "Perft of chess, depth 7", &["perft", "chess", "7"])?;
    }
    let solve = |stipulation, fen| ["solve", "chess", "--stipulation", stipulation, "--fen", fen];
    let mut long = Vec::new();
    for (name, work) in [
        ("A helpmate in four under Circe", &HELPMATE[..]),
        ("A mate in seven", &solve("#7", MATE)),
        ("A selfmate in five", &solve("s#5", SELFMATE)),
        // The threads can share only the play after that move.
        ("One first move of a mate in six", &[&solve("#6", KIWIPETE)[..], &["--shard", "7/48"]].concat()),
    ] {
        long.extend(is_wanted(name).then(|| compare(&ours, name, work)).transpose()?);
    }
    let mut set = Vec::new();
    for file in problems()? {
        let work = ["solve", &file.to_string_lossy()];
        if is_wanted(work[1]) && time(&ours, &work, "1", 1)? > LONG {
            set.push(compare(&ours, &file.file_stem().unwrap_or_default().to_string_lossy(), &work)?);
        }
    }
    print_mean("\nLong solves", &long);
    print_mean("The longest of the benchmark set", &set);
    Ok(())
}
