//! Seeded random games, and what the engine must say of them.

use fastrand::Rng;
use heterodox::{Move, Position, Variant};

use crate::peer::{Peer, View};

/// A position of our game.
pub struct Ply {
    pub fen: String,
    pub moves: Vec<String>,
}

pub struct Playout {
    pub line: Vec<String>,
    /// One more than the line has moves.
    pub plies: Vec<Ply>,
    pub end: Position,
}

/// Games differ in how often they take, and how often they take a move back, so that all endings occur.
pub fn play(variant: &Variant, seed: u64, most_plies: usize) -> Playout {
    let (random, mut position) = (&mut Rng::with_seed(seed), variant.start());
    let (greed, repeats_from) = (seed % 3 * 45, if seed % 4 == 3 { random.usize(..60) } else { usize::MAX });
    let (mut line, mut plies) = (Vec::<String>::new(), Vec::new());
    loop {
        let legal: Vec<(String, Move)> =
            position.legal_moves().into_iter().map(|mv| (position.coordinates(mv), mv)).collect();
        let mut moves: Vec<String> = legal.iter().map(|it| it.0.clone()).collect();
        moves.sort();
        plies.push(Ply { fen: position.fen(), moves });
        if line.len() == most_plies || position.outcome().is_some() {
            return Playout { line, plies, end: position };
        }
        let mut wanted: Vec<&(String, Move)> = Vec::new();
        if let Some(earlier) = line.len().checked_sub(2).filter(|_| line.len() > repeats_from) {
            let (from, to) = ends(&line[earlier]);
            wanted.extend(legal.iter().filter(|it| ends(&it.0) == (to, from)));
        } else if random.u64(..100) < greed {
            let piece_on = |name| position.piece_at(variant.square(name)?);
            wanted.extend(legal.iter().filter(|it| piece_on(ends(&it.0).1).is_some()));
        }
        if wanted.is_empty() {
            wanted.extend(&legal);
        }
        wanted.sort_by_key(|it| &it.0);
        let (text, mv) = random.choice(wanted).unwrap();
        position.play(*mv).unwrap();
        line.push(text.clone());
    }
}

/// The first two squares of a move in coordinates.
fn ends(text: &str) -> (&str, &str) {
    let square = |text: &str| text.bytes().skip(1).take_while(u8::is_ascii_digit).count() + 1;
    let (from, rest) = text.split_at(square(text));
    (from, &rest[..square(rest).min(rest.len())])
}

/// Compares the moves and the FEN of every position, and the result of the last.
pub fn compare(variant: &Variant, peer: &mut Peer, game: &Playout) -> Result<(), String> {
    let ranks = variant.dimensions().1;
    for (played, (ours, theirs)) in game.plies.iter().zip(peer.views(&game.line)?).enumerate() {
        let line = &game.line[..played];
        let at = |what: String| format!("{what}\n    in {}\n    after {}", theirs.fen, line.join(" "));
        if !same_fen(&ours.fen, &theirs.fen) {
            return Err(at(format!("our FEN is {}", ours.fen)));
        }
        let (only_ours, mut only_theirs) = (besides(&ours.moves, &theirs.moves), Vec::new());
        for text in besides(&theirs.moves, &ours.moves) {
            // The engine lists a forbidden mate by a drop, and scores it as a loss.
            let loss = if theirs.fen.contains(" w ") { "0-1" } else { "1-0" };
            if !text.contains('@')
                || peer.result(&[line, std::slice::from_ref(text)].concat(), ranks)? != loss
            {
                only_theirs.push(text);
            }
        }
        if !only_ours.is_empty() || !only_theirs.is_empty() {
            return Err(at(format!("only we have {only_ours:?}, and only the engine {only_theirs:?}")));
        }
        // After an initial leap that passes nothing, the engine gives the arrival as an en passant square.
        let same_trail = ours.fen.split(' ').nth(3) != Some("-")
            || theirs.fen.split(' ').nth(3).is_some_and(|it| it.len() != 2);
        if played % 16 == 1 && played < game.line.len() && same_trail {
            read_back(variant, ours, &theirs).map_err(at)?;
        }
    }
    let outcome = game.end.outcome();
    let (ours, theirs) =
        (outcome.map_or("*".to_owned(), |it| it.to_string()), peer.result(&game.line, ranks)?);
    let reason = outcome.map_or(String::new(), |it| it.reason().to_string());
    // The engine leaves these two endings to the program that runs it.
    if ours == theirs || (theirs == "*" && ["insufficient", "impasse"].iter().any(|it| reason.contains(it))) {
        return Ok(());
    }
    let (fen, line) = (game.end.fen(), game.line.join(" "));
    Err(format!("our result is {ours} ({reason}), and the engine's {theirs}\n    in {fen}\n    after {line}"))
}

fn besides<'a>(all: &'a [String], others: &[String]) -> Vec<&'a String> {
    all.iter().filter(|it| others.binary_search(it).is_err()).collect()
}

/// The engine's FEN must give the same moves, unless ours needs further fields.
fn read_back(variant: &Variant, ours: &Ply, theirs: &View) -> Result<(), String> {
    let position = variant.position(&theirs.fen).map_err(|why| format!("we refuse its FEN: {why}"))?;
    let mut moves: Vec<String> =
        position.legal_moves().into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.sort();
    (moves == ours.moves || ours.fen.contains('=')).then_some(()).ok_or("we misread its FEN".to_owned())
}

/// Hands may be in another order. The en passant fields may differ by squares that no legal move uses, and the
/// moves are compared next.
fn same_fen(ours: &str, theirs: &str) -> bool {
    let fields = |fen: &str| -> Vec<String> {
        let mut fields: Vec<String> =
            fen.split(' ').filter(|it| !it.contains('=')).map(str::to_owned).collect();
        let (board, hands) = fields[0].split_once('[').unwrap_or((&fields[0], "]"));
        let mut hands: Vec<char> = hands.chars().collect();
        hands.sort_unstable();
        fields[0] = board.chars().chain(hands).collect();
        fields
    };
    let (mut ours, theirs) = (fields(ours), fields(theirs));
    if !theirs[3].starts_with(|c: char| c.is_ascii_digit())
        && ([&ours[3], &theirs[3]].contains(&&"-".to_owned())
            || theirs[3].contains(&ours[3])
            || ours[3].contains(&theirs[3]))
    {
        ours[3].clone_from(&theirs[3]);
    }
    ours == theirs
}
