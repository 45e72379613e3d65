//! Turns a calculation on a few squares, kinds and sides into a table, which is filled as it is used.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError};

use super::compiler::{Compiler, Scalar, Selector, Squares, Variable};
use super::context::Context;
use crate::board::{Set, Side};
use crate::rules::code::{Code, Frame, Op, Reads, Type};

/// Enough for any two squares of a board of 180.
const MAX_ENTRIES: usize = 1 << 15;
const MAX_TABLES: usize = 400;
/// Anything lighter is about as quick to work out as to look up.
const MIN_WEIGHT: usize = 3;
const UNKNOWN: i32 = i32::MIN;

/// Finds the terms that an expression is a fixed function of, and returns how much work that function
/// is. `None` if it has an input that is not a square, a kind or a side.
fn inputs<'c>(code: &'c Code, bound: Reads, is_whole: bool, found: &mut Vec<&'c Code>) -> Option<usize> {
    let (before, mut weight) = (found.len(), None);
    if code.op.reads().only(bound) {
        let own = match code.op {
            Op::Const(_) | Op::Squares(_) | Op::Slot(_) | Op::Not => 0,
            Op::Offset | Op::Nearest | Op::Vector | Op::SquareAt | Op::Files | Op::Ranks | Op::FilesOf => {
                MIN_WEIGHT
            }
            Op::Filter { .. }
            | Op::Spread(_)
            | Op::Shifted
            | Op::Own
            | Op::Ray
            | Op::Quotient
            | Op::Remainder => MIN_WEIGHT,
            _ => 1,
        };
        let mut args = code.args.iter().enumerate();
        weight = args.try_fold(own, |all, (index, arg)| {
            let bound = code.op.variable(index).map_or(bound, |slot| bound.and(Reads::slots(&[slot])));
            Some(all + inputs(arg, bound, false, found)?)
        });
    }
    weight.or_else(|| {
        found.truncate(before);
        let is_input =
            !is_whole && matches!(code.ty, Type::Square | Type::Kind | Type::Side) && !code.reads.any(bound);
        found.extend((is_input && !found.contains(&code)).then_some(code));
        is_input.then_some(0)
    })
}

/// The inputs of an expression besides a variable's square, if it is a fixed function of those.
pub(super) fn inputs_beside(code: &Code, variable: Variable) -> Option<Vec<&Code>> {
    let mut found = Vec::new();
    inputs(code, Reads::NOTHING, true, &mut found)?;
    found.retain(|it| !variable.is_square(it));
    Some(found)
}

pub(super) fn replaced(code: &Code, term: &Code, new: &Code) -> Code {
    match code == term {
        true => new.clone(),
        false => Code::new(
            code.op.clone(),
            code.ty,
            code.args.iter().map(|it| replaced(it, term, new)).collect::<Vec<_>>(),
        ),
    }
}

impl<S: Set> Compiler<S> {
    /// The last value of each type stands for `nowhere` or `nobody`.
    fn size_of(&self, ty: Type) -> usize {
        match ty {
            Type::Square => self.sizes[0] + 1,
            Type::Kind => self.sizes[1] + 1,
            _ => 3 + self.sizes[2],
        }
    }

    pub(super) fn remembered_scalar(&self, code: &Code) -> Option<Scalar<S>> {
        let mut found = Vec::new();
        inputs(code, Reads::NOTHING, true, &mut found)
            .filter(|&it| it >= MIN_WEIGHT && code.ty != Type::Piece)?;
        let entries = found.iter().try_fold(1usize, |all, it| all.checked_mul(self.size_of(it.ty)));
        let entries = entries.filter(|&it| it <= MAX_ENTRIES)?;
        let table = {
            let mut memos = self.memos.lock().unwrap_or_else(PoisonError::into_inner);
            match memos.get(code) {
                Some(table) => table.clone(),
                None if memos.len() == MAX_TABLES => return None,
                None => {
                    let table: Arc<[_]> = (0..entries).map(|_| AtomicI32::new(UNKNOWN)).collect();
                    memos.insert(code.clone(), table.clone());
                    table
                }
            }
        };
        let inputs: Vec<_> = found.iter().map(|it| (self.scalar(it), self.size_of(it.ty))).collect();
        // Each entry is worked out once, so its parts need no tables of their own.
        let formula = self.operation(code, false);
        let look_up = move |index: usize, cx: &mut Context<S>, frame: &mut Frame| {
            let known = table[index].load(Relaxed);
            if known != UNKNOWN {
                return known.into();
            }
            let value = formula.get(cx, frame);
            // Threads may race here, but they all write the same.
            if let (Ok(value), None) = (i32::try_from(value), cx.state.budget.overrun) {
                table[index].store(value, Relaxed);
            }
            value
        };
        let place = |(input, size): &(Scalar<S>, usize), cx: &mut Context<S>, frame: &mut Frame| {
            (input.get(cx, frame) as usize).min(size - 1)
        };
        Some(match <[_; 2]>::try_from(inputs) {
            Ok([one, other]) => Scalar::of(move |cx, frame| {
                look_up(place(&one, cx, frame) * other.1 + place(&other, cx, frame), cx, frame)
            }),
            Err(inputs) => Scalar::of(move |cx, frame| {
                look_up(inputs.iter().fold(0, |index, it| index * it.1 + place(it, cx, frame)), cx, frame)
            }),
        })
    }

    /// An input, with how many values it has. Without one, there is just one value.
    pub(super) fn input(&self, input: Option<&Code>) -> (Scalar<S>, usize) {
        input.map_or((Scalar::Const(0), 1), |it| (self.scalar(it), self.size_of(it.ty)))
    }

    /// A set for each value of one input.
    fn rows(&self, input: Option<&Code>, row: Squares<S>) -> Squares<S> {
        let (input, size) = self.input(input);
        let rows: Box<[OnceLock<S>]> = (0..size).map(|_| OnceLock::new()).collect();
        Squares::of(move |cx, frame| {
            let known = &rows[(input.get(cx, frame) as usize).min(size - 1)];
            known.get().copied().unwrap_or_else(|| {
                let squares = row.get(cx, frame);
                if cx.state.budget.overrun.is_none() { *known.get_or_init(|| squares) } else { squares }
            })
        })
    }

    pub(super) fn remembered_squares(&self, code: &Code) -> Option<Squares<S>> {
        let mut found = Vec::new();
        inputs(code, Reads::NOTHING, true, &mut found).filter(|&it| it >= MIN_WEIGHT && found.len() <= 1)?;
        Some(self.rows(found.first().copied(), self.set_operation(code, false)))
    }

    /// For a test of the variable's square and at most one other thing, such as the departure.
    pub(super) fn remembered_selector(&self, test: &Code, variable: Variable) -> Option<Selector<S>> {
        let found = inputs_beside(test, variable)?;
        if let [input] = found[..]
            && input.op == Op::SideOf
            && variable.pieces
            && input.args[0].is_slot(variable.slot)
        {
            // Each side's pieces have a test of their square alone.
            let of = |side: Side| {
                self.remembered_selector(
                    &replaced(test, input, &Code::constant(Type::Side, side as i64)),
                    variable,
                )
            };
            let (white, black) = (of(Side::White)?, of(Side::Black)?);
            return Some(Selector::of(true, move |cx, frame, among: S| {
                let [whites, blacks] = Side::BOTH.map(|side| among & cx.state.of_side(side));
                white.select(cx, frame, whites) | black.select(cx, frame, blacks)
            }));
        }
        if found.len() > 1 || found.iter().any(|it| it.reads.slot(variable.slot)) {
            return None;
        }
        let (all, Variable { slot, pieces }, test) = (self.squares, variable, self.operation(test, false));
        let row = Squares::of(move |cx, frame| {
            let outer = frame[slot];
            let passing = all.such_that(|square| {
                frame[slot] = i64::from(square) << if pieces { 32 } else { 0 };
                test.holds(cx, frame)
            });
            frame[slot] = outer;
            passing
        });
        let rows = self.rows(found.first().copied(), row);
        Some(Selector::of(true, move |cx, frame, among| among & rows.get(cx, frame)))
    }
}
