//! Compiles a test of one square so that it runs on a whole set. A part that does not ask about the square
//! is worked out once, and only what has no form as a set is tried square by square.

use super::compiler::{Compiler, Selector, Variable};
use super::memo::replaced;
use super::squares::of_kind;
use crate::board::{Field, Piece, Set, Square};
use crate::rules::code::{Code, NO_KIND, Op, Reads, Type, side};

/// A `nearest` whose origin depends on the variable, and whose set is the same throughout the test.
fn varying_nearest(test: &Code, variable: Variable) -> Option<&Code> {
    let is_fixed = |set: &Code| !set.reads.any(Reads::LOCALS.and(Reads::slots(&[variable.slot])));
    match test.op {
        Op::Supposing => None,
        Op::Nearest if is_fixed(&test.args[0]) && test.args[1].reads.slot(variable.slot) => Some(test),
        _ => test.args.iter().find_map(|it| varying_nearest(it, variable)),
    }
}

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
        found.unwrap_or_else(|| {
            let general = self
                .as_set(test, variable)
                .or_else(|| self.by_classes(test, variable))
                .unwrap_or_else(|| self.one_by_one(test, variable, one_will_do));
            let Some(nearest) = varying_nearest(test, variable).filter(|_| !general.is_setwise) else {
                return general;
            };
            // It is mostly asked of a set of one, such as our royal pieces, and then any origin gives the same.
            let fixed = Code::new(
                Op::Nearest,
                Type::Square,
                [nearest.args[0].clone(), Code::constant(Type::Square, 0)],
            );
            let (set, special) = (
                self.set(&nearest.args[0]),
                self.search(&replaced(test, nearest, &fixed), variable, one_will_do),
            );
            Selector::of(special.is_setwise, move |cx, frame, among| {
                if set.get(cx, frame).has_several() { &general } else { &special }.select(cx, frame, among)
            })
        })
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
                    (&Op::Filter { slot, pieces }, [domain, test])
                        if is_fixed(domain) && domain.op != Op::Squares(self.board.squares.into()) =>
                    {
                        self.for_any(domain, Variable { slot, pieces }, test, variable)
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
                            _ if let Some(selector) = self.by_classes(test, variable) => Some(selector),
                            // Each part may have a table, and fixed parts of its own.
                            Op::Union => {
                                let meets = |part: &Code| {
                                    meet(fixed.clone(), part.clone()).apply(Op::Any, Type::Truth)
                                };
                                Some(
                                    self.selector(
                                        &meets(&varying.args[0]).or(meets(&varying.args[1])),
                                        variable,
                                    ),
                                )
                            }
                            _ => Some(self.meeting(varying, &fixed, variable)),
                        }
                    }
                }
            }
            _ => None,
        }
    }

    /// The squares that pass a test with some member of a domain. The members are fewer than the squares, so if the
    /// test runs on sets, it is run once for each of them.
    fn for_any(
        &self,
        domain: &Code,
        member: Variable,
        test: &Code,
        variable: Variable,
    ) -> Option<Selector<S>> {
        let (terms, domain) = (usize::from(test.terms), self.set(domain));
        let test = Some(self.selector(test, variable)).filter(|it| it.is_setwise)?;
        Some(Selector::of(true, move |cx, frame, among: S| {
            let (members, mut found) = (domain.get(cx, frame), S::EMPTY);
            member.each(cx, frame, members, terms, true, |cx, frame| {
                found |= test.select(cx, frame, among & !found);
                found == among
            });
            found
        }))
    }

    fn one_by_one(&self, test: &Code, variable: Variable, one_will_do: bool) -> Selector<S> {
        let (terms, test) = (usize::from(test.terms), self.scalar(test));
        Selector::of(false, move |cx, frame, among| {
            variable.each(cx, frame, among, terms, one_will_do, |cx, frame| test.holds(cx, frame))
        })
    }
}
