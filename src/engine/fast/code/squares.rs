//! Compiles the expressions that are sets of squares.

use super::compiler::{Compiler, Squares, Variable};
use crate::board::{Kind, NOWHERE, Set, Side, SidedKind, Square};
use crate::engine::state::position::State;
use crate::rules::code::{Code, NO_KIND, Op, side, sided_kind, unpack};

/// Both sides' pieces of a kind, which may be that of `nobody`.
#[inline(always)]
pub(super) fn of_kind<S: Set>(state: &State<S>, kind: i64) -> S {
    let of = |side| state.of_sided_kind(SidedKind::new(kind as Kind, side));
    (of(Side::White) | of(Side::Black)).only_if(kind != NO_KIND)
}

impl<S: Set> Compiler<S> {
    pub fn set(&self, code: &Code) -> Squares<S> {
        self.remembered_squares(code).unwrap_or_else(|| self.set_operation(code, true))
    }

    pub(super) fn set_part(&self, code: &Code, remembers: bool) -> Squares<S> {
        if remembers { self.set(code) } else { self.set_operation(code, false) }
    }

    pub(super) fn set_operation(&self, code: &Code, remembers: bool) -> Squares<S> {
        let args = &*code.args;
        let scalar = |index: usize| {
            if remembers { self.scalar(&args[index]) } else { self.operation(&args[index], false) }
        };
        let set = |index: usize| self.set_part(&args[index], remembers);
        macro_rules! of {
            ($cx:ident $(, $name:ident = $part:expr)* => $value:expr) => {{
                $(let $name = $part;)*
                Squares::of(move |$cx, _frame| {
                    $(let $name = $name.get($cx, _frame);)*
                    $value
                })
            }};
        }
        let fixed_side = |code: &Code| {
            code.args.first().and_then(Code::value).and_then(side).filter(|_| code.op == Op::OfSide)
        };
        match code.op {
            Op::Squares(ref squares) => Squares::Const(S::narrowed(squares)),
            Op::OfSidedKind(sided) => Squares::Kind(sided),
            Op::OfSide if let Some(side) = fixed_side(code) => Squares::Side(side),
            Op::OfSide => of!(cx, a = scalar(0) => side(a).map_or(S::EMPTY, |it| cx.state.of_side(it))),
            Op::OfKind => of!(cx, a = scalar(0) => of_kind(cx.state, a)),
            Op::Royals => of!(cx => cx.state.royals),
            Op::Occupied => of!(cx => cx.state.occupied()),
            Op::Having(field) => of!(cx => cx.state.having(field)),
            Op::Taken => of!(cx => cx.state.scored_victims),
            Op::Walls => of!(cx => cx.state.walls),
            Op::Buried => of!(cx => S::gather(cx.state.buried.iter().map(|it| it.0))),
            Op::Note(index) => of!(cx => cx.state.notes.get(index).copied().unwrap_or(S::EMPTY)),
            Op::Single => of!(cx, a = scalar(0) => S::of_any(a as Square)),
            Op::If => {
                let (test, then, otherwise) = (scalar(0), set(1), set(2));
                Squares::of(move |cx, frame| {
                    if test.holds(cx, frame) { &then } else { &otherwise }.get(cx, frame)
                })
            }
            Op::Union => of!(cx, a = set(0), b = set(1) => a | b),
            Op::Difference if args[1].op == Op::Occupied => of!(cx, a = set(0) => a & !cx.state.occupied()),
            Op::Difference => of!(cx, a = set(0), b = set(1) => a & !b),
            Op::Intersection => self.intersection(code.parts(&Op::Intersection), remembers),
            Op::Filter { .. } => self.intersection(vec![code], remembers),
            Op::Spread(slot) => {
                let (start, next, terms) = (set(0), set(1), usize::from(args[1].terms));
                Squares::of(move |cx, frame| {
                    let outer = frame[slot];
                    let found = start.get(cx, frame).spread(|square| {
                        frame[slot] = square.into();
                        if cx.state.budget.afford(terms) { next.get(cx, frame) } else { S::EMPTY }
                    });
                    frame[slot] = outer;
                    found
                })
            }
            Op::Neighbours => {
                let table = self.neighbours.clone();
                match args[0].op {
                    Op::Single => {
                        let square = self.scalar(&args[0].args[0]);
                        of!(cx, a = square => table.get(a as usize).copied().unwrap_or(S::EMPTY))
                    }
                    _ => of!(cx, a = set(0) => a.union_of(|square| table[usize::from(square)])),
                }
            }
            Op::Files | Op::Ranks => {
                let axis = usize::from(code.op == Op::Ranks);
                of!(cx, a = scalar(0), b = scalar(1) => {
                    let lines = (1..).zip(&cx.rules.setting.lines[axis]).filter(|it| (a..=b).contains(&it.0));
                    lines.fold(S::EMPTY, |all, (_, line)| all | S::narrowed(line))
                })
            }
            Op::FilesOf => {
                let table = self.files.clone();
                of!(cx, a = set(0) => a.union_of(|square| table[usize::from(square)]))
            }
            Op::Shifted if let Some(steps) = self.steps(&args[1]) => {
                of!(_cx, a = set(0) => a.union_of(|it| S::of_any(steps[usize::from(it)])))
            }
            Op::Ray if let Some(steps) = self.steps(&args[1]) => {
                of!(_cx, a = scalar(0), through = set(2) => {
                    let (mut found, mut square) = (S::EMPTY, steps.get(a as usize).copied().unwrap_or(NOWHERE));
                    while square != a as Square && through.has(square) {
                        found.add_if(square, true);
                        square = steps[usize::from(square)];
                    }
                    found
                })
            }
            Op::Shifted => {
                of!(cx, a = set(0), b = scalar(1) => a.union_of(|it| S::of_any(cx.rules.board().offset(it, unpack(b)))))
            }
            Op::Ray => of!(cx, a = scalar(0), b = scalar(1), through = set(2) => {
                let (from, board) = (a as Square, cx.rules.board());
                let squares = std::iter::successors(Some(from), |&square| Some(board.offset(square, unpack(b))));
                S::gather(squares.skip(1).take_while(|&square| square != from && through.has(square)))
            }),
            Op::Own => of!(cx, a = set(0), b = scalar(1) => {
                side(b).map_or(S::EMPTY, |side| a.union_of(|it| S::of_any(cx.rules.board().own(it, side))))
            }),
            Op::Starts => of!(cx, a = scalar(0), b = scalar(1) => {
                sided_kind(a, b).map_or(S::EMPTY, |it| S::narrowed(&cx.rules.setting.starts[it]))
            }),
            Op::Destinations => of!(cx, a = scalar(0) => match cx.state.at(a as Square).is_man() {
                true => cx.queries.destinations(cx, a as Square),
                false => S::EMPTY,
            }),
            Op::Watchers(layer) => {
                of!(cx, a = set(0), b = scalar(1) => match a.is_empty() || b as Square == NOWHERE {
                    true => S::EMPTY,
                    false => cx.queries.watchers(cx, layer, a, b as Square),
                })
            }
            Op::Watched(layer) => of!(cx, a = set(0), b = set(1) => cx.queries.watched(cx, layer, a, b)),
            _ => unreachable!("{:?} was typed as a set", code.op),
        }
    }

    /// By square: where a vector leads, if it is always the same one.
    fn steps(&self, vector: &Code) -> Option<Box<[Square]>> {
        let vector = unpack(vector.value()?);
        Some((0..self.board.size() as Square).map(|square| self.board.offset(square, vector)).collect())
    }

    /// The cheapest parts come first, and the rest is left out once nothing remains. The tests of queries
    /// come last, on the fewest squares.
    fn intersection(&self, mut parts: Vec<&Code>, remembers: bool) -> Squares<S> {
        let (mut tests, mut index) = (Vec::new(), 0);
        while let Some(&part) = parts.get(index) {
            if let Op::Filter { slot, pieces } = part.op {
                tests.push(self.selector(&part.args[1], Variable { slot, pieces }));
                parts.splice(index..=index, part.args[0].parts(&Op::Intersection));
            } else {
                index += 1;
            }
        }
        let count = parts.len();
        parts.retain(|part| part.op != Op::Royals);
        parts.sort_by_key(|part| part.terms);
        let (are_royal, all) = (parts.len() < count, self.squares);
        let parts: Vec<_> = parts.into_iter().map(|part| self.set_part(part, remembers)).collect();
        let parts = match (<[_; 1]>::try_from(parts), are_royal && tests.is_empty()) {
            (Ok([part]), true) => return Squares::of(move |cx, frame| cx.state.royals & part.get(cx, frame)),
            (parts, _) => parts.map_or_else(|parts| parts, Vec::from),
        };
        Squares::of(move |cx, frame| {
            let mut left = if are_royal { cx.state.royals } else { all };
            for part in &parts {
                left &= part.get(cx, frame);
                if left.is_empty() {
                    return left;
                }
            }
            tests.iter().fold(left, |left, test| test.select(cx, frame, left))
        })
    }
}
