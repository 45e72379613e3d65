//! The elementary effects that every rule is made of.

use super::code::{Code, Known, Op, slot};
use crate::board::{Field, Set};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub deed: Deed,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    /// Puts a piece on a square if that is empty.
    Place {
        piece: Code,
        square: Code,
        otherwise: Vec<Action>,
    },
    Remove(Code),
    /// Moves a piece to a square if that is empty or its own.
    Send {
        piece: Code,
        square: Code,
        otherwise: Vec<Action>,
    },
    Change {
        piece: Code,
        field: Field,
        value: Code,
    },
    Remember {
        memory: usize,
        value: Code,
    },
    /// Sets what a path or its move remembers.
    Note {
        note: usize,
        value: Code,
    },
    Bury {
        piece: Code,
        square: Code,
    },
    /// Brings up the first buried piece of each of these squares that is empty.
    Surface(Code),
    If {
        test: Code,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Each {
        slot: u8,
        pieces: bool,
        squares: Code,
        body: Vec<Action>,
    },
    /// The move says which of the squares the body runs for.
    Choose {
        slot: u8,
        pieces: bool,
        squares: Code,
        body: Vec<Action>,
    },
    /// Puts a piece in its side's hand, or takes one out; with none there, the move is vetoed.
    Hand {
        piece: Code,
        change: i16,
    },
    MoveAgain,
    Veto,
}

/// Every action in a list, with those nested in them.
pub(crate) fn flatten(actions: &[Action]) -> Vec<&Action> {
    let mut all = Vec::new();
    for action in actions {
        all.push(action);
        match &action.deed {
            Deed::Place { otherwise, .. } | Deed::Send { otherwise, .. } => all.extend(flatten(otherwise)),
            Deed::If { then, otherwise, .. } => {
                all.extend(flatten(then).into_iter().chain(flatten(otherwise)))
            }
            Deed::Each { body, .. } | Deed::Choose { body, .. } => all.extend(flatten(body)),
            _ => {}
        }
    }
    all
}

impl Deed {
    /// Its own expressions, without those of nested actions.
    pub fn codes(&self) -> Vec<&Code> {
        match self {
            Deed::Place { piece, square, .. }
            | Deed::Send { piece, square, .. }
            | Deed::Bury { piece, square } => vec![piece, square],
            Deed::Change { piece, value, .. } => vec![piece, value],
            Deed::Remove(code) | Deed::Surface(code) | Deed::Remember { value: code, .. } => vec![code],
            Deed::Note { value: code, .. }
            | Deed::If { test: code, .. }
            | Deed::Each { squares: code, .. } => vec![code],
            Deed::Choose { squares: code, .. } | Deed::Hand { piece: code, .. } => vec![code],
            Deed::Veto | Deed::MoveAgain => Vec::new(),
        }
    }

    /// Whether it only turns the mover into another kind.
    pub fn promotes_mover(&self) -> bool {
        matches!(self, Deed::Change { piece, field: Field::KIND, .. } if piece.is_slot(slot::MOVER))
    }

    pub fn removes_mover(&self) -> bool {
        let is_its_square = |code: &Code| code.op == Op::SquareOf && code.args[0].is_slot(slot::MOVER);
        matches!(self, Deed::Remove(set) if set.op == Op::Single && is_its_square(&set.args[0]))
    }

    /// Whether it could take a royal piece from the side that is not moving.
    pub fn endangers_royals(&self) -> bool {
        match self {
            Deed::Remove(_) => !self.removes_mover(),
            Deed::Change { piece, field, .. } => {
                [Field::SIDE, Field::ROYAL].contains(field) && !piece.is_slot(slot::MOVER)
            }
            _ => false,
        }
    }
}

impl Known<'_> {
    /// False only if the action surely does nothing.
    pub fn may_act(&self, action: &Action) -> bool {
        !matches!(&action.deed, Deed::If { test, otherwise, .. } if otherwise.is_empty() && self.fold(test).is_false())
    }

    /// Specialises actions in order, forgetting what each may change about the mover.
    pub fn specialise_actions(&mut self, actions: &[Action]) -> Vec<Action> {
        let mut left = Vec::new();
        for Action { deed, span } in actions {
            let deed = match deed {
                Deed::Place { piece, square, otherwise } | Deed::Send { piece, square, otherwise } => {
                    let (piece, square) = (self.specialise(piece), self.specialise(square));
                    let otherwise = self.specialise_actions(otherwise);
                    if matches!(deed, Deed::Place { .. }) {
                        Deed::Place { piece, square, otherwise }
                    } else {
                        Deed::Send { piece, square, otherwise }
                    }
                }
                Deed::Remove(squares) => Deed::Remove(self.specialise(squares)),
                Deed::Change { piece, field, value } => {
                    let deed = Deed::Change {
                        piece: self.specialise(piece),
                        field: *field,
                        value: self.specialise(value),
                    };
                    *self = self.clone().forget(slot::MOVER, *field);
                    deed
                }
                Deed::Remember { memory, value } => {
                    Deed::Remember { memory: *memory, value: self.specialise(value) }
                }
                Deed::Bury { piece, square } => {
                    Deed::Bury { piece: self.specialise(piece), square: self.specialise(square) }
                }
                Deed::Surface(squares) => Deed::Surface(self.specialise(squares)),
                Deed::If { test, then, otherwise } => match self.specialise(test) {
                    test if test.value().is_some() => {
                        left.extend(self.specialise_actions(if test.is_true() { then } else { otherwise }));
                        continue;
                    }
                    test => Deed::If {
                        test,
                        then: self.specialise_actions(then),
                        otherwise: self.specialise_actions(otherwise),
                    },
                },
                Deed::Each { slot, pieces, squares, body } => {
                    let squares = self.specialise(squares);
                    if matches!(&squares.op, Op::Squares(set) if set.is_empty()) {
                        continue;
                    }
                    // A later round sees what an earlier one changed.
                    self.specialise_actions(body);
                    Deed::Each { slot: *slot, pieces: *pieces, squares, body: self.specialise_actions(body) }
                }
                Deed::Choose { slot, pieces, squares, body } => Deed::Choose {
                    slot: *slot,
                    pieces: *pieces,
                    squares: self.specialise(squares),
                    body: self.specialise_actions(body),
                },
                Deed::Hand { piece, change } => Deed::Hand { piece: self.specialise(piece), change: *change },
                Deed::Veto | Deed::MoveAgain | Deed::Note { .. } => deed.clone(),
            };
            left.push(Action { deed, span: *span });
        }
        left
    }
}
