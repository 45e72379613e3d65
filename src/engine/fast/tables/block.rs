//! The `do` blocks of paths, compiled. They change nothing yet, but add to the draft of a move.

use crate::board::{Field, NOWHERE, Piece, Set};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::fast::code::context::Context;
use crate::engine::state::budget::ACTION;
use crate::engine::state::script::{Draft, Edit};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Frame, NO_KIND, NO_SIDE, Op, Reads, Type, slot};

/// Its steps, each with whether it reads the path's notes.
pub struct Block<S>(Vec<(Step<S>, bool)>);

enum Step<S> {
    Note(usize, Squares<S>),
    NoteTruth(usize, Scalar<S>),
    Remove(Squares<S>),
    Send(Scalar<S>, Scalar<S>),
    Place(Scalar<S>, Scalar<S>),
    /// Without a square, of the mover.
    Change(Option<Scalar<S>>, Field, Scalar<S>),
    Remember(usize, Scalar<S>),
    If(Scalar<S>, Block<S>, Block<S>),
    Each(u8, bool, Squares<S>, Block<S>),
    Veto,
}

impl<S: Set> Block<S> {
    pub fn new(actions: &[Action], compiler: &Compiler<S>) -> Block<S> {
        let (scalar, set, block) =
            (|it| compiler.scalar(it), |it| compiler.set(it), |it| Block::new(it, compiler));
        let steps = actions.iter().map(|Action { operation, .. }| {
            let step = match operation {
                Operation::Note { note, value } => match value.ty {
                    Type::Squares => Step::Note(*note, set(value)),
                    Type::Square => {
                        Step::Note(*note, compiler.set(&value.clone().apply(Op::Single, Type::Squares)))
                    }
                    _ => Step::NoteTruth(*note, scalar(value)),
                },
                Operation::Remove(squares) => Step::Remove(set(squares)),
                Operation::Send { piece, square, .. } => Step::Send(scalar(piece), scalar(square)),
                Operation::Place { piece, square, .. } => Step::Place(scalar(piece), scalar(square)),
                Operation::Change { piece, field, value } => {
                    Step::Change((!piece.is_slot(slot::MOVER)).then(|| scalar(piece)), *field, scalar(value))
                }
                Operation::Remember { memory, value } => Step::Remember(*memory, scalar(value)),
                Operation::If { test, then, otherwise } => {
                    Step::If(scalar(test), block(then), block(otherwise))
                }
                Operation::Each { slot, pieces, squares, body } => {
                    Step::Each(*slot, *pieces, set(squares), block(body))
                }
                _ => Step::Veto,
            };
            (step, operation.codes().iter().any(|code| code.reads.any(Reads::NOTES)))
        });
        Block(steps.collect())
    }

    /// `None` if it vetoes the path.
    pub fn run(&self, cx: &mut Context<S>, frame: &mut Frame, draft: &mut Draft<S>) -> Option<()> {
        for (step, reads_notes) in &self.0 {
            if *reads_notes {
                cx.state.recall(&draft.notes);
            }
            match step {
                Step::Note(note, value) => draft.notes[*note] = value.get(cx, frame),
                Step::NoteTruth(note, value) => draft.notes[*note] = S::of(0).only_if(value.holds(cx, frame)),
                Step::Remove(squares) => {
                    squares.get(cx, frame).squares().for_each(|it| draft.plan(Edit::Take(it)))
                }
                Step::Send(from, to) => draft.plan(Edit::Carry(from.square(cx, frame), to.square(cx, frame))),
                Step::Place(piece, square) => draft
                    .plan(Edit::Put(square.square(cx, frame), Piece(piece.get(cx, frame) as u32).moved())),
                Step::Change(piece, field, value) => {
                    let (value, square) =
                        (value.get(cx, frame), piece.as_ref().map(|it| it.square(cx, frame)));
                    let is_void = [(Field::KIND, NO_KIND), (Field::SIDE, NO_SIDE)].contains(&(*field, value));
                    if !is_void && square != Some(NOWHERE) {
                        draft.plan(Edit::Write(square.unwrap_or(NOWHERE), *field, value as u32));
                    }
                }
                Step::Remember(memory, value) => draft.plan(Edit::Remember(*memory, value.get(cx, frame))),
                Step::If(test, then, otherwise) => {
                    if test.holds(cx, frame) { then } else { otherwise }.run(cx, frame, draft)?
                }
                Step::Each(slot, pieces, squares, body) => {
                    let squares = squares.get(cx, frame);
                    cx.state.budget.afford(ACTION * body.0.len() * squares.len() as usize).then_some(())?;
                    for square in squares.squares() {
                        frame[*slot] = if *pieces { cx.state.at(square).on(square) } else { square.into() };
                        body.run(cx, frame, draft)?;
                    }
                }
                Step::Veto => return None,
            }
        }
        Some(())
    }
}
