//! Adds piece types to the game, and changes them.

use std::sync::LazyLock;

use super::capability::{self, Capability};
use super::fault::{Read, unknown};
use super::library;
use super::piece_type::{Attribute, FUNCTIONS, MEMBERS, PieceType, is_member};
use super::setup::{Keeper, Setup, Stage};
use super::value::{Call, Given, Signature, Value};
use crate::board::MAX_KINDS;
use crate::diagnostic::Fault;
use crate::ir::{self, Name, Statement, Unit, UnitKind};
use crate::source::Span;

const MAX_CAPABILITIES: usize = 256;

pub(super) const GAME_FUNCTIONS: &[Signature] = &[("AddPieceType", 1, 6), ("AddChessPieceTypes", 0, 0)];

static BUILT_IN: LazyLock<Vec<String>> =
    LazyLock::new(|| library::all(UnitKind::Piece).map(|unit| library::title(&unit.name.text)).collect());

pub(super) fn definition(unit: &Unit) -> impl Iterator<Item = &ir::Piece> {
    library::statements(unit)
        .filter_map(|it| if let Statement::Piece(piece) = it { Some(piece) } else { None })
}

impl<'a> Setup<'a> {
    pub fn piece_classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.script.pieces.iter().map(|piece| piece.name.text.as_str());
        own.chain(BUILT_IN.iter().map(String::as_str))
    }

    pub fn in_play(&self) -> impl Iterator<Item = (usize, &PieceType)> + Clone {
        self.pieces.iter().enumerate().filter(|(_, piece)| piece.is_in_play())
    }

    pub fn keep_piece(&mut self, class: &str, span: Span) -> usize {
        self.pieces.push(PieceType { class: class.to_owned(), span, ..PieceType::default() });
        self.pieces.len() - 1
    }

    pub fn give_move(&mut self, piece: usize, capability: Capability) -> Read<usize> {
        let (span, index) = (capability.span, self.keep_capability(capability)?);
        self.share_moves(piece, &[index], span).map(|()| index)
    }

    pub fn share_moves(&mut self, piece: usize, moves: &[usize], span: Span) -> Read<()> {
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

    pub fn christen(&mut self, piece: usize, arguments: &[Given], call: &Call) -> Read<()> {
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

    /// One of `FUNCTIONS` that runs no script, which is any but `AddMovesOf`.
    pub fn change_piece(&mut self, piece: usize, call: &Call) -> Read<Value> {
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
            "FindMove" => {
                return Ok(find(self)?.map_or(Value::Null, |at| Value::Move(self.pieces[piece].moves[at])));
            }
            "RemoveMoveCapability" => drop(find(self)?.map(|at| self.pieces[piece].moves.remove(at))),
            "ResetMoveCapabilities" => self.pieces[piece].moves.clear(),
            "SetNotation" if self.stage == Stage::Rules => return Err(too_late(call.name)),
            "SetNotation" => self.pieces[piece].set_letter(&call[0])?,
            "AddAttribute" => {
                let name = Name { text: call[0].class()?.to_string(), span: call[0].span };
                self.give_attribute(piece, Attribute::named(&name)?, &name)?;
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

    /// `piece @Name`. On a piece of the game it takes effect once all pieces are there.
    pub fn give_attribute(&mut self, piece: usize, attribute: Attribute, name: &Name) -> Read<usize> {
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
