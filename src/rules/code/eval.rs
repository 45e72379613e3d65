//! Runs an expression against a position.

use std::sync::atomic::Ordering::Relaxed;

use super::{Code, Frame, Layer, NO_KIND, NO_SIDE, Op, Type, pack, unpack};
use crate::board::{Kind, NOBODY, NOWHERE, Piece, Set, Side, SidedKind, Square, Wide};
use crate::rules::Setting;

/// The terms that loops may go through: for one position, and in all to prepare a game's tables.
pub(crate) const MAX_WORK: usize = 50_000_000;

/// What an expression can ask about a position.
pub(crate) trait World {
    type Set: Set;

    fn setting(&self) -> &Setting;
    /// Counts the work of a loop. False if that is too much, and the loop is to be left out.
    fn spend(&mut self, terms: usize) -> bool;
    /// No piece for `NOWHERE`.
    fn at(&self, square: Square) -> Piece;
    fn of_sided_kind(&self, sided: SidedKind) -> Self::Set;
    fn of_side(&self, side: Side) -> Self::Set;
    fn royals(&self) -> Self::Set;
    fn buried(&self) -> Self::Set;
    fn turn(&self) -> Side;
    fn memory(&self, index: usize) -> i64;
    /// What the path that is being walked remembers. A square is a set of one, and a truth any set or none.
    fn note(&self, index: usize) -> Self::Set;
    fn taken(&self) -> Self::Set;
    fn last_move(&self) -> [Square; 2];
    /// Whether an enemy could take this piece if it went from `from`, which may be `NOWHERE`, to `to`.
    fn is_exposed(&mut self, piece: Piece, from: Square, to: Square, labels: u8) -> bool;
    /// Asks something with a piece, or with none, on a square of the board.
    fn supposing(&mut self, piece: Piece, square: Square, ask: impl FnOnce(&mut Self) -> bool) -> bool;
    fn walls(&self) -> Self::Set;
    fn in_hand(&self, sided: SidedKind) -> u16;
    fn in_check(&mut self, side: Side) -> bool;
    /// Whether an enemy could take the piece on this square, its own safety aside.
    fn is_attacked(&mut self, square: Square) -> bool;
    fn can_move(&mut self, side: Side, from: Self::Set, to: Self::Set) -> bool;
    /// The empty squares that the piece on this one reaches.
    fn destinations(&mut self, from: Square) -> Self::Set;
    /// The pieces of `among` that bear on `target`, whatever stands there.
    fn watchers(&mut self, layer: Layer, among: Self::Set, target: Square) -> Self::Set;
    fn watched(&mut self, layer: Layer, targets: Self::Set, by: Self::Set) -> Self::Set;
}

/// An empty board, for expressions that do not read the position.
pub(crate) struct Blank<'a>(pub &'a Setting);

#[rustfmt::skip]
impl World for Blank<'_> {
    type Set = Wide;

    fn setting(&self) -> &Setting { self.0 }
    fn spend(&mut self, terms: usize) -> bool { self.0.work.fetch_add(terms, Relaxed) + terms <= MAX_WORK }
    fn at(&self, _: Square) -> Piece { Piece::NONE }
    fn of_sided_kind(&self, _: SidedKind) -> Wide { Wide::EMPTY }
    fn of_side(&self, _: Side) -> Wide { Wide::EMPTY }
    fn royals(&self) -> Wide { Wide::EMPTY }
    fn buried(&self) -> Wide { Wide::EMPTY }
    fn turn(&self) -> Side { Side::White }
    fn memory(&self, _: usize) -> i64 { 0 }
    fn note(&self, _: usize) -> Wide { Wide::EMPTY }
    fn taken(&self) -> Wide { Wide::EMPTY }
    fn last_move(&self) -> [Square; 2] { [NOWHERE; 2] }
    fn is_exposed(&mut self, _: Piece, _: Square, _: Square, _: u8) -> bool { false }
    fn supposing(&mut self, _: Piece, _: Square, _: impl FnOnce(&mut Self) -> bool) -> bool { false }
    fn walls(&self) -> Wide { Wide::EMPTY }
    fn in_hand(&self, _: SidedKind) -> u16 { 0 }
    fn in_check(&mut self, _: Side) -> bool { false }
    fn is_attacked(&mut self, _: Square) -> bool { false }
    fn can_move(&mut self, _: Side, _: Wide, _: Wide) -> bool { false }
    fn destinations(&mut self, _: Square) -> Wide { Wide::EMPTY }
    fn watchers(&mut self, _: Layer, _: Wide, _: Square) -> Wide { Wide::EMPTY }
    fn watched(&mut self, _: Layer, _: Wide, _: Wide) -> Wide { Wide::EMPTY }
}

pub(crate) fn side(value: i64) -> Option<Side> {
    (value != NO_SIDE).then(|| Side::from_bit(value as u32))
}

pub(crate) fn sided_kind(kind: i64, of: i64) -> Option<SidedKind> {
    side(of).filter(|_| kind != NO_KIND).map(|side| SidedKind::new(kind as Kind, side))
}

impl Code {
    #[inline(always)]
    pub fn holds<W: World>(&self, world: &mut W, frame: &mut Frame) -> bool {
        self.eval(world, frame) != 0
    }

    #[inline(always)]
    pub fn square<W: World>(&self, world: &mut W, frame: &mut Frame) -> Square {
        self.eval(world, frame) as Square
    }

    /// The value of anything but a set of squares. Leaves are most of a tree, so they take no call.
    #[inline(always)]
    pub fn eval<W: World>(&self, world: &mut W, frame: &mut Frame) -> i64 {
        match self.op {
            Op::Const(value) => value,
            Op::Slot(slot) => frame[slot],
            _ => self.compute(world, frame),
        }
    }

    fn compute<W: World>(&self, world: &mut W, frame: &mut Frame) -> i64 {
        let args = &*self.args;
        macro_rules! arg {
            ($index:expr) => {
                args[$index].eval(world, frame)
            };
        }
        match &self.op {
            Op::Link(link) => link.get(arg!(0) as usize).copied().unwrap_or(NOWHERE).into(),
            Op::If => args[if arg!(0) != 0 { 1 } else { 2 }].eval(world, frame),
            Op::Not => (arg!(0) == 0).into(),
            Op::And => (arg!(0) != 0 && arg!(1) != 0).into(),
            Op::Or => (arg!(0) != 0 || arg!(1) != 0).into(),
            Op::Equal => (arg!(0) == arg!(1)).into(),
            Op::Less => (arg!(0) < arg!(1)).into(),
            Op::KindOf => {
                Some(Piece(arg!(0) as u32)).filter(|it| it.is_man()).map_or(NO_KIND, |it| it.kind().into())
            }
            Op::SideOf => {
                Some(Piece(arg!(0) as u32)).filter(|it| it.is_man()).map_or(NO_SIDE, |it| it.side() as i64)
            }
            Op::SquareOf => arg!(0) >> 32,
            Op::Field(field) => match Piece(arg!(0) as u32) {
                Piece::NONE => self.ty.blank(),
                piece => piece.get(*field).into(),
            },
            Op::Contains => args[0].operand(world, frame).has(arg!(1) as Square).into(),
            Op::Any => match args[0].op {
                Op::Filter { .. } => !args[0].filter(world, frame, true).is_empty(),
                _ => !args[0].operand(world, frame).is_empty(),
            }
            .into(),
            Op::PieceOn => {
                let square = arg!(0) as Square;
                world.at(square).on(square)
            }
            Op::Memory(index) => world.memory(*index),
            _ => self.compute_rare(world, frame),
        }
    }

    /// Kept apart so that the common operations have a small stack frame.
    #[inline(never)]
    fn compute_rare<W: World>(&self, world: &mut W, frame: &mut Frame) -> i64 {
        let mut values = [0; 2];
        for (value, arg) in values.iter_mut().zip(&self.args).filter(|(_, arg)| arg.ty != Type::Squares) {
            *value = arg.eval(world, frame);
        }
        let [a, b] = values;
        let board = &world.setting().board;
        let squared = |(right, up): (i64, i64)| right * right + up * up;
        match self.op {
            Op::Add => a.wrapping_add(b),
            Op::Subtract => a.wrapping_sub(b),
            Op::Multiply => a.wrapping_mul(b),
            Op::Quotient => a.checked_div_euclid(b).unwrap_or(0),
            Op::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
            Op::NewPiece => {
                sided_kind(a, b).map_or(NOBODY, |sided| world.setting().new_piece(sided).on(NOWHERE))
            }
            Op::File => board.coordinates(a as Square).map_or(0, |(file, _)| file + 1),
            Op::Rank => board.coordinates(a as Square).map_or(0, |(_, rank)| rank + 1),
            Op::SquareAt => board.at(a.wrapping_sub(1), b.wrapping_sub(1)).into(),
            Op::Offset => board.offset(a as Square, unpack(b)).into(),
            Op::Vector => pack(board.vector(b as Square, a as Square)),
            Op::Length => squared(unpack(a)),
            Op::Nearest => {
                let squares = self.args[0].set(world, frame).squares();
                let distance = |&square: &Square| squared(world.setting().board.vector(b as Square, square));
                squares.min_by_key(distance).unwrap_or(NOWHERE).into()
            }
            Op::With(field) => world.setting().altered(a, field, b),
            Op::Size => self.args[0].set(world, frame).len().into(),
            Op::Unpromoted => world.setting().unpromoted.get(a as usize).map_or(NO_KIND, |&kind| kind.into()),
            Op::InHand => sided_kind(a, b).map_or(0, |sided| world.in_hand(sided).into()),
            Op::HandSize => (0..world.setting().kinds.len() as i64)
                .filter_map(|kind| sided_kind(kind, a))
                .map(|sided| i64::from(world.in_hand(sided)))
                .sum(),
            Op::Attacked => (world.at(a as Square).is_man() && world.is_attacked(a as Square)).into(),
            Op::CanMove => {
                let (from, to) = (self.args[1].set(world, frame), self.args[2].set(world, frame));
                side(a).is_some_and(|side| world.can_move(side, from, to)).into()
            }
            Op::ToMove => world.turn() as i64,
            Op::Note(index) if self.ty == Type::Truth => (!world.note(index).is_empty()).into(),
            Op::Note(index) => world.note(index).squares().next().unwrap_or(NOWHERE).into(),
            Op::Last(end) => world.last_move()[end].into(),
            Op::Exposed(labels) => {
                let ((piece, from), to) = (Piece::from_value(a), b as Square);
                (piece.is_man() && to != NOWHERE && world.is_exposed(piece, from, to, labels)).into()
            }
            Op::Supposing if b as Square == NOWHERE => 0,
            Op::Supposing => {
                world.supposing(Piece(a as u32), b as Square, |it| self.args[2].holds(it, frame)).into()
            }
            Op::InCheck => side(a).is_some_and(|side| world.in_check(side)).into(),
            _ => unreachable!("{:?} was typed as a scalar", self.op),
        }
    }

    /// As `set`, but the commonest operands take no call.
    #[inline(always)]
    fn operand<W: World>(&self, world: &mut W, frame: &mut Frame) -> W::Set {
        match (&self.op, &*self.args) {
            (Op::Royals, _) => world.royals(),
            (Op::OfSide, [Code { op: Op::Const(of), .. }]) => {
                side(*of).map_or(W::Set::EMPTY, |side| world.of_side(side))
            }
            (Op::Single, [Code { op: Op::Slot(slot), .. }]) => W::Set::of_any(frame[*slot] as Square),
            _ => self.set(world, frame),
        }
    }

    pub fn set<W: World>(&self, world: &mut W, frame: &mut Frame) -> W::Set {
        let args = &*self.args;
        match &self.op {
            Op::Squares(wide) => W::Set::narrowed(wide),
            Op::If => args[if args[0].holds(world, frame) { 1 } else { 2 }].set(world, frame),
            Op::Single => W::Set::of_any(args[0].square(world, frame)),
            Op::Union => args[0].operand(world, frame) | args[1].operand(world, frame),
            Op::Intersection => args[0].operand(world, frame) & args[1].operand(world, frame),
            Op::Difference => args[0].operand(world, frame) & !args[1].operand(world, frame),
            Op::Neighbours => {
                let around = args[0]
                    .operand(world, frame)
                    .squares()
                    .map(|square| &world.setting().neighbours[usize::from(square)]);
                around.fold(W::Set::EMPTY, |all, wide| all | W::Set::narrowed(wide))
            }
            Op::Filter { .. } => self.filter(world, frame, false),
            Op::OfKind => match args[0].eval(world, frame) {
                NO_KIND => W::Set::EMPTY,
                kind => {
                    world.of_sided_kind(SidedKind::new(kind as Kind, Side::White))
                        | world.of_sided_kind(SidedKind::new(kind as Kind, Side::Black))
                }
            },
            Op::OfSide => side(args[0].eval(world, frame)).map_or(W::Set::EMPTY, |side| world.of_side(side)),
            Op::Occupied => world.of_side(Side::White) | world.of_side(Side::Black) | world.walls(),
            Op::OfSidedKind(sided) => world.of_sided_kind(*sided),
            Op::Royals => world.royals(),
            Op::Watchers(layer) => match (args[0].set(world, frame), args[1].square(world, frame)) {
                (among, target) if among.is_empty() || target == NOWHERE => W::Set::EMPTY,
                (among, target) => world.watchers(*layer, among, target),
            },
            Op::Watched(layer) => {
                let (targets, by) = (args[0].set(world, frame), args[1].set(world, frame));
                world.watched(*layer, targets, by)
            }
            _ => self.set_rare(world, frame),
        }
    }

    #[inline(never)]
    fn set_rare<W: World>(&self, world: &mut W, frame: &mut Frame) -> W::Set {
        let args = &*self.args;
        match self.op {
            Op::Files | Op::Ranks => {
                let range = args[0].eval(world, frame)..=args[1].eval(world, frame);
                let lines = (1..).zip(&world.setting().lines[usize::from(self.op == Op::Ranks)]);
                lines
                    .filter(|(number, _)| range.contains(number))
                    .fold(W::Set::EMPTY, |all, (_, line)| all | W::Set::narrowed(line))
            }
            Op::FilesOf => {
                let set = args[0].set(world, frame);
                let files = world.setting().lines[0].iter().map(W::Set::narrowed);
                files.filter(|file| file.meets(set)).fold(W::Set::EMPTY, |all, file| all | file)
            }
            Op::Shifted => {
                let (set, vector) = (args[0].set(world, frame), unpack(args[1].eval(world, frame)));
                W::Set::gather(set.squares().map(|square| world.setting().board.offset(square, vector)))
            }
            Op::Ray => {
                let (from, vector) = (args[0].square(world, frame), unpack(args[1].eval(world, frame)));
                let (through, board) = (args[2].set(world, frame), &world.setting().board);
                let squares = std::iter::successors(Some(from), |&square| Some(board.offset(square, vector)));
                W::Set::gather(squares.skip(1).take_while(|&square| square != from && through.has(square)))
            }
            Op::Destinations => match args[0].square(world, frame) {
                from if world.at(from).is_man() => world.destinations(from),
                _ => W::Set::EMPTY,
            },
            Op::Walls => world.walls(),
            Op::Having(field) => (world.of_side(Side::White) | world.of_side(Side::Black))
                .such_that(|it| world.at(it).get(field) != 0),
            Op::Note(index) => world.note(index),
            Op::Taken => world.taken(),
            Op::Own => match (args[0].set(world, frame), side(args[1].eval(world, frame))) {
                (set, Some(side)) => {
                    W::Set::gather(set.squares().map(|square| world.setting().board.own(square, side)))
                }
                (_, None) => W::Set::EMPTY,
            },
            Op::Starts => sided_kind(args[0].eval(world, frame), args[1].eval(world, frame))
                .map_or(W::Set::EMPTY, |sided| W::Set::narrowed(&world.setting().starts[sided])),
            Op::Buried => world.buried(),
            Op::Spread(slot) => {
                let (outer, start) = (frame[slot], args[0].set(world, frame));
                let found = start.spread(|square| {
                    frame[slot] = square.into();
                    if world.spend(args[1].terms.into()) { args[1].set(world, frame) } else { W::Set::EMPTY }
                });
                frame[slot] = outer;
                found
            }
            _ => unreachable!("{:?} was typed as a set", self.op),
        }
    }

    fn filter<W: World>(&self, world: &mut W, frame: &mut Frame, one_will_do: bool) -> W::Set {
        let Op::Filter { slot, pieces } = self.op else { return W::Set::EMPTY };
        // An argument of a definition may use the same slot as the query that it is evaluated in.
        let outer = frame[slot];
        let (mut passed, domain) = (W::Set::EMPTY, self.args[0].set(world, frame));
        if !world.spend(domain.len() as usize * usize::from(self.args[1].terms)) {
            return passed;
        }
        for square in domain.squares() {
            frame[slot] = if pieces { world.at(square).on(square) } else { square.into() };
            if self.args[1].holds(world, frame) {
                passed |= W::Set::of(square);
                if one_will_do {
                    break;
                }
            }
        }
        frame[slot] = outer;
        passed
    }
}
