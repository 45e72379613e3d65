//! Stage 1: text to IR. One reader per format, told apart by content, and the linker that follows
//! `extends` and `use`.

mod chessv;
mod diagram;
mod ini;
pub(crate) mod library;
mod link;
mod loader;
mod merge;
mod native;
pub(crate) mod syntax;
mod xbetza;

pub(crate) use link::link;
pub(crate) use loader::{ADDITION, GAME, Loader, UnitId};

use crate::diagnostic::Fault;
use crate::ir::Unit;
use crate::source::Span;

/// A variable and its value, from `FILE#NAME=VALUE`.
type Choice = (String, String);

/// Reads a text in any format. `stem` names a game whose format gives it no name, and `choices` are
/// the user's values for its variables.
fn units(text: &str, source: u32, stem: &str, choices: &[Choice], faults: &mut Vec<Fault>) -> Vec<Unit> {
    let first_line = text.trim_start().lines().next().unwrap_or("");
    let start = text.len() - text.trim_start().len();
    let span = Span::new(source, start, start + first_line.floor_char_boundary(60));
    let has_line = |test: fn(&str) -> bool| text.lines().map(str::trim).any(test);
    let (native, diagram) = (native::recognises(text), diagram::recognises(text));
    let ini = ini::recognises(text);
    // A script whose opening is at fault is still better read as one than as anything else.
    let script_like = has_line(|line| {
        ["Game ", "PieceType ", "SetGameVariables", "AddPieceTypes"].iter().any(|it| line.starts_with(it))
    });
    if chessv::recognises(text) || (script_like && text.contains('{') && !(native || diagram || ini)) {
        return chessv::units(text, source, choices).map_err(|fault| faults.push(fault)).unwrap_or_default();
    }
    if let Some((name, _)) = choices.first() {
        let fault = Fault::new(span, format!("this has no variable `{name}` to set"));
        faults.push(fault.help("only a ChessV script has variables"));
        return Vec::new();
    }
    let other = if ini && !native && (!diagram || text.contains("startFen")) {
        return ini::units(text, source);
    } else if diagram && !(native && text.contains('{')) {
        return diagram::units(text, source, stem, faults);
    } else if native {
        return native::units(text, source, faults);
    } else if has_line(|line| line.starts_with("(game") || line.starts_with("(define")) {
        "Zillions rules files"
    } else if text.contains('{') {
        return native::units(text, source, faults);
    } else {
        let help = "a `.variant` file opens with `variant NAME {`; an Interactive Diagram has lines such as `rook::::a1,h1`";
        faults.push(Fault::new(span, "this text holds no definition").help(help));
        return Vec::new();
    };
    faults.push(Fault::new(span, format!("{other} are not supported")));
    Vec::new()
}

/// Free text as a name: `Pawn (eye)` gives `pawn-eye`.
fn slug(text: &str, fallback: &str) -> String {
    let text = text.to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { fallback.to_owned() } else { words.join("-") }
}
