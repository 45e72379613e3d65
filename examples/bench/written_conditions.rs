//! Random problems under the conditions in `written/`, against the same conditions built into Popeye.

use heterodox::{Recipe, Variant};

use crate::Outcome;
use crate::popeye::{Contest, Task};
use crate::solutions::by_squares;
use crate::timing::{ROOT, is_wanted, print_mean};

const FOLDERS: [&str; 2] = ["conditions", "more-conditions"];
const MEN: usize = 13;
/// Under SAT few boards are legal.
const MOST_TRIES: usize = 5_000_000;

/// The board field of a FEN: the kings, and men drawn from one set, with no pawn on an end rank.
fn random_board(random: &mut fastrand::Rng) -> String {
    let [white, black] = ["QRRBBNNPPPPPPPP", "qrrbbnnpppppppp"].map(|set| {
        let mut men: Vec<char> = set.chars().collect();
        random.shuffle(&mut men);
        men
    });
    let others = white.into_iter().zip(black).flat_map(<[char; 2]>::from);
    let mut board = [None; 64];
    for man in ['K', 'k'].into_iter().chain(others).take(MEN) {
        let ground = if man.eq_ignore_ascii_case(&'p') { 8..56 } else { 0..64 };
        let square =
            std::iter::repeat_with(|| random.u8(ground.clone())).find(|&it| board[usize::from(it)].is_none());
        board[usize::from(square.unwrap_or_default())] = Some(man);
    }
    let ranks: Vec<String> =
        board.chunks(8).map(|rank| rank.iter().map(|man| man.unwrap_or('1')).collect()).collect();
    (2..=8).rev().fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
}

/// Neither side is in check under the condition, so either may begin. White has no mate at once, for then
/// a helpmate has thousands of solutions, and the time would go on printing them.
fn is_fit(variant: &Variant, board: &str) -> bool {
    let [Ok(mut white), Ok(_)] = ["w", "b"].map(|side| variant.position(&format!("{board} {side}"))) else {
        return false;
    };
    !white.legal_moves().into_iter().any(|mv| {
        white.play_unchecked(mv);
        let is_mate = white.is_check() && white.legal_moves().is_empty();
        white.undo();
        is_mate
    })
}

/// Each stipulation has its own seed, so that its first problems stay the same whatever the numbers.
fn problems(variant: &Variant, stipulation: &str, seed: u64, count: usize) -> Outcome<Vec<String>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let boards = (0..MOST_TRIES).map(|_| random_board(&mut random)).filter(|board| is_fit(variant, board));
    let problems = boards.take(count).map(|board| {
        let board = board.replace('N', "S").replace('n', "s");
        format!("Forsyth {board}\nStipulation {stipulation}\nOption NoBoard\n")
    });
    Some(problems.collect::<Vec<_>>())
        .filter(|all| all.len() == count)
        .ok_or("too few boards are legal".into())
}

/// Each problem gets these further lines.
fn file(problems: &[String], lines: &str) -> String {
    let problems: Vec<String> = problems.iter().map(|problem| format!("{problem}{lines}")).collect();
    format!("BeginProblem\n{}EndProblem\n", problems.join("NextProblem\n"))
}

pub fn against_popeye() -> Outcome {
    let written = format!("{ROOT}/examples/bench/written");
    let rows = std::fs::read_to_string(format!("{written}/conditions.tsv"))?;
    let mut contest = Contest::begin("written-conditions", &["Condition", "h#2 and #3"])?;
    let (mut ratios, mut remarks) = (Vec::new(), Vec::new());
    for row in rows.lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [folder, name, popeyes, helpmates, mates, ..] = cells[..] else {
            return Err(format!("conditions.tsv has a bad row: {row}").into());
        };
        if !is_wanted(name) {
            continue;
        }
        let remark = cells.get(5);
        remarks.extend(remark.map(|why| format!("{name} is in no mean: {why}.")));
        if [helpmates, mates] == ["0", "0"] {
            continue;
        }
        let path = format!("{written}/{folder}/{name}.variant");
        let variant = Recipe::named("chess").with(&path).compile()?;
        let all =
            [problems(&variant, "h#2", 1, helpmates.parse()?)?, problems(&variant, "#3", 2, mates.parse()?)?]
                .concat();
        let ratio = contest.row(&Task {
            name,
            label: &format!("{name} | {helpmates} and {mates}"),
            // It names no condition, so the written one holds even if one of its name is built in.
            our_input: file(&all, "").as_bytes(),
            their_input: file(&all, &format!("Condition {popeyes}\n")).as_bytes(),
            // Someone who asks for a row by name will wait for it.
            limit: if std::env::var_os("BENCH_ONLY").is_some() { 120 } else { 5 },
            may_differ: remark.is_some(),
            arguments: &["--with", &path],
            spelling: by_squares,
        })?;
        ratios.extend(ratio.map(|ratio| (folder, ratio)));
    }
    println!();
    remarks.iter().for_each(|remark| println!("{remark}"));
    for folder in FOLDERS {
        let ratios: Vec<f64> = ratios.iter().filter(|it| it.0 == folder).map(|it| it.1).collect();
        print_mean(&format!("written/{folder}"), &ratios);
    }
    contest.end()
}
