//! The commands about positions: `moves`, `validate` and `perft`.

use std::path::Path;

use heterodox::{Engine, Explanation, MoveError, Pgn, Position, Side};
use serde_json::json;

use crate::output::{Answer, Output, Reply, describe, progress};
use crate::setup::{Setup, words};
use crate::show::{state, status};

pub fn moves(position: &Position, san: bool, long: bool, out: &mut Output) -> Reply {
    let write = |mv| match (san, long) {
        (true, _) => position.try_san(mv),
        (_, true) => position.try_long_notation(mv),
        _ => Ok(position.coordinates(mv)),
    };
    let mut moves = position.try_legal_moves()?.into_iter().map(write).collect::<Result<Vec<_>, _>>()?;
    moves.sort();
    moves.iter().try_for_each(|text| out.line(text))?;
    out.value(json!({ "fen": position.fen(), "moves": moves }))?;
    Ok(Answer::Yes)
}

pub fn validate(
    setup: &Setup,
    engine: Engine,
    moves: &[String],
    pgn: Option<&Path>,
    out: &mut Output,
) -> Reply {
    // No move has the name of a file.
    let pgn = pgn.or(moves
        .first()
        .map(Path::new)
        .filter(|path| moves.len() == 1 && path.extension().is_some() && path.is_file()));
    let games = pgn.map(Pgn::load).transpose()?.unwrap_or_default();
    let variant = setup.game.load_as_saved(games.first().and_then(|game| game.tag("VariantName")), engine)?;
    let mut lines: Vec<(Option<&str>, Vec<&str>)> = games
        .iter()
        .map(|game| (game.tag("FEN"), game.moves().iter().map(String::as_str).collect()))
        .collect();
    lines.extend(pgn.is_none().then(|| (None, moves.iter().flat_map(|text| words(text)).collect())));

    let (mut answer, mut results) = (Answer::Yes, Vec::new());
    for (number, (fen, moves)) in (1..).zip(&lines) {
        let game = if lines.len() > 1 { format!("game {number}: ") } else { String::new() };
        let mut position = setup.position(&variant, *fen)?;
        let mut play = |text: &&str| position.parse_move(text).and_then(|mv| position.play(mv)).err();
        let refusal = moves.iter().enumerate().find_map(|(index, text)| Some((index, play(text)?)));
        if let Some((_, MoveError::Overrun(limit))) = refusal {
            return Err(limit.into());
        }
        let mut result = state(&position)?;
        result["valid"] = refusal.is_none().into();
        if let Some((index, why)) = refusal {
            let dots = if position.turn() == Side::White { "." } else { "..." };
            let over = if position.try_legal_moves()?.is_empty() {
                format!("; the game is over: {}", status(&position)?)
            } else {
                String::new()
            };
            let explanation =
                matches!(why, MoveError::Illegal(_)).then(|| position.try_why(moves[index])).transpose()?;
            let reasons = explanation.as_ref().map_or(&[][..], Explanation::reasons);
            out.line(format_args!(
                "{game}half move {}, {}{dots}{}: {why}{over}",
                index + 1,
                position.move_number(),
                moves[index]
            ))?;
            reasons.iter().try_for_each(|reason| out.reason(reason))?;
            result["illegal"] = json!({ "ply": index + 1, "move": moves[index], "reason": why.to_string() });
            result["illegal"]["reasons"] = reasons.iter().map(describe).collect();
            answer = answer.max(if matches!(why, MoveError::Malformed(_)) {
                Answer::BadInput
            } else {
                Answer::No
            });
        } else {
            out.line(format_args!("{game}all {} half moves are legal; {}", moves.len(), status(&position)?))?;
        }
        out.line(format_args!("FEN: {}", position.fen()))?;
        results.push(result);
    }
    out.value(json!({ "valid": answer == Answer::Yes, "games": results }))?;
    Ok(answer)
}

pub fn perft(position: &Position, depth: u8, divide: bool, out: &mut Output) -> Reply {
    let bar = progress(position.try_legal_moves()?.len());
    let counts = position.try_divide(depth, |_| bar.inc(1))?;
    drop(bar);
    let mut counts: Vec<(String, u64)> =
        counts.into_iter().map(|(mv, leaves)| (position.coordinates(mv), leaves)).collect();
    counts.sort();
    let nodes = if depth == 0 { 1 } else { counts.iter().map(|(_, leaves)| leaves).sum() };
    let mut value = json!({ "depth": depth, "nodes": nodes });
    if divide {
        counts.iter().try_for_each(|(text, leaves)| out.line(format_args!("{text}: {leaves}")))?;
        value["divide"] = counts.into_iter().collect();
    }
    out.line(nodes)?;
    out.value(value)?;
    Ok(Answer::Yes)
}
