//! The three forms of compiled expression. Leaves are most of any expression, so they take no call.

use std::sync::atomic::AtomicI32;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::context::Context;
use crate::board::{Board, Set, Side, SidedKind, Square};
use crate::rules::Setting;
use crate::rules::code::{Code, Frame, Op};

type Closure<S, T> = Box<dyn Fn(&mut Context<S>, &mut Frame) -> T + Send + Sync>;

/// Anything but a set of squares.
pub enum Scalar<S> {
    Const(i64),
    /// A slot, shifted right: by 32 for the square of a piece.
    Slot(u8, u8),
    Call(Closure<S, i64>),
}

impl<S> Scalar<S> {
    pub fn of(closure: impl Fn(&mut Context<S>, &mut Frame) -> i64 + Send + Sync + 'static) -> Scalar<S> {
        Scalar::Call(Box::new(closure))
    }

    #[inline(always)]
    pub fn get(&self, cx: &mut Context<S>, frame: &mut Frame) -> i64 {
        match self {
            Scalar::Const(value) => *value,
            Scalar::Slot(slot, shift) => frame[*slot] >> shift,
            Scalar::Call(closure) => closure(cx, frame),
        }
    }

    #[inline(always)]
    pub fn holds(&self, cx: &mut Context<S>, frame: &mut Frame) -> bool {
        self.get(cx, frame) != 0
    }

    #[inline(always)]
    pub fn square(&self, cx: &mut Context<S>, frame: &mut Frame) -> Square {
        self.get(cx, frame) as Square
    }
}

pub enum Squares<S> {
    Const(S),
    Side(Side),
    Kind(SidedKind),
    Call(Closure<S, S>),
}

impl<S: Set> Squares<S> {
    pub fn of(closure: impl Fn(&mut Context<S>, &mut Frame) -> S + Send + Sync + 'static) -> Squares<S> {
        Squares::Call(Box::new(closure))
    }

    #[inline(always)]
    pub fn fixed(&self) -> Option<S> {
        if let Squares::Const(squares) = self { Some(*squares) } else { None }
    }

    #[inline(always)]
    pub fn get(&self, cx: &mut Context<S>, frame: &mut Frame) -> S {
        match self {
            Squares::Const(squares) => *squares,
            Squares::Side(side) => cx.state.of_side(*side),
            Squares::Kind(sided) => cx.state.of_sided_kind(*sided),
            Squares::Call(closure) => closure(cx, frame),
        }
    }
}

type Narrowing<S> = Box<dyn Fn(&mut Context<S>, &mut Frame, S) -> S + Send + Sync>;

/// A test that is run for a whole set of squares at once, and gives those that pass.
pub struct Selector<S> {
    closure: Narrowing<S>,
    /// Whether its cost does not grow with the set.
    pub is_setwise: bool,
}

impl<S: Set> Selector<S> {
    pub fn of(
        is_setwise: bool,
        closure: impl Fn(&mut Context<S>, &mut Frame, S) -> S + Send + Sync + 'static,
    ) -> Selector<S> {
        Selector { closure: Box::new(closure), is_setwise }
    }

    #[inline(always)]
    pub fn select(&self, cx: &mut Context<S>, frame: &mut Frame, among: S) -> S {
        if among.is_empty() { among } else { (self.closure)(cx, frame, among) }
    }
}

/// What a selector tries each square as: the slot holds the square or, with `pieces`, the piece on it.
#[derive(Clone, Copy)]
pub struct Variable {
    pub slot: u8,
    pub pieces: bool,
}

impl Variable {
    pub const fn square(slot: u8) -> Variable {
        Variable { slot, pieces: false }
    }

    pub fn is_square(self, code: &Code) -> bool {
        if self.pieces {
            code.op == Op::SquareOf && code.args[0].is_slot(self.slot)
        } else {
            code.is_slot(self.slot)
        }
    }

    /// Whether this is what stands on the square.
    pub fn is_piece(self, code: &Code) -> bool {
        (self.pieces && code.is_slot(self.slot)) || (code.op == Op::PieceOn && self.is_square(&code.args[0]))
    }

    /// The squares that pass a test of so many terms, tried one by one.
    #[inline(always)]
    pub fn each<S: Set>(
        self,
        cx: &mut Context<S>,
        frame: &mut Frame,
        among: S,
        terms: usize,
        one_will_do: bool,
        mut test: impl FnMut(&mut Context<S>, &mut Frame) -> bool,
    ) -> S {
        // An argument of a definition may use the same slot as the query that it is evaluated in.
        let (outer, mut passing) = (frame[self.slot], S::EMPTY);
        for square in among.squares() {
            frame[self.slot] = if self.pieces { cx.state.at(square).on(square) } else { square.into() };
            if !cx.state.budget.afford(terms) {
                break;
            }
            passing |= S::of(square).only_if(test(cx, frame));
            if one_will_do && !passing.is_empty() {
                break;
            }
        }
        frame[self.slot] = outer;
        passing
    }
}

pub struct Compiler<S> {
    /// All but the holes.
    pub squares: S,
    /// How many squares, kinds and named sides there are.
    pub(super) sizes: [usize; 3],
    /// By square: its neighbours, and its file.
    pub(super) neighbours: Arc<[S]>,
    pub(super) files: Arc<[S]>,
    pub(super) board: Board,
    /// Every class of moves that has an expression shares the values that are remembered for it.
    pub(super) memos: Mutex<FxHashMap<Code, Arc<[AtomicI32]>>>,
}

impl<S: Set> Compiler<S> {
    pub fn new(setting: &Setting) -> Compiler<S> {
        Compiler {
            squares: S::narrowed(&setting.board.squares),
            sizes: [
                setting.board.size(),
                setting.kinds.len(),
                setting.players.as_ref().map_or(0, |it| it.0.len()),
            ],
            neighbours: setting.neighbours.iter().map(S::narrowed).collect(),
            files: (0..setting.board.size())
                .map(|it| S::narrowed(&setting.lines[0][it % setting.board.width()]))
                .collect(),
            board: setting.board.clone(),
            memos: Mutex::default(),
        }
    }
}
