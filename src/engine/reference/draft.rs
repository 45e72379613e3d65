//! What a path does on its way: it keeps notes, and plans changes that happen with the move.

use rustc_hash::FxHashMap;

use super::referee::Referee;
use crate::board::{Field, NOWHERE, Piece, Set};
use crate::engine::state::position::Notes;
use crate::engine::state::script::{Draft, Edit, Script};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Frame, NO_KIND, NO_SIDE, Type, slot};
use crate::source::Span;

/// The drafts of one walk, by number. Equal ones share theirs, and 0 has done nothing.
pub(super) struct Drafts<S> {
    all: Vec<Draft<S>>,
    numbers: FxHashMap<Draft<S>, u32>,
}

impl<S: Set> Drafts<S> {
    pub fn new() -> Drafts<S> {
        Drafts { all: Vec::new(), numbers: FxHashMap::default() }
    }

    fn get(&self, number: u32) -> Draft<S> {
        let known = number.checked_sub(1).map(|index| self.all[index as usize].clone());
        known.unwrap_or_default()
    }

    fn number(&mut self, draft: Draft<S>) -> u32 {
        *self.numbers.entry(draft).or_insert_with_key(|draft| {
            self.all.push(draft.clone());
            self.all.len() as u32
        })
    }

    pub fn notes(&self, number: u32) -> Notes<S> {
        number.checked_sub(1).map_or(Notes::new(), |index| self.all[index as usize].notes.clone())
    }

    /// With the same notes, and nothing planned.
    pub fn forgetting(&mut self, number: u32) -> u32 {
        self.number(Draft { notes: self.notes(number), ..Draft::default() })
    }

    /// What a path that ends now has planned.
    pub fn script(&self, number: u32, labels: &[usize], span: Span) -> Script {
        self.get(number).script(labels, span)
    }
}

impl<S: Set> Referee<'_, S> {
    /// The draft that these actions make of the one numbered; `None` if they veto the path.
    pub fn run_block(
        &mut self,
        actions: &[Action],
        number: u32,
        drafts: &mut Drafts<S>,
        frame: &mut Frame,
    ) -> Option<u32> {
        let mut draft = drafts.get(number);
        draft.notes.resize(self.rules.notes, S::EMPTY);
        self.prepare(actions, &mut draft, frame)?;
        Some(drafts.number(draft))
    }

    fn prepare(&mut self, actions: &[Action], draft: &mut Draft<S>, frame: &mut Frame) -> Option<()> {
        for action in actions {
            self.state.notes.clone_from(&draft.notes);
            match &action.operation {
                Operation::Note { note, value } => {
                    draft.notes[*note] = match value.ty {
                        Type::Squares => value.set(self, frame),
                        Type::Square => S::of_any(value.square(self, frame)),
                        _ if value.holds(self, frame) => S::of(0),
                        _ => S::EMPTY,
                    }
                }
                Operation::Remove(squares) => {
                    squares.set(self, frame).squares().for_each(|square| draft.plan(Edit::Take(square)))
                }
                Operation::Send { piece, square, .. } => {
                    draft.plan(Edit::Carry(piece.square(self, frame), square.square(self, frame)))
                }
                Operation::Place { piece, square, .. } => {
                    let piece = Piece(piece.eval(self, frame) as u32).moved();
                    draft.plan(Edit::Put(square.square(self, frame), piece))
                }
                Operation::Change { piece, field, value } => {
                    let (value, is_mover) = (value.eval(self, frame), piece.is_slot(slot::MOVER));
                    let square = if is_mover { NOWHERE } else { piece.square(self, frame) };
                    let is_void = [(Field::KIND, NO_KIND), (Field::SIDE, NO_SIDE)].contains(&(*field, value));
                    if !is_void && (is_mover || square != NOWHERE) {
                        draft.plan(Edit::Write(square, *field, value as u32));
                    }
                }
                Operation::Remember { memory, value } => {
                    draft.plan(Edit::Remember(*memory, value.eval(self, frame)))
                }
                Operation::If { test, then, otherwise } => {
                    let chosen = if test.holds(self, frame) { then } else { otherwise };
                    self.prepare(chosen, draft, frame)?;
                }
                Operation::Each { slot, pieces, squares, body } => {
                    for square in self.rounds(squares, body, frame).squares() {
                        frame[*slot] = if *pieces { self.state.at(square).on(square) } else { square.into() };
                        self.prepare(body, draft, frame)?;
                    }
                }
                _ => return None,
            }
        }
        Some(())
    }
}
