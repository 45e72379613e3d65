//! What a rule says, and its members.

use super::fault::{Read, unknown};
use super::start::Square;
use super::value::{Given, Value, Zone};
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::ir::{Name, Vector};
use crate::source::Span;

/// Rules in force, and rows of one table.
pub(super) const MAX_RULES: usize = 100;

/// ChessV's `MaxSlideRange` until a script sets it.
const NO_RANGE: i32 = 99;

pub(super) struct Rule {
    pub law: Law,
    pub span: Span,
}

/// What a rule says. Pieces are indices into the `Setup`.
pub(super) enum Law {
    BareKing,
    CaptureByAdvance(usize),
    Castling {
        flexible: bool,
        castlings: Vec<Castling>,
        range: Option<Given>,
    },
    Changes(Vec<Change>),
    Checkmate(Vec<usize>),
    /// With the directions in which the pawn captured when the rule was made.
    EnPassant {
        pawn: usize,
        captures: Vec<Vector>,
    },
    Extinction(Given),
    Limit {
        piece: usize,
        most: i32,
    },
    MoveCount {
        pawns: Vec<usize>,
        plies: i32,
    },
    Promotion {
        piece: usize,
        into: Vec<usize>,
        to: Zone,
        from: Option<Zone>,
    },
    Repetition,
    Replacement {
        piece: usize,
        to: Zone,
        optional: Option<Zone>,
    },
    Restriction {
        piece: usize,
        barred: Zone,
    },
    Victory {
        pieces: Vec<usize>,
        goal: Zone,
    },
}

/// A row of a `PieceChangeTypeRule`.
pub(super) struct Change {
    pub piece: usize,
    pub into: usize,
    pub on_quiet_move: bool,
    pub on_capture: bool,
    /// Without one, any.
    pub victim: Option<usize>,
    pub span: Span,
}

#[derive(Clone)]
pub(super) struct Castling {
    pub side: Side,
    /// Where each starts and ends.
    pub king: [Square; 2],
    pub partner: [Square; 2],
    /// Its right in a FEN, if the script names one.
    pub letter: Option<String>,
    pub span: Span,
}

impl Castling {
    pub fn distance(&self) -> usize {
        self.king[0].0.abs_diff(self.king[1].0)
    }

    /// Whether both need the same two pieces unmoved.
    pub fn shares_right(&self, other: &Castling) -> bool {
        (self.king[0], self.partner[0]) == (other.king[0], other.partner[0])
    }
}

impl Rule {
    pub fn class(&self) -> &'static str {
        match self.law {
            Law::BareKing => "BareKingRule",
            Law::CaptureByAdvance(_) => "CaptureByAdvanceRule",
            Law::Castling { flexible: false, .. } => "CastlingRule",
            Law::Castling { flexible: true, .. } => "FlexibleCastlingRule",
            Law::Changes(_) => "PieceChangeTypeRule",
            Law::Checkmate(_) => "CheckmateRule",
            Law::EnPassant { .. } => "EnPassantRule",
            Law::Extinction(_) => "ExtinctionRule",
            Law::Limit { .. } => "LimitPieceTypeQuantityRule",
            Law::MoveCount { .. } => "Move50Rule",
            Law::Promotion { .. } => "BasicPromotionRule",
            Law::Repetition => "RepetitionDrawRule",
            Law::Replacement { .. } => "PromoteByReplacementRule",
            Law::Restriction { .. } => "PieceLocationRestrictionRule",
            Law::Victory { .. } => "LocationVictoryConditionRule",
        }
    }

    fn no_member(&self, name: &Name) -> Fault {
        let known = match self.law {
            Law::MoveCount { .. } => Some("HalfMoveCounterThreshold"),
            Law::Castling { flexible: true, .. } => Some("MaxSlideRange"),
            _ => None,
        };
        unknown(name, &format!("member of `{}`", self.class()), known)
    }

    pub fn member(&self, name: &Name) -> Read<Value> {
        match (&self.law, name.text.as_str()) {
            (Law::MoveCount { plies, .. }, "HalfMoveCounterThreshold") => Ok(Value::Number(*plies)),
            (Law::Castling { flexible: true, range, .. }, "MaxSlideRange") => {
                Ok(range.as_ref().map_or(Value::Number(NO_RANGE), |given| given.value.clone()))
            }
            _ => Err(self.no_member(name)),
        }
    }

    pub fn set_member(&mut self, name: &Name, given: &Given) -> Read<()> {
        match (&mut self.law, name.text.as_str()) {
            (Law::MoveCount { plies, .. }, "HalfMoveCounterThreshold") => {
                (*plies, self.span) = (given.number()?, given.span)
            }
            (Law::Castling { flexible: true, range, .. }, "MaxSlideRange") => {
                *range = Some(given.number().map(|_| given.clone())?)
            }
            _ => return Err(self.no_member(name)),
        }
        Ok(())
    }
}
