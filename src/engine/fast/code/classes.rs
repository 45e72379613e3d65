//! Compiles a test that cannot tell most squares apart, so that it is run for one square of each class.
//!
//! A test about the position after a move is restated with the arrival added to some sets and taken from others.
//! How many members such a set has depends only on which of the other sets hold the arrival.

use smallvec::{SmallVec, smallvec};

use super::compiler::{Compiler, Selector, Variable};
use super::memo::inputs_beside;
use crate::board::Set;
use crate::rules::code::{Code, Op, Type};

/// With more, there would be about as many classes as squares.
const MAX_DISTINCTIONS: usize = 8;

/// Finds tests such that an expression has one value for any squares that all of them treat alike.
fn distinctions(code: &Code, variable: Variable, found: &mut Vec<Code>) -> Option<()> {
    match code.op {
        _ if !code.reads.slot(variable.slot) => {}
        _ if code.ty == Type::Truth && inputs_beside(code, variable).is_some_and(|it| it.is_empty()) => {
            note(code.clone(), found)
        }
        Op::Any | Op::Size => distinctions_in_set(&code.args[0], variable, found)?,
        Op::Slot(_) | Op::Filter { .. } | Op::Spread(_) | Op::Supposing => return None,
        _ => code.args.iter().try_for_each(|arg| distinctions(arg, variable, found))?,
    }
    Some(())
}

fn distinctions_in_set(set: &Code, variable: Variable, found: &mut Vec<Code>) -> Option<()> {
    let parts = match set.op {
        _ if !set.reads.slot(variable.slot) => {
            note(set.clone().test(Op::Contains, Code::slot(variable.slot, Type::Square)), found);
            &[]
        }
        Op::Single if variable.is_square(&set.args[0]) => &[],
        Op::Union | Op::Intersection | Op::Difference => &set.args[..],
        Op::If => distinctions(&set.args[0], variable, found).map(|()| &set.args[1..])?,
        _ => return None,
    };
    parts.iter().try_for_each(|part| distinctions_in_set(part, variable, found))
}

fn note(test: Code, found: &mut Vec<Code>) {
    found.extend((!found.contains(&test)).then_some(test));
}

impl<S: Set> Compiler<S> {
    pub(super) fn by_classes(&self, test: &Code, variable: Variable) -> Option<Selector<S>> {
        let mut found = Vec::new();
        distinctions(test, variable, &mut found)
            .filter(|()| !variable.pieces && found.len() <= MAX_DISTINCTIONS)?;
        let distinctions: Vec<_> = found.iter().map(|it| self.selector(it, variable)).collect();
        let (terms, test) = (usize::from(test.terms), self.scalar(test));
        Some(Selector::of(true, move |cx, frame, among: S| {
            let mut classes: SmallVec<[S; 8]> = smallvec![among];
            // For so few squares, sorting them costs more than it saves.
            if among.len() <= 2 {
                return variable.each(cx, frame, among, terms, false, |cx, frame| test.holds(cx, frame));
            }
            for distinction in &distinctions {
                let passing = distinction.select(cx, frame, among);
                for index in 0..classes.len() {
                    let class = classes[index];
                    if class.meets(passing) && class.meets(!passing) {
                        classes[index] = class & passing;
                        classes.push(class & !passing);
                    }
                }
            }
            let samples = S::gather(classes.iter().map(|it| it.first()));
            let passing = variable.each(cx, frame, samples, terms, false, |cx, frame| test.holds(cx, frame));
            classes.iter().fold(S::EMPTY, |all, &class| all | class.only_if(class.meets(passing)))
        }))
    }
}
