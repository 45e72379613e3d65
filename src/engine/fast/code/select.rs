//! Compiles a test of one square so that it runs on a whole set. A part that does not ask about the square
//! is worked out once, and only what has no form as a set is tried square by square.

use std::sync::OnceLock;

use super::compiler::{Compiler, Selector, Variable};
use super::context::Context;
use super::squares::of_kind;
use crate::board::{Field, Piece, Set, Square};
use crate::rules::code::{Code, Frame, NO_KIND, Op, Reads, Type, side};

impl<S: Set> Compiler<S> {
    pub fn selector(&self, test: &Code, variable: Variable) -> Selector<S> {
        self.search(test, variable, false)
    }

    /// If `one_will_do`, it may leave out squares that pass, so long as it gives one.
    pub(super) fn search(&self, test: &Code, variable: Variable, one_will_do: bool) -> Selector<S> {
        if !test.reads.slot(variable.slot) {
            let test = self.scalar(test);
            return Selector::of(true, move |cx, frame, among: S| among.only_if(test.holds(cx, frame)));
        }
        let found =
            self.remembered_selector(test, variable).or_else(|| self.connective(test, variable, one_will_do));
        found
            .or_else(|| self.as_set(test, variable))
            .unwrap_or_else(|| self.one_by_one(test, variable, one_will_do))
    }

    fn connective(&self, test: &Code, variable: Variable, one_will_do: bool) -> Option<Selector<S>> {
        let arg = |index: usize, one_will_do| self.search(&test.args[index], variable, one_will_do);
        Some(match test.op {
            Op::Not => {
                let test = arg(0, false);
                Selector::of(test.is_setwise, move |cx, frame, among: S| {
                    among & !test.select(cx, frame, among)
                })
            }
            Op::And => {
                let (one, other) = (arg(0, false), arg(1, one_will_do));
                Selector::of(one.is_setwise && other.is_setwise, move |cx, frame, among| {
                    let left = one.select(cx, frame, among);
                    other.select(cx, frame, left)
                })
            }
            Op::Or => {
                let (one, other) = (arg(0, one_will_do), arg(1, one_will_do));
                Selector::of(one.is_setwise && other.is_setwise, move |cx, frame, among: S| {
                    let found = one.select(cx, frame, among);
                    if one_will_do && !found.is_empty() {
                        found
                    } else {
                        found | other.select(cx, frame, among & !found)
                    }
                })
            }
            Op::If => {
                let (test, then, otherwise) = (arg(0, false), arg(1, one_will_do), arg(2, one_will_do));
                Selector::of(
                    test.is_setwise && then.is_setwise && otherwise.is_setwise,
                    move |cx, frame, among: S| {
                        let passing = test.select(cx, frame, among);
                        then.select(cx, frame, passing) | otherwise.select(cx, frame, among & !passing)
                    },
                )
            }
            _ => return None,
        })
    }

    fn as_set(&self, test: &Code, variable: Variable) -> Option<Selector<S>> {
        let args = &*test.args;
        let is_fixed = |code: &Code| !code.reads.slot(variable.slot);
        macro_rules! of {
            ($cx:ident, $among:ident $(, $name:ident = $part:expr)* => $value:expr) => {{
                $(let $name = $part;)*
                Some(Selector::of(true, move |$cx, _frame, $among: S| {
                    $(let $name = $name.get($cx, _frame);)*
                    $among & $value
                }))
            }};
        }
        match test.op {
            Op::Contains if variable.is_square(&args[1]) && is_fixed(&args[0]) => {
                of!(cx, among, a = self.set(&args[0]) => a)
            }
            Op::Contains if is_fixed(&args[0]) => {
                let (terms, squares, square) =
                    (usize::from(args[1].terms), self.set(&args[0]), self.scalar(&args[1]));
                Some(Selector::of(false, move |cx, frame, among| {
                    let squares = squares.get(cx, frame);
                    variable.each(cx, frame, among, terms, false, |cx, frame| {
                        squares.has(square.square(cx, frame))
                    })
                }))
            }
            Op::Field(field) if variable.is_piece(&args[0]) && test.ty == Type::Truth => match field {
                Field::PRESENT => of!(cx, among => cx.state.occupied()),
                Field::ROYAL => of!(cx, among => cx.state.royals),
                Field::UNMOVED => of!(cx, among => cx.state.unmoved),
                _ => {
                    of!(cx, among => (among & cx.state.men()).such_that(|it| cx.state.at(it).get(field) != 0))
                }
            },
            Op::Equal => {
                let (own, other) =
                    if is_fixed(&args[1]) { (&args[0], &args[1]) } else { (&args[1], &args[0]) };
                let is_its = |op: Op| own.op == op && variable.is_piece(&own.args[0]);
                let other = || self.scalar(other);
                if !args.iter().any(is_fixed) {
                    None
                } else if variable.is_square(own) {
                    of!(cx, among, a = other() => S::of_any(a as Square))
                } else if is_its(Op::KindOf) {
                    of!(cx, among, a = other() => if a == NO_KIND { !cx.state.men() } else { of_kind(cx.state, a) })
                } else if is_its(Op::SideOf) {
                    of!(cx, among, a = other() => side(a).map_or(!cx.state.men(), |it| cx.state.of_side(it)))
                } else if variable.is_piece(own) {
                    of!(cx, among, a = other() => match Piece::from_value(a) {
                        (Piece::NONE, _) => !cx.state.occupied(),
                        (piece, square) => S::of_any(square).only_if(cx.state.at(square) == piece),
                    })
                } else {
                    None
                }
            }
            Op::Any => {
                let (set, is_own) =
                    (&args[0], |set: &Code| set.op == Op::Single && variable.is_square(&set.args[0]));
                match (&set.op, &*set.args) {
                    (&Op::Watchers(layer), [who, target]) if is_own(who) && is_fixed(target) => {
                        let target = self.set(&target.clone().apply(Op::Single, Type::Squares));
                        of!(cx, among, a = target => a.union_of(|it| cx.queries.watchers(cx, layer, among, it)))
                    }
                    (&Op::Watched(layer), [targets, who]) if is_own(who) && is_fixed(targets) => {
                        of!(cx, among, a = self.set(targets) => a.union_of(|it| cx.queries.watchers(cx, layer, among, it)))
                    }
                    (&Op::Watchers(layer), [who, target]) if variable.is_square(target) && is_fixed(who) => {
                        of!(cx, among, a = self.set(who) => cx.queries.watched(cx, layer, among, a))
                    }
                    _ => {
                        let (fixed, varying): (Vec<&Code>, Vec<&Code>) =
                            set.parts(&Op::Intersection).into_iter().partition(|part| is_fixed(part));
                        let meet =
                            |all: Code, part: Code| Code::new(Op::Intersection, Type::Squares, [all, part]);
                        let [fixed, varying] =
                            [fixed, varying].map(|it| it.into_iter().cloned().reduce(meet));
                        let (fixed, varying) = (fixed?, &varying?);
                        // A square is a neighbour of its neighbours.
                        let table = self.neighbours.clone();
                        match varying.op {
                            _ if is_own(varying) => of!(cx, among, a = self.set(&fixed) => a),
                            Op::Neighbours if is_own(&varying.args[0]) => {
                                of!(cx, among, a = self.set(&fixed) => a.union_of(|it| table[usize::from(it)]))
                            }
                            _ => Some(self.meeting(varying, &fixed, variable)),
                        }
                    }
                }
            }
            _ => None,
        }
    }

    /// The squares for which a set meets a fixed one.
    fn meeting(&self, varying: &Code, fixed: &Code, variable: Variable) -> Selector<S> {
        let bound = self.bound(varying, variable);
        let is_exact = bound.as_ref() == Some(varying);
        let (sources, all) = (bound.map(|it| self.sources(&it, variable)), self.squares);
        let (terms, varying, fixed) = (usize::from(varying.terms), self.set(varying), self.set(fixed));
        Selector::of(is_exact, move |cx, frame, mut among: S| {
            let fixed = fixed.get(cx, frame) & all;
            if let Some(sources) = &sources {
                among &= fixed.union_of(|target| sources(cx, frame, target));
            }
            if is_exact || fixed.is_empty() {
                return among.only_if(is_exact);
            }
            variable.each(cx, frame, among, terms, false, |cx, frame| varying.get(cx, frame).meets(fixed))
        })
    }

    /// A set that holds this one and follows from the variable's square alone, unless that would be all squares.
    fn bound(&self, set: &Code, variable: Variable) -> Option<Code> {
        let arg = |index: usize| self.bound(&set.args[index], variable);
        let join = |op, one, other| Code::new(op, Type::Squares, [one, other]);
        match set.op {
            _ if variable.pieces => None,
            _ if set.reads.only(Reads::slots(&[variable.slot])) => Some(set.clone()),
            Op::Intersection => {
                arg(0).into_iter().chain(arg(1)).reduce(|one, other| join(Op::Intersection, one, other))
            }
            Op::Union => Some(join(Op::Union, arg(0)?, arg(1)?)),
            Op::If => Some(join(Op::Union, arg(1)?, arg(2)?)),
            Op::Difference | Op::Filter { .. } => arg(0),
            _ => None,
        }
    }

    /// For such a set: the squares for which it holds a target. Each answer is worked out once.
    fn sources(
        &self,
        set: &Code,
        variable: Variable,
    ) -> impl Fn(&mut Context<S>, &mut Frame, Square) -> S + use<S> {
        let (terms, set, all) = (usize::from(set.terms), self.set(set), self.squares);
        let known: Box<[OnceLock<S>]> = (0..self.sizes[0]).map(|_| OnceLock::new()).collect();
        move |cx, frame, target| {
            let known = &known[usize::from(target)];
            known.get().copied().unwrap_or_else(|| {
                let found =
                    variable.each(cx, frame, all, terms, false, |cx, frame| set.get(cx, frame).has(target));
                if cx.state.budget.overrun.is_none() { *known.get_or_init(|| found) } else { found }
            })
        }
    }

    fn one_by_one(&self, test: &Code, variable: Variable, one_will_do: bool) -> Selector<S> {
        let (terms, test) = (usize::from(test.terms), self.scalar(test));
        Selector::of(false, move |cx, frame, among| {
            variable.each(cx, frame, among, terms, one_will_do, |cx, frame| test.holds(cx, frame))
        })
    }
}
