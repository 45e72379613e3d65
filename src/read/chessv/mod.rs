//! Reads ChessV scripts. docs/chessv.md says what is read, refused and assumed.
//!
//! A script is set-up code. It is run once, against the games, pieces and rules of
//! `variants/formats/chessv/`, and the set-up that it leaves is then said in the native language.

mod array;
mod base;
mod capability;
mod castling;
mod choice;
mod eval;
mod fault;
mod hooks;
mod law;
mod library;
mod parse;
mod piece_type;
mod pieces;
mod rules;
mod script;
mod setup;
mod start;
mod value;
mod variables;
mod write;

use self::fault::Read;
pub(super) use self::parse::recognises;
use self::setup::Setup;
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit};

/// A unit for each game. Its faults stay with it, so that one bad game spoils no other.
/// `choices` are the user's values for the games' variables.
pub(super) fn units(text: &str, source: u32, choices: &[super::Choice]) -> Read<Vec<Unit>> {
    let script = parse::script(text, source)?;
    if let (Some(piece), []) = (script.pieces.first(), &script.games[..]) {
        let fault = Fault::new(piece.name.span, "this script has piece types but no game");
        return Err(fault.help("put them in one file with the `Game` that uses them"));
    }
    let unit = |(index, game): (usize, &script::Declaration)| {
        let mut setup = Setup::new(&script, game.name.span);
        let written = setup.run(index, choices).and_then(|start| write::items(&mut setup, &start));
        let mut faults = setup.warnings;
        let items = written.map_err(|fault| faults.push(fault)).unwrap_or_default();
        Unit::game(Name { text: super::slug(&game.name.text, "game"), span: game.name.span }, items, faults)
    };
    Ok(script.games.iter().enumerate().map(unit).collect())
}
