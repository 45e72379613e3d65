//! The elementary effects that every rule is made of.

use super::code::{Code, Known, Op, slot};
use crate::board::{Field, Kind, Set};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub operation: Operation,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    /// Puts a piece on a square if that is empty.
    Place {
        piece: Code,
        square: Code,
        otherwise: Vec<Action>,
    },
    Remove(Code),
    /// Counts the enemies on these squares as victims, from the end of the removal phase. A `Remove` follows.
    Capture(Code),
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
        /// Whether it first promotes, as a piece does that is placed on the square.
        promotes: bool,
    },
    /// Brings up the first buried piece, or with `last_first` the last, of each of these squares that is empty.
    Surface {
        squares: Code,
        last_first: bool,
    },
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
        optional: bool,
    },
    /// The move says which kind's actions run.
    ChooseKind {
        options: Vec<KindOption>,
        optional: bool,
    },
    /// Puts a piece in its side's hand, or takes one out; with none there, the move is vetoed.
    Hand {
        piece: Code,
        change: i16,
    },
    MoveAgain,
    Veto,
}

#[derive(Clone, Debug)]
pub(crate) struct KindOption {
    pub kind: Kind,
    /// Whether it is on offer.
    pub test: Code,
    pub body: Vec<Action>,
}

impl Action {
    /// Whether it gives a piece to another side.
    pub fn converts(&self) -> bool {
        matches!(self.operation, Operation::Change { field: Field::SIDE, .. })
    }
}

/// Every action in a list, with those nested in them.
pub(crate) fn flatten(actions: &[Action]) -> Vec<&Action> {
    let mut all = Vec::new();
    for action in actions {
        all.push(action);
        match &action.operation {
            Operation::Place { otherwise, .. } | Operation::Send { otherwise, .. } => {
                all.extend(flatten(otherwise))
            }
            Operation::If { then, otherwise, .. } => {
                all.extend(flatten(then).into_iter().chain(flatten(otherwise)))
            }
            Operation::Each { body, .. } | Operation::Choose { body, .. } => all.extend(flatten(body)),
            Operation::ChooseKind { options, .. } => {
                all.extend(options.iter().flat_map(|it| flatten(&it.body)))
            }
            _ => {}
        }
    }
    all
}

impl Operation {
    /// Its own expressions, without those of nested actions.
    pub fn codes(&self) -> Vec<&Code> {
        match self {
            Operation::Place { piece, square, .. }
            | Operation::Send { piece, square, .. }
            | Operation::Bury { piece, square, .. } => vec![piece, square],
            Operation::Change { piece, value, .. } => vec![piece, value],
            Operation::Remove(code)
            | Operation::Capture(code)
            | Operation::Surface { squares: code, .. }
            | Operation::Remember { value: code, .. } => {
                vec![code]
            }
            Operation::Note { value: code, .. }
            | Operation::If { test: code, .. }
            | Operation::Each { squares: code, .. } => vec![code],
            Operation::Choose { squares: code, .. } | Operation::Hand { piece: code, .. } => vec![code],
            Operation::ChooseKind { options, .. } => options.iter().map(|it| &it.test).collect(),
            Operation::Veto | Operation::MoveAgain => Vec::new(),
        }
    }

    pub fn removes_mover(&self) -> bool {
        let is_its_square = |code: &Code| code.op == Op::SquareOf && code.args[0].is_slot(slot::MOVER);
        matches!(self, Operation::Remove(set) if set.op == Op::Single && is_its_square(&set.args[0]))
    }

    /// Whether it could take a royal piece from the side that is not moving.
    pub fn endangers_royals(&self) -> bool {
        match self {
            Operation::Remove(_) => !self.removes_mover(),
            Operation::Change { piece, field, .. } => {
                [Field::SIDE, Field::ROYAL].contains(field) && !piece.is_slot(slot::MOVER)
            }
            _ => false,
        }
    }
}

impl Known<'_> {
    /// False only if the action surely does nothing.
    pub fn may_act(&self, action: &Action) -> bool {
        !matches!(&action.operation, Operation::If { test, otherwise, .. } if otherwise.is_empty() && self.fold(test).is_false())
    }

    /// Specialises actions in order, forgetting what each may change about the mover.
    pub fn specialise_actions(&mut self, actions: &[Action]) -> Vec<Action> {
        let mut left = Vec::new();
        for Action { operation, span } in actions {
            let operation = match operation {
                Operation::Place { piece, square, otherwise }
                | Operation::Send { piece, square, otherwise } => {
                    let (piece, square) = (self.fold(piece), self.fold(square));
                    if matches!(operation, Operation::Send { .. }) {
                        // It may be the mover, and may promote where it lands.
                        *self = self.clone().forget(slot::MOVER, Field::KIND);
                    }
                    let otherwise = self.specialise_actions(otherwise);
                    if matches!(operation, Operation::Place { .. }) {
                        Operation::Place { piece, square, otherwise }
                    } else {
                        Operation::Send { piece, square, otherwise }
                    }
                }
                Operation::Remove(squares) => Operation::Remove(self.fold(squares)),
                Operation::Capture(squares) => Operation::Capture(self.fold(squares)),
                Operation::Change { piece, field, value } => {
                    let operation =
                        Operation::Change { piece: self.fold(piece), field: *field, value: self.fold(value) };
                    *self = self.clone().forget(slot::MOVER, *field);
                    operation
                }
                Operation::Remember { memory, value } => {
                    Operation::Remember { memory: *memory, value: self.fold(value) }
                }
                Operation::Bury { piece, square, promotes } => Operation::Bury {
                    piece: self.fold(piece),
                    square: self.fold(square),
                    promotes: *promotes,
                },
                &Operation::Surface { ref squares, last_first } => {
                    Operation::Surface { squares: self.fold(squares), last_first }
                }
                Operation::If { test, then, otherwise } => match self.fold(test) {
                    test if test.value().is_some() => {
                        left.extend(self.specialise_actions(if test.is_true() { then } else { otherwise }));
                        continue;
                    }
                    test => Operation::If {
                        test,
                        then: self.specialise_actions(then),
                        otherwise: self.specialise_actions(otherwise),
                    },
                },
                Operation::Each { slot, pieces, squares, body } => {
                    let squares = self.fold(squares);
                    if matches!(&squares.op, Op::Squares(set) if set.is_empty()) {
                        continue;
                    }
                    // A later round sees what an earlier one changed.
                    self.specialise_actions(body);
                    Operation::Each {
                        slot: *slot,
                        pieces: *pieces,
                        squares,
                        body: self.specialise_actions(body),
                    }
                }
                Operation::ChooseKind { options, optional } => {
                    let tests: Vec<Code> = options.iter().map(|it| self.fold(&it.test)).collect();
                    let offered = options.iter().zip(tests).filter(|it| !it.1.is_false());
                    let options = offered.map(|(it, test)| KindOption {
                        kind: it.kind,
                        test,
                        body: self.specialise_actions(&it.body),
                    });
                    Operation::ChooseKind { options: options.collect(), optional: *optional }
                }
                Operation::Choose { slot, pieces, squares, body, optional } => Operation::Choose {
                    optional: *optional,
                    slot: *slot,
                    pieces: *pieces,
                    squares: self.fold(squares),
                    body: self.specialise_actions(body),
                },
                Operation::Hand { piece, change } => {
                    Operation::Hand { piece: self.fold(piece), change: *change }
                }
                Operation::Veto | Operation::MoveAgain | Operation::Note { .. } => operation.clone(),
            };
            left.push(Action { operation, span: *span });
        }
        left
    }
}
