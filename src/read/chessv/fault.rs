//! How reading a script fails.

use crate::diagnostic::Fault;
use crate::ir::Name;

pub(super) type Read<T> = Result<T, Fault>;

/// A script can reach any member of ChessV's classes, so a slip cannot be told from a name that is left out.
pub(super) fn unknown<'a>(name: &Name, noun: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    Fault::new(name.span, format!("`{name}` is not a supported {noun}")).suggest(&name.text, known)
}
