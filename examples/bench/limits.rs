//! What a refusal costs, and how time and memory grow with the input.

use std::path::Path;
use std::time::Instant;

use crate::Outcome;
use crate::command::{heterodox, peak, run};
use crate::excess::{self, chess, numbered};

/// Seconds and megabytes of a run that ends with this status.
fn cost(program: &Path, command: &str, text: &str, status: i32) -> Outcome<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("in"), text)?;
    let (start, words) = (Instant::now(), command.split(' ').collect::<Vec<_>>());
    let megabytes = peak(run(program, &words).current_dir(&folder), status)?;
    Ok((start.elapsed().as_secs_f64(), megabytes))
}

pub fn refusals() -> Outcome {
    let ours = heterodox()?;
    println!("| Past the limit of | Refusal | Seconds | Megabytes |\n|---|---|---:|---:|");
    for it in excess::all() {
        let (seconds, megabytes) = cost(&ours, it.command, &it.text, 2)?;
        println!("| {} | {} | {seconds:.2} | {megabytes:.0} |", it.what, it.message);
    }
    Ok(())
}

/// What there is more of, the command, the usual amount, and the text for an amount.
type Growth = (&'static str, &'static str, usize, fn(usize) -> String);

#[rustfmt::skip]
const GROWTH: [Growth; 10] = [
    ("Rules in a game", "perft in 1", 90, |count| chess(&numbered(count, "forbid move when size(occupied) == 40 + $\n"))),
    ("Kinds in a game", "perft in 1", 12, |count| chess(&numbered(count, "piece kind-$ X@ moves RN\n"))),
    ("Games in a `.variant` file", "check in", 30, |count| numbered(count, "variant v-$ extends chess { piece knight N moves NN }\n")),
    ("Sections of an ini file", "check in", 150, |count| numbered(count, "[s$:chess]\ndoubleStep = false\npromotionPieceTypes = qr\n")),
    ("Diagrams on a page", "check in", 10, |count| numbered(count, "files=8\nsatellite=s$\nmaxPromote=0\nrook::::a1\nking::K::e1\n")),
    ("Variants in a ZRF file", "check in", 10, |count| include_str!("../chess.zrf").to_owned() + &numbered(count, "(variant (title \"v$\"))")),
    ("Games in a ChessV script", "check in", 20, |count| numbered(count, "Game G$ : Chess { SetGameVariables { Castling = \"None\"; } }\n")),
    ("Problems in a Popeye file", "solve in --threads 1", 200, |count| format!("Begin {} End", vec![excess::PROBLEM; count].join("Next\n"))),
    ("Cases in a suite", "verify in --threads 1", 2000, |count| format!("variant: chess\ncases:\n{}", numbered(count, "- {name: c$, play: [e4], perft: [20, 600]}\n"))),
    ("Games in a PGN file", "validate chess --pgn in", 1000, |count| numbered(count, "[Round \"$\"]\n1. e4 e5 2. Nf3 {good} Nc6 3. Bb5 a6 *\n")),
];

pub fn growth() -> Outcome {
    let ours = heterodox()?;
    println!("| Input | Usual | Seconds | Megabytes | Ten times: seconds | Megabytes |");
    println!("|---|---:|---:|---:|---:|---:|");
    for (what, command, usual, text) in GROWTH {
        let (one, ten) =
            (cost(&ours, command, &text(usual), 0)?, cost(&ours, command, &text(10 * usual), 0)?);
        println!("| {what} | {usual} | {:.2} | {:.0} | {:.2} | {:.0} |", one.0, one.1, ten.0, ten.1);
    }
    Ok(())
}
