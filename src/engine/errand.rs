//! What a path does on its way: it keeps notes, and plans changes that happen with the move.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::referee::Referee;
use super::script::{Edit, Script};
use crate::board::{Field, Kind, NOWHERE, Piece, Set, Square};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Frame, NO_KIND, NO_SIDE, Type, slot};
use crate::source::Span;

pub(super) type Notes<S> = SmallVec<[S; 4]>;

/// How far one path has got with that.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Errand<S> {
    notes: Notes<S>,
    edits: Vec<Edit>,
}

impl<S> Errand<S> {
    /// A change that is planned twice happens once, so a loop cannot plan without end.
    fn plan(&mut self, edit: Edit) {
        self.edits.retain(|&other| other != edit);
        self.edits.push(edit);
    }
}

/// The errands of one walk, by number. Equal ones share theirs, and 0 has done nothing.
pub(super) struct Errands<S> {
    all: Vec<Errand<S>>,
    numbers: FxHashMap<Errand<S>, u32>,
}

impl<S: Set> Errands<S> {
    pub fn new() -> Errands<S> {
        Errands { all: Vec::new(), numbers: FxHashMap::default() }
    }

    fn get(&self, number: u32) -> Errand<S> {
        let known = number.checked_sub(1).map(|index| self.all[index as usize].clone());
        known.unwrap_or(Errand { notes: Notes::new(), edits: Vec::new() })
    }

    fn number(&mut self, errand: Errand<S>) -> u32 {
        *self.numbers.entry(errand).or_insert_with_key(|errand| {
            self.all.push(errand.clone());
            self.all.len() as u32
        })
    }

    pub fn notes(&self, number: u32) -> Notes<S> {
        number.checked_sub(1).map_or(Notes::new(), |index| self.all[index as usize].notes.clone())
    }

    /// With the same notes, and nothing planned.
    pub fn forgetting(&mut self, number: u32) -> u32 {
        self.number(Errand { notes: self.notes(number), edits: Vec::new() })
    }

    /// What a path that ends now has planned.
    pub fn script(&self, number: u32, labels: &[usize], span: Span) -> Script {
        let Errand { notes, edits } = self.get(number);
        let holds = |&note: &usize| notes.get(note).is_some_and(|it| !it.is_empty());
        let labels = labels.iter().rev().fold(0, |bits, note| bits << 1 | u8::from(holds(note)));
        Script { edits, labels, span, arrival: NOWHERE, becomes: None }
    }
}

impl<S: Set> Referee<'_, S> {
    /// The errand that these actions make of the one numbered; `None` if they veto the path.
    pub fn run_errand(
        &mut self,
        actions: &[Action],
        number: u32,
        errands: &mut Errands<S>,
        frame: &mut Frame,
    ) -> Option<u32> {
        let mut errand = errands.get(number);
        errand.notes.resize(self.rules.notes, S::EMPTY);
        self.prepare(actions, &mut errand, frame)?;
        Some(errands.number(errand))
    }

    fn prepare(&mut self, actions: &[Action], errand: &mut Errand<S>, frame: &mut Frame) -> Option<()> {
        for action in actions {
            self.state.notes.clone_from(&errand.notes);
            match &action.operation {
                Operation::Note { note, value } => {
                    errand.notes[*note] = match value.ty {
                        Type::Squares => value.set(self, frame),
                        Type::Square => S::of_any(value.square(self, frame)),
                        _ if value.holds(self, frame) => S::of(0),
                        _ => S::EMPTY,
                    }
                }
                Operation::Remove(squares) => {
                    squares.set(self, frame).squares().for_each(|square| errand.plan(Edit::Take(square)))
                }
                Operation::Send { piece, square, .. } => {
                    errand.plan(Edit::Carry(piece.square(self, frame), square.square(self, frame)))
                }
                Operation::Place { piece, square, .. } => {
                    let piece = Piece(piece.eval(self, frame) as u32).moved();
                    errand.plan(Edit::Put(square.square(self, frame), piece))
                }
                Operation::Change { piece, field, value } => {
                    let (value, is_mover) = (value.eval(self, frame), piece.is_slot(slot::MOVER));
                    let square = if is_mover { NOWHERE } else { piece.square(self, frame) };
                    let is_void = [(Field::KIND, NO_KIND), (Field::SIDE, NO_SIDE)].contains(&(*field, value));
                    if !is_void && (is_mover || square != NOWHERE) {
                        errand.plan(Edit::Write(square, *field, value as u32));
                    }
                }
                Operation::Remember { memory, value } => {
                    errand.plan(Edit::Remember(*memory, value.eval(self, frame)))
                }
                Operation::If { test, then, otherwise } => {
                    let chosen = if test.holds(self, frame) { then } else { otherwise };
                    self.prepare(chosen, errand, frame)?;
                }
                Operation::Each { slot, pieces, squares, body } => {
                    for square in self.rounds(squares, body, frame).squares() {
                        frame[*slot] = if *pieces { self.state.at(square).on(square) } else { square.into() };
                        self.prepare(body, errand, frame)?;
                    }
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// Puts a script in the one form that all with its result have, for a path from `from` that ends on
    /// `end`. `None` if it would overwrite a wall or leave the board.
    pub fn settle(&self, mut script: Script, mover: Piece, from: Square, end: Square) -> Option<Script> {
        let is_man = |square: Square| self.state.at(square).is_man();
        let (mut carries, mut takes, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        script.arrival = end;
        for &edit in &script.edits {
            match edit {
                Edit::Carry(_, NOWHERE) => return None,
                Edit::Carry(source, to) if source == from && from != NOWHERE => script.arrival = to,
                Edit::Carry(source, to) => {
                    carries.retain(|&(other, _): &(Square, Square)| other != source);
                    carries.extend(is_man(source).then_some((source, to)));
                }
                Edit::Take(square) => takes.push(square),
                Edit::Put(square, piece) if square == NOWHERE || !piece.exists() => {}
                _ => rest.push(edit),
            }
        }
        let lands = |square: Square| square == script.arrival || carries.iter().any(|it| it.1 == square);
        let leaves = |square: Square| square == from || carries.iter().any(|it| it.0 == square);
        takes.retain(|&square| is_man(square) && !lands(square) && !leaves(square));
        takes.sort_unstable();

        let mut replaced = false;
        rest.retain_mut(|edit| {
            if let Edit::Write(square @ NOWHERE, ..) = edit {
                *square = script.arrival;
            }
            match *edit {
                Edit::Write(square, Field::KIND, kind) if square == script.arrival && !replaced => {
                    script.becomes = Some(kind as Kind).filter(|&kind| kind != mover.kind());
                    return false;
                }
                Edit::Put(square, _) => replaced |= square == script.arrival,
                _ => {}
            }
            true
        });
        let carries = carries.iter().map(|&(source, to)| Edit::Carry(source, to));
        script.edits = carries.chain(takes.into_iter().map(Edit::Take)).chain(rest).collect();
        let walled = script.overwritten().any(|square| self.state.at(square) == Piece::WALL);
        (!walled).then_some(script)
    }
}
