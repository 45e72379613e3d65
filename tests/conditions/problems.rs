//! Random problems for each row of the table of Popeye's conditions, and the programs that solve them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::process::Command;

use fastrand::Rng;

const TABLE: &str = include_str!("../../variants/popeye-conditions.tsv");

/// Every move of Black with every reply, so that the answer shows moves, effects and checks.
pub const ALL_PLAY: &str = "h~1";

/// These are refused in help play. They have the rules of their `Black` forms, which are tested.
const FOR_DEFENDER: [&str; 2] = ["Maximummer", "UltraSchachZwang"];

fn rows(class: &str) -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter_map(move |line| line.strip_prefix(class)?.strip_prefix('\t')?.split('\t').next())
}

/// A condition with one qualifier or none, or an attribute, which is written `piece.Word`.
pub fn subjects() -> Vec<String> {
    let marks =
        rows("marked").filter(|&it| it != "Royal").map(|it| format!("piece.{}", it.replace('.', " ")));
    rows("rules").filter(|it| !FOR_DEFENDER.contains(it)).map(str::to_owned).chain(marks).collect()
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub pieces: String,
    pub conditions: String,
    pub stipulation: &'static str,
}

/// The pieces are close together, so that they meet, and there is often a castling or a capture en passant.
fn scatter(random: &mut Rng) -> BTreeMap<String, (&'static str, char)> {
    let size = [4, 5, 8][random.usize(..3)];
    let corner = (random.u8(..=8 - size), [0, 8 - size, random.u8(..=8 - size)][random.usize(..3)]);
    let name = |file: u8, rank: u8| format!("{}{}", char::from(b'a' + file), rank + 1);
    let mut board = BTreeMap::new();
    for (side, rank) in [("White", 0), ("Black", 7)] {
        if random.u8(..5) == 0 {
            board.insert(name(4, rank), (side, 'K'));
            board.insert(name(7 * random.u8(..2), rank), (side, 'R'));
        }
    }
    if random.u8(..5) == 0 {
        let file = random.u8(..7);
        board.extend([(name(file, 6), ("Black", 'P')), (name(file + 1, 4), ("White", 'P'))]);
    }
    let others = (0..random.usize(2..=4))
        .map(|_| (["White", "Black"][random.usize(..2)], b"PPPSSBBRRQ"[random.usize(..10)].into()));
    for man in [("White", 'K'), ("Black", 'K')].into_iter().chain(others.collect::<Vec<_>>()) {
        while man.1 != 'K' || !board.values().any(|&it| it == man) {
            let (file, rank) = (corner.0 + random.u8(..size), corner.1 + random.u8(..size));
            if !board.contains_key(&name(file, rank)) && (man.1 != 'P' || (1..7).contains(&rank)) {
                board.insert(name(file, rank), man);
                break;
            }
        }
    }
    board
}

impl Problem {
    pub fn random(subject: &str, stipulation: &'static str, random: &mut Rng) -> Problem {
        let board = scatter(random);
        let (marks, words): (Vec<&str>, Vec<&str>) =
            subject.split(' ').partition(|it| it.starts_with("piece."));
        let all = (0..64u8).map(|it| format!("{}{}", char::from(b'a' + it % 8), it / 8 + 1));
        // A dister names two pieces by their squares.
        let count = if subject.contains("Imitator") { 1 } else { 8 };
        let squares = match subject.contains("Dister") {
            true => random.choose_multiple(board.keys().cloned(), 2),
            false => random.choose_multiple(all.filter(|it| !board.contains_key(it)), count),
        };
        let conditions = (words.join(" ").replace("SQUARES", &squares.concat()))
            .replace("PIECES", if subject.contains("Chameleon") { "S R B S" } else { "S" })
            .replace("LENGTHS", ["2.5", "3 4.2", "- 2"][random.usize(..3)])
            .replace("NUMBERS", &random.u8(1..=3).to_string());
        let pieces = board.iter().map(|(square, &(side, kind))| {
            let mark = random.choice(&marks).filter(|_| kind != 'K' && random.bool());
            format!(
                "{side} {}{kind}{square}",
                mark.map_or(String::new(), |it| it.replace("piece.", "") + " ")
            )
        });
        Problem { pieces: pieces.collect::<Vec<_>>().join(" "), conditions, stipulation }
    }

    pub fn text(&self) -> String {
        let Problem { pieces, conditions, stipulation } = self;
        let command = if conditions.is_empty() { "" } else { "Condition" };
        format!(
            "Pieces {pieces}\n{command} {conditions}\nStipulation {stipulation}\nOption NoBoard Variations\n"
        )
    }
}

/// The lines of play in sorted order; `None` if the program refuses the problem, or warns of it.
pub type Answer = Option<Vec<String>>;

/// Each problem is followed by one that has no solution and whose title closes its answer.
fn answers(program: &OsStr, arguments: &[&str], problems: &[Problem], heeds_warnings: bool) -> Vec<Answer> {
    const CLOSE: &str = "NextProblem\nTitle CLOSED\nPieces White Ka1 Black Kh8\nStipulation #1\n";
    let texts: Vec<String> = problems.iter().map(|it| it.text() + CLOSE).collect();
    let mut input = tempfile::NamedTempFile::new().unwrap();
    write!(input, "BeginProblem\n{}EndProblem\n", texts.join("NextProblem\n")).unwrap();
    let (mut output, mut text) = (tempfile::tempfile().unwrap(), String::new());
    let mut command = Command::new(program);
    command.args(arguments).arg(input.path()).stdout(output.try_clone().unwrap()).stderr(if heeds_warnings {
        output.try_clone().unwrap().into()
    } else {
        std::process::Stdio::null()
    });
    command.status().unwrap();
    output.rewind().and_then(|()| output.read_to_string(&mut text)).unwrap();

    let mut parts: Vec<&str> = text.split("solution finished.").collect();
    parts.pop();
    let groups = parts.split_inclusive(|part| part.lines().any(|line| line.trim() == "CLOSED"));
    groups.map(|group| if let [play, _] = group { lines(play) } else { None }).collect()
}

/// Popeye names the home square that a move sets out from, as in `Sb6-b8-a6`, and may list such a move twice.
fn without_stop(mv: &str) -> String {
    let is_stop = |at: &usize| {
        matches!(mv.as_bytes()[*at..], [b'-', b'a'..=b'h', b'1'..=b'8', b'-' | b'*', b'a'..=b'h', ..])
    };
    (0..mv.len()).find(is_stop).map_or(mv.to_owned(), |at| format!("{}{}", &mv[..at], &mv[at + 3..]))
}

fn lines(play: &str) -> Answer {
    let is_frame = |line: &&str| {
        line.is_empty()
            || line.starts_with("Popeye")
            || line.starts_with("Time =")
            || line.ends_with("has no solution")
    };
    let lines = play.lines().map(|it| it.trim().trim_end_matches(" !")).filter(|it| !is_frame(it));
    let mut lines: Vec<String> =
        lines.map(|it| it.split_whitespace().map(without_stop).collect::<Vec<_>>().join(" ")).collect();
    lines.sort();
    lines.dedup();
    lines.iter().all(|it| it.starts_with(|c: char| c.is_ascii_digit()) || it == "but").then_some(lines)
}

/// Without `heeds_warnings`, a problem that draws a warning has its answer too.
pub fn ours(problems: &[Problem], heeds_warnings: bool) -> Vec<Answer> {
    let all = answers(env!("CARGO_BIN_EXE_heterodox").as_ref(), &["solve"], problems, heeds_warnings);
    assert_eq!(all.len(), problems.len(), "we stopped at\n{}", problems[all.len()].text());
    all
}

/// `None` unless `POPEYE` names the program. Each problem has its own run, since the program may crash, or keep
/// something of the problem before.
pub fn popeyes(problems: &[Problem]) -> Option<Vec<Answer>> {
    let program = std::env::var_os("POPEYE")?;
    Some(
        problems
            .chunks(1)
            .map(|one| answers(&program, &["-maxmem", "1M"], one, true).pop().flatten())
            .collect(),
    )
}
