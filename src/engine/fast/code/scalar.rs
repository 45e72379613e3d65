//! Compiles the expressions that are not sets.

use super::compiler::{Compiler, Scalar, Variable};
use crate::board::{NOBODY, NOWHERE, Piece, Set, Square};
use crate::rules::code::{Code, NO_KIND, NO_SIDE, Op, Type, pack, side, sided_kind, unpack};

fn squared((right, up): (i64, i64)) -> i64 {
    right * right + up * up
}

impl<S: Set> Compiler<S> {
    pub fn scalar(&self, code: &Code) -> Scalar<S> {
        self.remembered_scalar(code).unwrap_or_else(|| self.operation(code, true))
    }

    /// Whether one of some tests holds or, without `any`, all of them.
    pub fn joined<'c>(&self, tests: impl Iterator<Item = &'c Code>, any: bool) -> Scalar<S> {
        join(tests.map(|test| self.scalar(test)).collect(), any)
    }

    pub(super) fn operation(&self, code: &Code, remembers: bool) -> Scalar<S> {
        let args = &*code.args;
        let scalar = |code: &Code| if remembers { self.scalar(code) } else { self.operation(code, false) };
        let set = |index: usize| self.set_part(&args[index], remembers);
        macro_rules! of {
            (|$cx:ident $(, $name:ident = $index:literal)*| $value:expr) => {{
                $(let $name = scalar(&args[$index]);)*
                Scalar::of(move |$cx, _frame| {
                    $(let $name = $name.get($cx, _frame);)*
                    i64::from($value)
                })
            }};
        }
        let piece = |value: i64| Piece(value as u32);
        match code.op {
            Op::Const(value) => Scalar::Const(value),
            Op::Slot(slot) => Scalar::Slot(slot, 0),
            Op::SquareOf if let Op::Slot(slot) = args[0].op => Scalar::Slot(slot, 32),
            Op::SquareOf => of!(|cx, a = 0| a >> 32),
            Op::Link(ref link) => {
                let link = link.clone();
                of!(|cx, a = 0| link.get(a as usize).copied().unwrap_or(NOWHERE))
            }
            Op::If => {
                let [test, then, otherwise] = [0, 1, 2].map(|index| scalar(&args[index]));
                Scalar::of(move |cx, frame| {
                    if test.holds(cx, frame) { &then } else { &otherwise }.get(cx, frame)
                })
            }
            Op::And | Op::Or => {
                join(code.parts(&code.op).into_iter().map(scalar).collect(), code.op == Op::Or)
            }
            Op::Not => of!(|cx, a = 0| a == 0),
            Op::Equal => of!(|cx, a = 0, b = 1| a == b),
            Op::Less => of!(|cx, a = 0, b = 1| a < b),
            Op::Add => of!(|cx, a = 0, b = 1| a.wrapping_add(b)),
            Op::Subtract => of!(|cx, a = 0, b = 1| a.wrapping_sub(b)),
            Op::Multiply => of!(|cx, a = 0, b = 1| a.wrapping_mul(b)),
            Op::Quotient => of!(|cx, a = 0, b = 1| a.checked_div_euclid(b).unwrap_or(0)),
            Op::Remainder => of!(|cx, a = 0, b = 1| a.checked_rem_euclid(b).unwrap_or(0)),
            Op::KindOf => of!(|cx, a = 0| if piece(a).is_man() { piece(a).kind().into() } else { NO_KIND }),
            Op::SideOf => of!(|cx, a = 0| if piece(a).is_man() { piece(a).side() as i64 } else { NO_SIDE }),
            Op::Field(field) => {
                let blank = code.ty.blank();
                of!(|cx, a = 0| if piece(a).exists() { piece(a).get(field).into() } else { blank })
            }
            Op::NewPiece => {
                of!(|cx, a = 0, b = 1| sided_kind(a, b).map_or(NOBODY, |it| cx.rules.setting.new_piece(it).on(NOWHERE)))
            }
            Op::With(field) => of!(|cx, a = 0, b = 1| cx.rules.setting.altered(a, field, b)),
            Op::Unpromoted => {
                of!(|cx, a = 0| cx.rules.setting.unpromoted.get(a as usize).map_or(NO_KIND, |&it| it.into()))
            }
            Op::File => of!(|cx, a = 0| cx.rules.board().coordinates(a as Square).map_or(0, |it| it.0 + 1)),
            Op::Rank => of!(|cx, a = 0| cx.rules.board().coordinates(a as Square).map_or(0, |it| it.1 + 1)),
            Op::SquareAt => of!(|cx, a = 0, b = 1| cx.rules.board().at(a.wrapping_sub(1), b.wrapping_sub(1))),
            Op::Offset => of!(|cx, a = 0, b = 1| cx.rules.board().offset(a as Square, unpack(b))),
            Op::Vector => of!(|cx, a = 0, b = 1| pack(cx.rules.board().vector(b as Square, a as Square))),
            Op::Length => of!(|cx, a = 0| squared(unpack(a))),
            Op::Nearest => {
                let (squares, origin) = (set(0), scalar(&args[1]));
                Scalar::of(move |cx, frame| match squares.get(cx, frame) {
                    squares if squares.has_several() => {
                        let origin = origin.square(cx, frame);
                        let distance = |&square: &Square| squared(cx.rules.board().vector(origin, square));
                        squares.squares().min_by_key(distance).unwrap_or(NOWHERE).into()
                    }
                    squares => squares.squares().next().unwrap_or(NOWHERE).into(),
                })
            }
            Op::Contains => {
                let (squares, square) = (set(0), scalar(&args[1]));
                Scalar::of(move |cx, frame| squares.get(cx, frame).has(square.square(cx, frame)).into())
            }
            Op::Any => match args[0].op {
                Op::Filter { slot, pieces } => {
                    let domain = self.set_part(&args[0].args[0], remembers);
                    let test = self.search(&args[0].args[1], Variable { slot, pieces }, true);
                    Scalar::of(move |cx, frame| {
                        let domain = domain.get(cx, frame);
                        (!test.select(cx, frame, domain).is_empty()).into()
                    })
                }
                _ => {
                    let squares = set(0);
                    Scalar::of(move |cx, frame| (!squares.get(cx, frame).is_empty()).into())
                }
            },
            Op::Size => {
                let squares = set(0);
                Scalar::of(move |cx, frame| squares.get(cx, frame).len().into())
            }
            Op::PieceOn => of!(|cx, a = 0| cx.state.at(a as Square).on(a as Square)),
            Op::ToMove => of!(|cx| cx.state.turn as i64),
            Op::Memory(index) => of!(|cx| cx.state.memory[index]),
            Op::Note(index) if code.ty == Type::Truth => {
                of!(|cx| cx.state.notes.get(index).is_some_and(|it: &S| !it.is_empty()))
            }
            Op::Note(index) => {
                of!(|cx| cx.state.notes.get(index).and_then(|it: &S| it.squares().next()).unwrap_or(NOWHERE))
            }
            Op::Last(end) => of!(|cx| cx.state.last[end % 2]),
            Op::InHand => of!(|cx, a = 0, b = 1| sided_kind(a, b).map_or(0, |it| cx.state.hands[it.index()])),
            Op::HandSize => of!(|cx, a = 0| side(a).map_or(0, |it| cx.state.hand_sizes[it as usize])),
            // Inside a trial these questions would go round in a circle, so there they have fixed answers.
            Op::InCheck => {
                of!(|cx, a = 0| !cx.in_trial && side(a).is_some_and(|it| cx.queries.in_check(cx, it)))
            }
            Op::Attacked => of!(|cx, a = 0| {
                !cx.in_trial && cx.state.at(a as Square).is_man() && cx.queries.is_attacked(cx, a as Square)
            }),
            Op::Exposed(labels) => of!(|cx, a = 0, b = 1| {
                let ((piece, from), to) = (Piece::from_value(a), b as Square);
                !cx.in_trial && piece.is_man() && to != NOWHERE && cx.queries.is_exposed(cx, piece, [from, to], labels)
            }),
            Op::Supposing => {
                let [piece, square, test] = [0, 1, 2].map(|index| scalar(&args[index]));
                Scalar::of(move |cx, frame| {
                    let (piece, square) = (Piece(piece.get(cx, frame) as u32), square.square(cx, frame));
                    if square == NOWHERE {
                        return 0;
                    }
                    let before = cx.state.moment();
                    cx.state.set(square, piece);
                    let answer = test.get(cx, frame);
                    cx.state.rewind(before);
                    answer
                })
            }
            Op::CanMove => {
                let (of, from, to) = (scalar(&args[0]), set(1), set(2));
                Scalar::of(move |cx, frame| {
                    let (of, from, to) = (side(of.get(cx, frame)), from.get(cx, frame), to.get(cx, frame));
                    of.is_some_and(|it| cx.in_trial || cx.queries.can_move(cx, it, from, to)).into()
                })
            }
            _ => unreachable!("{:?} was typed as a scalar", code.op),
        }
    }
}

fn join<S: Set>(mut tests: Vec<Scalar<S>>, any: bool) -> Scalar<S> {
    match tests.len() {
        0 => Scalar::Const((!any).into()),
        1 => tests.remove(0),
        _ => {
            Scalar::of(move |cx, frame| (tests.iter().any(|test| test.holds(cx, frame) == any) == any).into())
        }
    }
}
