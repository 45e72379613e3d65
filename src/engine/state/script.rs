//! Moves whose paths do more than carry the mover. A move has no room for all that, so it holds only its
//! place among the piece's moves to that square, and the path is walked again when it is needed.

use smallvec::SmallVec;

use super::happening::Happening;
use super::position::{Notes, State};
use crate::board::{Field, Kind, NOWHERE, Piece, Set, Square};
use crate::rules::Rules;
use crate::source::Span;

pub type Edits = SmallVec<[Edit; 3]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edit {
    /// Carries a second piece. All pieces that move are lifted before any is put down.
    Carry(Square, Square),
    Take(Square),
    Put(Square, Piece),
    /// Changes the piece that stands there by then; for `NOWHERE`, the mover.
    Write(Square, Field, u32),
    Remember(usize, i64),
}

/// What a path has noted and planned so far.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Draft<S> {
    pub notes: Notes<S>,
    pub edits: Edits,
}

impl<S> Default for Draft<S> {
    fn default() -> Draft<S> {
        Draft { notes: Notes::new(), edits: Edits::new() }
    }
}

impl<S: Set> Draft<S> {
    /// A change that is planned twice happens once, so a loop cannot plan without end.
    pub fn plan(&mut self, edit: Edit) {
        self.edits.retain(|other| *other != edit);
        self.edits.push(edit);
    }

    /// The truths among its notes that a move keeps, a bit each.
    pub fn labels(&self, labels: &[usize]) -> u8 {
        let holds = |&note: &usize| self.notes.get(note).is_some_and(|it| !it.is_empty());
        labels.iter().rev().fold(0, |bits, note| bits << 1 | u8::from(holds(note)))
    }

    /// What a path that ends now has planned.
    pub fn script(&self, labels: &[usize], span: Span) -> Script {
        let edits = Edits::from_slice(&self.edits);
        Script { edits, labels: self.labels(labels), span, arrival: NOWHERE, becomes: None }
    }
}

#[derive(Clone, Debug)]
pub struct Script {
    /// Where the mover ends up.
    pub arrival: Square,
    pub edits: Edits,
    pub becomes: Option<Kind>,
    pub labels: u8,
    pub span: Span,
}

impl Script {
    pub fn lifts(&self, square: Square) -> bool {
        self.edits.iter().any(|edit| matches!(*edit, Edit::Carry(from, _) if from == square))
    }

    /// The squares that lose whatever stands on them, unless it has been lifted.
    pub fn overwritten(&self) -> impl Iterator<Item = Square> {
        let squares = self.edits.iter().filter_map(|edit| match *edit {
            Edit::Carry(_, square) | Edit::Take(square) | Edit::Put(square, _) => Some(square),
            _ => None,
        });
        squares.chain([self.arrival])
    }

    /// A move is named by its arrival or, if the mover stays, by the first square where something happens.
    pub fn namesake(&self, from: Square) -> Square {
        if self.arrival == from {
            self.overwritten().find(|&it| it != from).unwrap_or(from)
        } else {
            self.arrival
        }
    }

    pub fn result(&self) -> (Square, &[Edit]) {
        (self.arrival, &self.edits)
    }

    /// The one form that all scripts with its result have, for a path from `from` that ends on `end`.
    /// `None` if it would overwrite a wall or leave the board.
    pub fn settled<S: Set>(
        mut self,
        state: &State<S>,
        mover: Piece,
        from: Square,
        end: Square,
    ) -> Option<Script> {
        let is_man = |square: Square| state.at(square).is_man();
        let mut carries: SmallVec<[(Square, Square); 4]> = SmallVec::new();
        let (mut takes, mut rest) = (S::EMPTY, Edits::new());
        self.arrival = end;
        for &edit in &self.edits {
            match edit {
                Edit::Carry(_, NOWHERE) => return None,
                Edit::Carry(source, to) if source == from && from != NOWHERE => self.arrival = to,
                Edit::Carry(source, to) => {
                    carries.retain(|it| it.0 != source);
                    if is_man(source) {
                        carries.push((source, to));
                    }
                }
                Edit::Take(square) => takes |= S::of(square),
                Edit::Put(square, piece) if square == NOWHERE || !piece.exists() => {}
                _ => rest.push(edit),
            }
        }
        self.edits.clear();
        takes &= state.men() & !S::of(self.arrival) & !S::of_any(from);
        for &(source, to) in &carries {
            takes &= !(S::of(source) | S::of(to));
            self.edits.push(Edit::Carry(source, to));
        }
        takes.squares().for_each(|square| self.edits.push(Edit::Take(square)));
        let mut replaced = false;
        for &edit in &rest {
            let edit = match edit {
                Edit::Write(NOWHERE, field, value) => Edit::Write(self.arrival, field, value),
                _ => edit,
            };
            match edit {
                Edit::Write(square, Field::KIND, kind) if square == self.arrival && !replaced => {
                    self.becomes = Some(kind as Kind).filter(|&kind| kind != mover.kind());
                    continue;
                }
                Edit::Put(square, _) => replaced |= square == self.arrival,
                _ => {}
            }
            self.edits.push(edit);
        }
        let walled = self.overwritten().any(|square| state.at(square) == Piece::WALL);
        (!walled).then_some(self)
    }

    /// Makes a script's changes, once the mover is lifted. The kind that it becomes is the move's affair.
    pub fn perform<S: Set>(
        &self,
        state: &mut State<S>,
        rules: &Rules,
        mover: Piece,
        named: Square,
        mut report: impl FnMut(Happening),
    ) {
        let mut carried: SmallVec<[(Piece, Square, Square); 2]> = SmallVec::new();
        for &edit in &self.edits {
            match edit {
                Edit::Carry(from, to) => {
                    carried.push((state.at(from), from, to));
                    state.set(from, Piece::NONE);
                }
                Edit::Take(square) => {
                    if square != named {
                        report(Happening::Removed(state.at(square), square));
                    }
                    state.set(square, Piece::NONE);
                }
                _ => {}
            }
        }
        state.set(self.arrival, mover.moved());
        for (piece, from, to) in carried {
            state.set(to, piece.moved());
            report(Happening::Sent { piece, from, to });
        }
        for &edit in &self.edits {
            match edit {
                Edit::Put(square, piece) => {
                    state.set(square, piece);
                    if piece.is_man() {
                        report(Happening::Placed(piece, square));
                    }
                }
                Edit::Write(square, field, value) if state.at(square).is_man() => {
                    let old = state.at(square);
                    let new = match field {
                        Field::KIND => rules.setting.promoted(old.moved(), value as Kind),
                        _ => old.with(field, value),
                    };
                    let new = if new.is_unmoved() { rules.renewed(new, square) } else { new };
                    state.set(square, new);
                    let is_mover = square == self.arrival;
                    report(Happening::Changed { old, new, square, is_mover });
                }
                Edit::Remember(memory, value) => state.remember(memory, value),
                _ => {}
            }
        }
    }
}
