//! Piece types: making them from a class, adding them to the game, and changing them.

use std::sync::LazyLock;

use super::capability::{self, Capability};
use super::eval::Scope;
use super::setup::{Setup, Stage};
use super::value::{Call, Given, Signature, Value, unknown};
use super::variables::Keeper;
use super::{Read, library};
use crate::board::MAX_KINDS;
use crate::diagnostic::Fault;
use crate::ir::{self, Name, Statement, Unit, UnitKind};
use crate::source::Span;

const MAX_CAPABILITIES: usize = 256;

pub(super) const GAME_FUNCTIONS: &[Signature] = &[("AddPieceType", 1, 6), ("AddChessPieceTypes", 0, 0)];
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
const MEMBERS: [&str; 8] = [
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

static BUILT_IN: LazyLock<Vec<String>> =
    LazyLock::new(|| library::all(UnitKind::Piece).map(|unit| library::title(&unit.name.text)).collect());

#[derive(Clone, Default)]
pub(super) struct PieceType {
    pub name: String,
    /// White's letter or letters.
    pub letter: String,
    /// Its capabilities, which it may share with a piece whose moves it was given.
    pub moves: Vec<usize>,
    pub attributes: Vec<(Attribute, Span)>,
    pub span: Span,
    class: String,
    added: bool,
    disabled: bool,
    /// How many capabilities the script's `AddMoves` gave it.
    scripted_moves: usize,
}

/// Whether this is a member, counting the weights of ChessV's piece-square tables.
pub(super) fn is_member(name: &str) -> bool {
    MEMBERS.contains(&name) || name.starts_with("PST")
}

pub(super) fn definition(unit: &Unit) -> impl Iterator<Item = &ir::Piece> {
    library::statements(unit)
        .filter_map(|it| if let Statement::Piece(piece) = it { Some(piece) } else { None })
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

    fn set_letter(&mut self, given: &Given) -> Read<()> {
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

impl<'a> Setup<'a> {
    pub fn piece_classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.script.pieces.iter().map(|piece| piece.name.text.as_str());
        own.chain(BUILT_IN.iter().map(String::as_str))
    }

    pub fn in_play(&self) -> impl Iterator<Item = (usize, &PieceType)> + Clone {
        self.pieces.iter().enumerate().filter(|(_, piece)| piece.is_in_play())
    }

    fn keep_piece(&mut self, class: &str, span: Span) -> usize {
        self.pieces.push(PieceType { class: class.to_owned(), span, ..PieceType::default() });
        self.pieces.len() - 1
    }

    pub fn give_move(&mut self, piece: usize, capability: Capability) -> Read<usize> {
        let (span, index) = (capability.span, self.keep_capability(capability)?);
        self.share_moves(piece, &[index], span).map(|()| index)
    }

    fn share_moves(&mut self, piece: usize, moves: &[usize], span: Span) -> Read<()> {
        self.pieces[piece].moves.extend(moves);
        if self.pieces[piece].moves.len() > MAX_CAPABILITIES {
            return Err(Fault::new(
                span,
                format!("a piece has at most {MAX_CAPABILITIES} move capabilities"),
            ));
        }
        self.spend(moves.len(), span)
    }

    /// A new piece type as the native language defines it.
    pub fn built_in_piece(&mut self, definition: &ir::Piece, span: Span) -> Read<usize> {
        let name = library::title(&definition.name.text);
        let piece = self.keep_piece(&name, span);
        (self.pieces[piece].name, self.pieces[piece].letter) = (name, definition.letter.text.clone());
        for capability in capability::of_movements(&definition.movements, span)? {
            self.give_move(piece, capability)?;
        }
        Ok(piece)
    }

    /// A new piece type of a class, which is not yet in the game.
    pub fn instantiate(&mut self, class: &str, span: Span) -> Read<usize> {
        let Some(declared) = self.script.pieces.iter().find(|piece| piece.name.text == class) else {
            let built_in = library::find(UnitKind::Piece, class).and_then(|unit| definition(unit).next());
            let built_in =
                built_in.ok_or_else(|| Fault::new(span, format!("`{class}` is not a piece type")))?;
            return self.built_in_piece(built_in, span);
        };
        if self.making.contains(&class) {
            return Err(Fault::new(span, format!("`{class}` is defined by its own moves")));
        }
        if let Some((_, name)) = declared.variables.first() {
            return Err(Fault::new(name.span, "a variable of a piece type is not supported"));
        }
        let piece = self.keep_piece(class, span);
        self.making.push(&declared.name.text);
        for (name, value) in &declared.header {
            let given = self.evaluate(value, &mut Scope::of_piece(piece))?;
            self.set_piece_member(piece, name, &given)?;
        }
        for hook in &declared.hooks {
            if hook.name.text != "AddMoves" {
                return Err(unknown(&hook.name, "hook of a piece type", ["AddMoves"]));
            }
            self.execute(&hook.body, &mut Scope::of_piece(piece))?;
        }
        self.making.pop();
        let made = &mut self.pieces[piece];
        (made.name, made.scripted_moves) = (class.to_owned(), made.moves.len());
        Ok(piece)
    }

    /// `Class( name, notation, midgame, endgame, image )`.
    pub fn construct_piece(&mut self, call: &Call) -> Read<usize> {
        let piece = self.instantiate(&call.name.text, call.span)?;
        self.christen(piece, &call.arguments, call).map(|()| piece)
    }

    fn christen(&mut self, piece: usize, arguments: &[Given], call: &Call) -> Read<()> {
        let ([name, notation, midgame, endgame] | [name, notation, midgame, endgame, _]) = arguments else {
            let message = "a piece needs a name, a notation and two values, and may have an image";
            return Err(Fault::new(call.span, message));
        };
        for value in [midgame, endgame].into_iter().filter(|it| it.value != Value::Skipped) {
            value.number()?;
        }
        self.pieces[piece].name = name.text()?.to_string();
        self.pieces[piece].set_letter(notation)
    }

    /// Puts a piece type in the game, where its name becomes a variable.
    pub fn add_piece(&mut self, piece: usize, span: Span) -> Read<()> {
        if self.stage != Stage::Pieces {
            return Err(Fault::new(span, "a piece can be added only in `AddPieceTypes`"));
        }
        if self.pieces.iter().filter(|piece| piece.added).count() == MAX_KINDS {
            return Err(Fault::new(span, format!("a game has at most {MAX_KINDS} kinds of piece")));
        }
        let added = &mut self.pieces[piece];
        if added.letter.is_empty() {
            return Err(Fault::new(span, "this piece has no notation"));
        }
        (added.added, added.span) = (true, span);
        let name = added.name.clone();
        if self.variables.get(&name).is_none_or(|variable| variable.keeper == Keeper::Loose) {
            self.define(&name, Value::Piece(piece), Keeper::Loose, span);
        }
        Ok(())
    }

    /// One of `GAME_FUNCTIONS`.
    pub fn call_for_pieces(&mut self, call: &Call) -> Read<Value> {
        if call.checked("a game", GAME_FUNCTIONS)? == "AddChessPieceTypes" {
            for class in ["Queen", "Rook", "Bishop", "Knight"] {
                let definition = library::find(UnitKind::Piece, class).into_iter().flat_map(definition);
                for definition in definition {
                    let piece = self.built_in_piece(definition, call.span)?;
                    self.add_piece(piece, call.span)?;
                }
            }
            return Ok(Value::Null);
        }
        let piece = match call[0].value {
            Value::Piece(piece) if call.arguments.len() == 1 || !self.pieces[piece].added => piece,
            // A piece's name hides the class of that name, which is the one that is meant here.
            Value::Piece(piece) => {
                let PieceType { name, class, .. } = &self.pieces[piece];
                let meant = self.piece_classes().find(|it| it == name).unwrap_or(class).to_owned();
                self.instantiate(&meant, call[0].span)?
            }
            Value::Class(ref class) => self.instantiate(class, call[0].span)?,
            _ => return Err(call[0].mismatch("a piece type")),
        };
        if call.arguments.len() > 1 || call[0].piece().is_err() {
            self.christen(piece, &call.arguments[1..], call)?;
        }
        self.add_piece(piece, call.span).map(|()| Value::Piece(piece))
    }

    /// The piece that a value is, or a new one if it is a class.
    fn piece_or_class(&mut self, given: &Given) -> Read<usize> {
        match &given.value {
            Value::Class(class) => self.instantiate(class, given.span),
            _ => given.piece().map_err(|_| given.mismatch("a piece type")),
        }
    }

    pub fn call_piece(&mut self, piece: usize, call: &Call) -> Read<Value> {
        let find = |setup: &Self| {
            let direction = call[0].direction()?;
            Read::Ok(
                setup.pieces[piece]
                    .moves
                    .iter()
                    .position(|&it| setup.capabilities[it].direction == direction),
            )
        };
        match call.checked("a piece type", FUNCTIONS)? {
            "AddMoveCapability" => {
                let capability = call[0].capability()?;
                return self.share_moves(piece, &[capability], call.span).map(|()| Value::Move(capability));
            }
            "AddMovesOf" => {
                let model = self.piece_or_class(&call[0])?;
                self.share_moves(piece, &self.pieces[model].moves.clone(), call.span)?;
            }
            "FindMove" => {
                return Ok(find(self)?.map_or(Value::Null, |at| Value::Move(self.pieces[piece].moves[at])));
            }
            "RemoveMoveCapability" => drop(find(self)?.map(|at| self.pieces[piece].moves.remove(at))),
            "ResetMoveCapabilities" => self.pieces[piece].moves.clear(),
            "SetNotation" if self.stage == Stage::Rules => return Err(too_late(call.name)),
            "SetNotation" => self.pieces[piece].set_letter(&call[0])?,
            "AddAttribute" => {
                let name = Name { text: call[0].class()?.to_string(), span: call[0].span };
                self.give_attribute(&Given { value: Value::Piece(piece), span: call.span }, &name)?;
            }
            _ => return self.give_move(piece, capability::made(call)?).map(Value::Move),
        }
        Ok(Value::Null)
    }

    pub fn set_piece_member(&mut self, piece: usize, name: &Name, given: &Given) -> Read<()> {
        let piece = &mut self.pieces[piece];
        match name.text.as_str() {
            "Name" => piece.name = given.text()?.to_string(),
            "Enabled" if self.stage == Stage::Rules => return Err(too_late(name)),
            "Enabled" => piece.disabled = !given.truth()?,
            word if is_member(word) => {}
            _ => return Err(unknown(name, "member of a piece type", MEMBERS)),
        }
        Ok(())
    }

    /// `subject @Name`. On a piece of the game it takes effect once all pieces are there.
    pub fn give_attribute(&mut self, subject: &Given, name: &Name) -> Read<usize> {
        let short = |name: &'static str| name.trim_end_matches("Attribute");
        let Some(&(_, attribute)) =
            ATTRIBUTES.iter().find(|it| it.0 == name.text || short(it.0) == name.text)
        else {
            return Err(unknown(name, "attribute", ATTRIBUTES.map(|it| short(it.0))));
        };
        let piece = self.piece_or_class(subject)?;
        if self.pieces[piece].added && self.stage == Stage::Rules {
            return Err(too_late(name));
        }
        if self.pieces[piece].attributes.iter().all(|known| known.0 != attribute) {
            self.pieces[piece].attributes.push((attribute, name.span));
        }
        if !self.pieces[piece].added {
            self.adjust_moves(piece);
        }
        Ok(piece)
    }

    fn adjust_moves(&mut self, piece: usize) {
        let PieceType { moves, attributes, .. } = self.pieces[piece].clone();
        for (attribute, span) in attributes {
            for &index in &moves {
                let capability = &mut self.capabilities[index];
                capability.must_capture |= attribute == Attribute::Combatant;
                capability.can_capture &= attribute != Attribute::Impotent;
                if attribute == Attribute::Impotent && std::mem::take(&mut capability.hops) {
                    self.warn(Fault::warning(
                        span,
                        "this cannon makes no capture here; in ChessV it keeps its hop",
                    ));
                }
            }
        }
    }

    /// What ChessV does between the pieces and the rules.
    pub fn finish_pieces(&mut self) -> Read<()> {
        let pieces: Vec<(usize, PieceType)> = self.in_play().map(|(at, it)| (at, it.clone())).collect();
        for (place, (index, piece)) in pieces.iter().enumerate() {
            let PieceType { name, letter, span, .. } = piece;
            if let Some((_, other)) = pieces[..place].iter().find(|(_, other)| other.letter == *letter) {
                let message = format!("`{name}` and `{}` both have the letter {letter}", other.name);
                let help = "give one another with `SetNotation`, or take it out with `Enabled = false`";
                return Err(Fault::new(*span, message).label(other.span, "the other").help(help));
            }
            if piece.scripted_moves != 0 && piece.scripted_moves < piece.moves.len() {
                let message = format!(
                    "`{name}` keeps the moves of its `AddMoves` here; ChessV drops them for those added later"
                );
                self.warn(Fault::warning(*span, message));
            }
            self.adjust_moves(*index);
        }
        Ok(())
    }
}

fn too_late(name: &Name) -> Fault {
    Fault::new(name.span, format!("`{name}` comes too late in `AddRules`")).help("move it to `AddPieceTypes`")
}
