//! What the page can ask.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use heterodox::{MoveError, Picture, Position, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::Desk;
use super::file::Revision;
use super::{board, steps};
use crate::output::Failure;
use crate::why::headline;

const MOST_MOVES: usize = 5000;

/// Each topic reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    /// The definition, and what is added to it.
    text: Option<String>,
    with: Vec<String>,
    /// The position, by default the start, and the moves from there.
    fen: Option<String>,
    moves: Vec<String>,
    flipped: bool,
    /// A move, a stipulation, a square or a built-in game's name.
    word: String,
    /// These three are a `Revision`'s.
    file: Option<String>,
    saved: Option<String>,
    backup: bool,
}

pub fn answer(
    desk: &Desk,
    topic: &str,
    question: &Question,
    abandoned: Arc<AtomicBool>,
) -> Result<Value, Failure> {
    let Question { text, with, fen, moves, flipped, word, .. } = question;
    let text = text.as_deref().unwrap_or("");
    if moves.len() > MOST_MOVES {
        return Err(Failure::Other(format!("a game has at most {MOST_MOVES} half moves here")));
    }
    let variant = || Ok::<_, Failure>(desk.compile(text, with)??);
    let game = || board::Game::replay(&variant()?, fen.as_deref(), moves);
    Ok(match topic {
        "opening" => desk.opening()?,
        "built-in" => json!({ "text": desk.built_in(word)? }),
        "file" => desk.on_disk()?,
        "save" => desk.save(&revision(question)?)?,
        "check" => desk.check(text, with)?,
        "expand" => json!({ "text": desk.compile(text, &[])??.to_text() }),
        "board" => {
            let game = game()?;
            let mut value = game.describe(*flipped)?;
            value["title"] = desk.title(game.position.variant()).into();
            value
        }
        "why" => why(desk, &game()?.position, word)?,
        "piece" => diagram(&variant()?, word)?,
        "solve" => {
            steps::solve(&game()?.position, fen.as_deref().filter(|_| moves.is_empty()), word, abandoned)?
        }
        _ => return Err(Failure::Other(format!("there is nothing to ask about `{topic}`"))),
    })
}

/// A field that is left out must not pass for an empty text.
fn revision(question: &Question) -> Result<Revision<'_>, Failure> {
    let Question { file: Some(file), text: Some(text), saved: Some(saved), backup, .. } = question else {
        let message = "a request to save needs `file`, `text` and `saved`; reload the page";
        return Err(Failure::Other(message.to_owned()));
    };
    Ok(Revision { file, text, saved, backup: *backup })
}

fn why(desk: &Desk, position: &Position, text: &str) -> Result<Value, Failure> {
    let mv = match position.parse_move(text) {
        Ok(mv) => Some(position.coordinates(mv)),
        Err(MoveError::Illegal(_)) => None,
        Err(MoveError::Overrun(limit)) => return Err(limit.into()),
        Err(why) => return Err(Failure::Other(why.to_string())),
    };
    let explanation = position.try_why(text)?;
    Ok(json!({ "move": mv, "verdict": headline(&explanation), "notes": desk.notes(explanation.reasons()) }))
}

/// `word` is a piece, and perhaps after a space its square.
fn diagram(variant: &Variant, word: &str) -> Result<Value, Failure> {
    let (kind, square) = word.split_once(' ').unwrap_or((word, ""));
    let kind = variant.kinds().find(|&it| it == kind).or(variant.kinds().next()).unwrap_or(kind);
    let icon =
        |kind| Ok(json!({ "kind": kind, "svg": Picture::of_piece(variant, kind, Side::White)?.to_string() }));
    let kinds = variant.kinds().map(icon).collect::<Result<Vec<_>, Failure>>()?;
    let svg = Picture::of_moves(variant, kind, variant.square(square))?.to_string();
    Ok(json!({ "kind": kind, "svg": svg, "kinds": kinds }))
}
