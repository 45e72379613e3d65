//! Compiles a test of whether a set that depends on a square meets one that does not. A table leads back from the
//! members of the latter to the squares.

use std::sync::OnceLock;

use super::compiler::{Compiler, Selector, Variable};
use super::context::Context;
use super::memo::inputs_beside;
use crate::board::Set;
use crate::rules::code::{Code, Frame, Op, Reads, Type};

/// The one thing besides the variable's square that a set follows from, such as the departure.
fn other_input(set: &Code, variable: Variable) -> Option<Option<&Code>> {
    match inputs_beside(set, variable)?[..] {
        [] => Some(None),
        [input] => (!input.reads.slot(variable.slot)).then_some(Some(input)),
        _ => None,
    }
}

/// A set that holds this one and is made of parts that pass a test, unless that would be all squares.
fn bound(set: &Code, is_tabled: &impl Fn(&Code) -> bool) -> Option<Code> {
    let arg = |index: usize| bound(&set.args[index], is_tabled);
    let join = |op, one, other| Code::new(op, Type::Squares, [one, other]);
    match set.op {
        _ if is_tabled(set) => Some(set.clone()),
        Op::Intersection => {
            arg(0).into_iter().chain(arg(1)).reduce(|one, other| join(Op::Intersection, one, other))
        }
        Op::Union => Some(join(Op::Union, arg(0)?, arg(1)?)),
        Op::If => Some(join(Op::Union, arg(1)?, arg(2)?)),
        Op::Difference | Op::Filter { .. } => arg(0),
        _ => None,
    }
}

impl<S: Set> Compiler<S> {
    /// The squares for which a set meets a fixed one.
    pub(super) fn meeting(&self, varying: &Code, fixed: &Code, variable: Variable) -> Selector<S> {
        // On a larger board a table for each value of an input would take too much room.
        let has_one_input = |set: &Code| S::CAPACITY <= 128 && other_input(set, variable).is_some();
        let bound = (bound(varying, &has_one_input).filter(has_one_input))
            .or_else(|| bound(varying, &|set| set.reads.only(Reads::slots(&[variable.slot]))))
            .filter(|_| !variable.pieces);
        let is_exact = bound.as_ref() == Some(varying);
        let (sources, all) = (bound.map(|it| self.sources(&it, variable)), self.squares);
        let (terms, varying, fixed) = (usize::from(varying.terms), self.set(varying), self.set(fixed));
        Selector::of(is_exact, move |cx, frame, mut among: S| {
            let fixed = fixed.get(cx, frame) & all;
            if fixed.is_empty() {
                return fixed;
            } else if let Some(sources) = &sources {
                among &= sources(cx, frame, fixed);
            }
            if is_exact {
                return among;
            }
            variable.each(cx, frame, among, terms, false, |cx, frame| varying.get(cx, frame).meets(fixed))
        })
    }

    /// For such a bound: the squares for which it holds one of some targets. Each table is worked out once.
    fn sources(
        &self,
        set: &Code,
        variable: Variable,
    ) -> impl Fn(&mut Context<S>, &mut Frame, S) -> S + use<S> {
        let (input, values) = self.input(other_input(set, variable).flatten());
        let (terms, set, all, size) = (usize::from(set.terms), self.set(set), self.squares, self.sizes[0]);
        let tables: Box<[OnceLock<Box<[S]>>]> = (0..values).map(|_| OnceLock::new()).collect();
        move |cx, frame, targets: S| {
            let known = &tables[(input.get(cx, frame) as usize).min(values - 1)];
            if known.get().is_none() {
                let mut table = vec![S::EMPTY; size];
                variable.each(cx, frame, all, terms, false, |cx, frame| {
                    let source = S::of(frame[variable.slot] as _);
                    (set.get(cx, frame) & all).squares().for_each(|it| table[usize::from(it)] |= source);
                    false
                });
                if cx.state.budget.overrun.is_none() {
                    known.get_or_init(|| table.into());
                }
            }
            known.get().map_or(S::EMPTY, |table| targets.union_of(|it| table[usize::from(it)]))
        }
    }
}
