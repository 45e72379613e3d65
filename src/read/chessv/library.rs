//! ChessV's own games, pieces and rules, from `variants/formats/chessv/`.

use std::path::Path;
use std::sync::LazyLock;

use crate::ir::{Statement, Unit, UnitKind};
use crate::read::{library, native, slug};

/// Their spans point nowhere: what a script takes from them gets the span of the script's own line.
static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let mut faults = Vec::new();
    let texts = ["bases", "castling", "pawns", "pieces", "rules"]
        .map(|file| library::text(Path::new(&format!("formats/chessv/{file}.variant"))).unwrap_or_default());
    let units = texts.iter().flat_map(|text| native::units(text, 0, &mut faults)).collect();
    assert!(faults.is_empty(), "the built-in ChessV definitions are at fault: {faults:?}");
    units
});

pub(super) fn all(kind: UnitKind) -> impl Iterator<Item = &'static Unit> {
    UNITS.iter().filter(move |unit| unit.kind == kind)
}

pub(super) fn find(kind: UnitKind, name: &str) -> Option<&'static Unit> {
    let name = slug(name, "");
    all(kind).find(|unit| unit.name.text == name)
}

pub(super) fn condition(name: &str) -> &'static Unit {
    find(UnitKind::Condition, name).expect("the reader names only conditions that are built in")
}

/// The conditions whose names start with `prefix`, which are the options of one variable.
pub(super) fn options(prefix: &str) -> impl Iterator<Item = &'static Unit> {
    all(UnitKind::Condition).filter(move |unit| unit.name.text.starts_with(prefix))
}

pub(super) fn statements(unit: &Unit) -> impl Iterator<Item = &Statement> {
    unit.items.iter().map(|item| &item.statement)
}

/// A name as ChessV spells it: `dragon-king` gives `Dragon King`.
pub(super) fn title(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split('-').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// A condition's statements, with each word of `words` replaced.
pub(super) fn filled_in(unit: &Unit, words: &[(&str, &str)]) -> Vec<String> {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '-';
    let replaced = |part: &str| {
        let word = part.trim_end_matches(is_gap);
        words.iter().find(|it| it.0 == word).map_or(word, |it| it.1).to_owned() + &part[word.len()..]
    };
    statements(unit).map(|it| it.to_string().split_inclusive(is_gap).map(replaced).collect()).collect()
}
