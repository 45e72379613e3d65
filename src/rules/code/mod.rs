//! Typed expressions, ready to run. Every one terminates: there are no loops but over squares.

mod eval;
mod fold;

use std::sync::Arc;

pub(crate) use eval::{Blank, MAX_WORK, World, side, sided_kind};
pub(crate) use fold::{Known, about_mover};

use crate::board::{Field, NOBODY, NOWHERE, Set, Side, SidedKind, Square, Wide};
use crate::ir::words;

words! {
    Type {
        Truth = "truth", Number = "number", Square = "square", Squares = "squares",
        Piece = "piece", Kind = "kind", Side = "side", Vector = "vector", Kinds = "kinds",
    }
}

/// The kind and the side of `nobody`.
pub(crate) const NO_KIND: i64 = 128;
pub(crate) const NO_SIDE: i64 = 2;

impl Type {
    /// What a memory of this type holds at first.
    pub fn blank(self) -> i64 {
        match self {
            Type::Square => NOWHERE.into(),
            Type::Piece => NOBODY,
            Type::Kind => NO_KIND,
            Type::Side => NO_SIDE,
            _ => 0,
        }
    }
}

/// A vector as one number, so that sums and multiples need no code of their own.
pub(crate) fn pack((right, up): (i64, i64)) -> i64 {
    right + (up << 16)
}

pub(crate) fn unpack(vector: i64) -> (i64, i64) {
    let right = i64::from(vector as i16);
    (right, i64::from((vector.wrapping_sub(right) >> 16) as i16))
}

/// How closely a piece must bear on a square. Each layer may use only those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// By its own movement.
    Sees,
    /// By the movement that it has here, which may be borrowed.
    Reaches,
    /// And no ban on observation stops it.
    Observes,
}

/// The places of a frame.
pub(crate) mod slot {
    pub const US: u8 = 0;
    pub const MOVER: u8 = 1;
    pub const VICTIM: u8 = 2;
    pub const FROM: u8 = 3;
    pub const TO: u8 = 4;
    pub const HERE: u8 = 5;
    pub const DEPARTING: u8 = 6;
    pub const PARTNER: u8 = 7;
    pub const PARTNER_TO: u8 = 8;
    pub const EN_PASSANT: u8 = 9;
    pub const TRIAL: u8 = 10;
    /// The truths that the move remembers, a bit each.
    pub const LABELS: u8 = 11;
    /// The rest hold the variables of queries.
    pub const LOCALS: u8 = 12;
    pub const COUNT: u8 = 16;
    /// Borrowed by an analysis, which runs nothing, to stand for a piece.
    pub const SUBJECT: u8 = PARTNER_TO;
}

/// The values that a rule's names stand for during one move.
#[derive(Clone)]
pub(crate) struct Frame([i64; slot::COUNT as usize]);

impl Frame {
    #[inline(always)]
    pub fn new(us: Side) -> Frame {
        let nowhere = NOWHERE.into();
        Frame([
            us as i64, NOBODY, NOBODY, nowhere, nowhere, nowhere, NOBODY, NOBODY, nowhere, 0, 0, 0, 0, 0, 0,
            0,
        ])
    }

    #[inline(always)]
    pub fn us(&self) -> Side {
        Side::from_bit(self[slot::US] as u32)
    }

    /// For a piece that sets out from `from`.
    #[inline(always)]
    pub fn of(mover: crate::board::Piece, from: Square) -> Frame {
        let mut frame = Frame::new(mover.side());
        (frame[slot::MOVER], frame[slot::DEPARTING], frame[slot::FROM]) =
            (mover.on(from), mover.on(from), from.into());
        frame
    }
}

impl std::ops::Index<u8> for Frame {
    type Output = i64;

    #[inline(always)]
    fn index(&self, slot: u8) -> &i64 {
        &self.0[usize::from(slot % slot::COUNT)]
    }
}

impl std::ops::IndexMut<u8> for Frame {
    #[inline(always)]
    fn index_mut(&mut self, slot: u8) -> &mut i64 {
        &mut self.0[usize::from(slot % slot::COUNT)]
    }
}

/// What an expression depends on: slots of the frame, and parts of the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Reads(u32);

impl Reads {
    pub const NOTHING: Reads = Reads(0);
    pub const BOARD: Reads = Reads(1 << 16);
    pub const MEMORY: Reads = Reads(1 << 17);
    /// Whether some piece is unmoved. It comes with the slot or the square that holds the piece.
    pub const UNMOVED: Reads = Reads(1 << 19);
    /// What a path remembers.
    pub const NOTES: Reads = Reads(1 << 20);
    /// The ends of the last move. It comes with `MEMORY`.
    pub const LAST_MOVE: Reads = Reads(1 << 21);
    /// The board, the memories, and whether a side is in check or can move.
    pub const POSITION: Reads = Reads(7 << 16);
    pub const LOCALS: Reads = Reads((1 << slot::COUNT) - (1 << slot::LOCALS));

    pub const fn slots(slots: &[u8]) -> Reads {
        let (mut bits, mut index) = (0, 0);
        while index < slots.len() {
            bits |= 1 << slots[index];
            index += 1;
        }
        Reads(bits)
    }

    pub const fn and(self, other: Reads) -> Reads {
        Reads(self.0 | other.0)
    }

    pub fn any(self, of: Reads) -> bool {
        self.0 & of.0 != 0
    }

    pub fn only(self, of: Reads) -> bool {
        self.0 & !of.0 & !Reads::UNMOVED.0 & !Reads::LAST_MOVE.0 == 0
    }

    pub fn slot(self, slot: u8) -> bool {
        self.any(Reads::slots(&[slot]))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Op {
    Const(i64),
    Squares(Arc<Wide>),
    Slot(u8),
    /// Where a link leads from each square.
    Link(Arc<[Square]>),
    If,
    /// A list of kinds, some of which may be that of `nobody`. The compiler writes out whatever uses one.
    Kinds,
    // Truths and numbers
    Not,
    And,
    Or,
    Equal,
    Less,
    Add,
    Subtract,
    Multiply,
    Quotient,
    Remainder,
    // Pieces
    KindOf,
    SideOf,
    SquareOf,
    Field(Field),
    NewPiece,
    /// A piece with another value in this field.
    With(Field),
    Unpromoted,
    // Squares and vectors
    File,
    Rank,
    SquareAt,
    Offset,
    Vector,
    Length,
    Nearest,
    // Sets of squares
    Contains,
    Any,
    Size,
    Single,
    Union,
    Intersection,
    Difference,
    Files,
    Ranks,
    Own,
    Neighbours,
    Starts,
    FilesOf,
    Shifted,
    Ray,
    /// The squares of a set that pass a test. The slot holds each in turn, or the piece on it.
    Filter {
        slot: u8,
        pieces: bool,
    },
    /// The squares of a set, and those that a second one has with any of them in the slot, and so on.
    Spread(u8),

    // The position
    PieceOn,
    OfKind,
    OfSide,
    OfSidedKind(SidedKind),
    Occupied,
    Royals,
    /// The pieces of which this attribute is true.
    Having(Field),
    Buried,
    ToMove,
    Memory(usize),
    Note(usize),
    /// The squares of the victims of the move that is being scored.
    Taken,
    /// Where the last move began (0) or ended (1).
    Last(usize),
    /// To a capture that has these labels.
    Exposed(u8),
    /// A test, asked with a piece on a square.
    Supposing,
    InCheck,
    Attacked,
    CanMove,
    Destinations,
    Walls,
    InHand,
    HandSize,
    /// The pieces of a set that bear on a square.
    Watchers(Layer),
    /// The squares of a set that some piece of another bears on.
    Watched(Layer),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    pub op: Op,
    pub ty: Type,
    pub reads: Reads,
    /// How many terms it has, as far as that fits here.
    pub terms: u16,
    pub args: Box<[Code]>,
}

impl Op {
    /// The slot that holds one square or piece after another while this argument is evaluated.
    pub fn variable(&self, argument: usize) -> Option<u8> {
        if let (&Op::Filter { slot, .. } | &Op::Spread(slot), 1) = (self, argument) {
            Some(slot)
        } else {
            None
        }
    }

    pub fn reads(&self) -> Reads {
        match *self {
            Op::Slot(slot) => Reads::slots(&[slot]),
            Op::Field(Field::UNMOVED) => Reads::UNMOVED,
            Op::Memory(_) | Op::InHand | Op::HandSize => Reads::MEMORY,
            Op::Note(_) => Reads::NOTES,
            Op::Taken => Reads::slots(&[slot::VICTIM]),
            Op::Last(_) => Reads::MEMORY.and(Reads::LAST_MOVE),
            Op::InCheck | Op::CanMove => Reads::POSITION,
            Op::Walls | Op::Supposing => Reads::BOARD,
            Op::Watchers(_) | Op::Watched(_) | Op::Attacked | Op::Exposed(_) | Op::Destinations => {
                Reads::BOARD.and(Reads::MEMORY)
            }
            Op::PieceOn
            | Op::OfKind
            | Op::OfSide
            | Op::OfSidedKind(_)
            | Op::Occupied
            | Op::Royals
            | Op::Having(_)
            | Op::Buried
            | Op::ToMove => Reads::BOARD,
            Op::Filter { pieces: true, .. } => Reads::BOARD,
            _ => Reads::NOTHING,
        }
    }
}

impl Code {
    pub fn new(op: Op, ty: Type, args: impl Into<Box<[Code]>>) -> Code {
        let args = args.into();
        let mut reads = op.reads();
        for (index, arg) in args.iter().enumerate() {
            reads.0 |= arg.reads.0 & !op.variable(index).map_or(0, |slot| 1 << slot);
        }
        let terms = args.iter().fold(1u16, |all, arg| all.saturating_add(arg.terms));
        Code { op, ty, reads, terms, args }
    }

    pub fn constant(ty: Type, value: i64) -> Code {
        Code::new(Op::Const(value), ty, [])
    }

    pub fn truth(value: bool) -> Code {
        Code::constant(Type::Truth, value.into())
    }

    pub fn squares(set: Wide) -> Code {
        Code::new(Op::Squares(Arc::new(set)), Type::Squares, [])
    }

    /// Where a link leads from this square.
    pub fn along(self, link: &[Square]) -> Code {
        self.apply(Op::Link(link.into()), Type::Square)
    }

    pub fn slot(slot: u8, ty: Type) -> Code {
        Code::new(Op::Slot(slot), ty, [])
    }

    pub fn apply(self, op: Op, ty: Type) -> Code {
        Code::new(op, ty, [self])
    }

    /// A test on two values.
    pub fn test(self, op: Op, other: Code) -> Code {
        Code::new(op, Type::Truth, [self, other])
    }

    pub fn exists(self) -> Code {
        self.apply(Op::Field(Field::PRESENT), Type::Truth)
    }

    pub fn negated(self) -> Code {
        match self.value() {
            Some(value) => Code::truth(value == 0),
            None if self.op == Op::Not => self.args.into_vec().remove(0),
            None => self.apply(Op::Not, Type::Truth),
        }
    }

    pub fn and(self, other: Code) -> Code {
        match (self.value(), other.value()) {
            (Some(0), _) | (_, Some(1)) => self,
            (_, Some(0)) | (Some(_), _) => other,
            _ => self.test(Op::And, other),
        }
    }

    pub fn or(self, other: Code) -> Code {
        match (self.value(), other.value()) {
            (Some(1), _) | (_, Some(0)) => self,
            (_, Some(1)) | (Some(_), _) => other,
            _ => self.test(Op::Or, other),
        }
    }

    pub fn value(&self) -> Option<i64> {
        if let Op::Const(value) = self.op { Some(value) } else { None }
    }

    pub fn is_false(&self) -> bool {
        self.value() == Some(0)
    }

    pub fn is_true(&self) -> bool {
        self.value() == Some(1)
    }

    pub fn is_slot(&self, slot: u8) -> bool {
        self.op == Op::Slot(slot)
    }

    /// Whether it has a term for which this holds.
    pub fn has(&self, test: &impl Fn(&Code) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.has(test))
    }

    /// Whether this is `mover.unmoved`.
    pub fn is_unmoved_test(&self) -> bool {
        self.op == Op::Field(Field::UNMOVED) && self.args[0].is_slot(slot::MOVER)
    }

    /// For whose movement a piece has: false if that is plainly no kind and no piece.
    pub fn may_lend(&self) -> bool {
        self.value() != Some(NO_KIND) && self.op != Code::squares(Set::EMPTY).op
    }

    /// The square of a piece. That of `piece-on(s)` is `s`, even if nothing stands there yet.
    pub fn whereabouts(&self) -> Code {
        match self.op {
            Op::PieceOn => self.args[0].clone(),
            _ => self.clone().apply(Op::SquareOf, Type::Square),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.args.iter().map(Code::size).sum::<usize>()
    }

    /// At most how many terms one evaluation visits, on a board of so many squares.
    pub fn cost(&self, squares: usize) -> usize {
        let rounds = |index| if self.op.variable(index).is_some() { squares } else { 1 };
        let costs =
            self.args.iter().enumerate().map(|(index, arg)| arg.cost(squares).saturating_mul(rounds(index)));
        costs.fold(1, usize::saturating_add)
    }

    /// The parts of a chain of `op`, such as the tests that an `and` joins.
    pub fn parts<'a>(&'a self, op: &Op) -> Vec<&'a Code> {
        if self.op == *op { self.args.iter().flat_map(|arg| arg.parts(op)).collect() } else { vec![self] }
    }
}
