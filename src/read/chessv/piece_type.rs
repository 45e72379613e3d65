//! A piece type, with the members, functions and attributes that a script can name.

use super::fault::{Read, unknown};
use super::value::{Given, Signature, Value};
use crate::ir::Name;
use crate::source::Span;

/// The first seven make a capability.
pub(super) const FUNCTIONS: &[Signature] = &[
    ("Step", 1, 1),
    ("StepMoveOnly", 1, 1),
    ("StepCaptureOnly", 1, 1),
    ("Slide", 1, 2),
    ("SlideMoveOnly", 1, 2),
    ("SlideCaptureOnly", 1, 2),
    ("CannonMove", 1, 1),
    ("AddMoveCapability", 1, 1),
    ("AddMovesOf", 1, 1),
    ("FindMove", 1, 1),
    ("RemoveMoveCapability", 1, 1),
    ("ResetMoveCapabilities", 0, 0),
    ("SetNotation", 1, 1),
    ("AddAttribute", 1, 1),
];
pub(super) const MEMBERS: [&str; 8] = [
    "Name",
    "Enabled",
    "MidgameValue",
    "EndgameValue",
    "PreferredImage",
    "FallbackImage",
    "IsSliced",
    "IsPawn",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute {
    Impotent,
    Combatant,
    CaptureByAdvance,
    Royal,
}

pub(super) const ATTRIBUTES: [(&str, Attribute); 4] = [
    ("ImpotentAttribute", Attribute::Impotent),
    ("CombatantAttribute", Attribute::Combatant),
    ("CaptureByAdvanceAttribute", Attribute::CaptureByAdvance),
    ("RoyalAttribute", Attribute::Royal),
];

impl Attribute {
    pub fn named(name: &Name) -> Read<Attribute> {
        let short = |name: &'static str| name.trim_end_matches("Attribute");
        let found = ATTRIBUTES.iter().find(|it| it.0 == name.text || short(it.0) == name.text);
        found.map(|it| it.1).ok_or_else(|| unknown(name, "attribute", ATTRIBUTES.map(|it| short(it.0))))
    }
}

#[derive(Clone, Default)]
pub(super) struct PieceType {
    pub name: String,
    /// White's letter or letters.
    pub letter: String,
    /// Its capabilities, which it may share with a piece whose moves it was given.
    pub moves: Vec<usize>,
    pub attributes: Vec<(Attribute, Span)>,
    pub span: Span,
    pub class: String,
    pub added: bool,
    pub disabled: bool,
    /// How many capabilities the script's `AddMoves` gave it.
    pub scripted_moves: usize,
}

/// Whether this is a member, counting the weights of ChessV's piece-square tables.
pub(super) fn is_member(name: &str) -> bool {
    MEMBERS.contains(&name) || name.starts_with("PST")
}

impl PieceType {
    pub fn is_in_play(&self) -> bool {
        self.added && !self.disabled
    }

    pub fn member(&self, name: &Name) -> Read<Value> {
        Ok(match name.text.as_str() {
            "Name" => Value::Text(self.name.as_str().into()),
            "Enabled" => Value::Truth(!self.disabled),
            word if is_member(word) => Value::Skipped,
            _ => return Err(unknown(name, "member of a piece type", MEMBERS)),
        })
    }

    pub fn set_letter(&mut self, given: &Given) -> Read<()> {
        let notation = given.text()?;
        let (white, black) = notation.split_once('/').unwrap_or((&notation, &notation));
        let letter = white.strip_prefix('_').unwrap_or(white);
        let is_usual =
            !notation.contains('/') || (white == black.to_uppercase() && black == white.to_lowercase());
        if !is_usual || !(1..=2).contains(&letter.len()) || !letter.bytes().all(|c| c.is_ascii_alphabetic()) {
            let fault = given.fault(format!("the notation `{notation}` is not supported"));
            return Err(fault.help("use one or two letters from A to Z, the same for both sides"));
        }
        self.letter = letter.to_uppercase();
        Ok(())
    }
}
