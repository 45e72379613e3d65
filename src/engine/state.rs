//! What stands where, and a journal by which any change can be taken back.

use super::Move;
use super::errand::Notes;
use crate::board::{Board, MAX_KINDS, NOWHERE, Piece, Set, Side, SidedKind, Square};

/// The piece that has just passed some squares on which it may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Passing {
    pub passer: Square,
    /// The first and the last of those squares.
    pub trail: [Square; 2],
    /// Who moved it. An effect may since have changed its side.
    pub side: Side,
}

impl Passing {
    pub const NONE: Passing = Passing { passer: NOWHERE, trail: [NOWHERE; 2], side: Side::White };

    #[inline(always)]
    pub fn after(mv: Move, side: Side) -> Passing {
        if mv.is(Move::TRAIL) { Passing { passer: mv.to, trail: mv.via, side } } else { Passing::NONE }
    }

    #[inline(always)]
    pub fn squares<S: Set>(self, board: &Board) -> S {
        let [first, last] = self.trail;
        if first == last { S::of_any(first) } else { S::gather(board.line(first, last)) }
    }
}

/// A position as plain data, whatever the size of the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub pieces: Vec<Piece>,
    pub turn: Side,
    pub passing: Passing,
    /// Where the last move began and ended.
    pub last: [Square; 2],
    pub memory: Vec<i64>,
    /// Each form that is in hand, in order, with its count.
    pub hands: Vec<(SidedKind, u16)>,
    /// The first buried first.
    pub buried: Vec<(Square, Piece)>,
}

impl Setup {
    /// A capture en passant is open only to the side that did not pass.
    pub fn with_turn(self, turn: Side) -> Setup {
        Setup { passing: if self.passing.side == turn { Passing::NONE } else { self.passing }, turn, ..self }
    }
}

#[derive(Clone, Copy)]
enum Change {
    Square { square: Square, old: Piece, new: Piece },
    Memory { index: u16, old: i64 },
    Hand { sided: SidedKind, old: u16 },
    Buried,
    Dug { index: u16, square: Square, piece: Piece },
}

/// A moment to rewind to.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    changes: u32,
    turn: Side,
    passing: Passing,
    last: [Square; 2],
}

/// What a plain move overwrites.
#[derive(Clone, Copy)]
pub(super) struct Overwritten<S> {
    pub mover: Piece,
    pub victim: Piece,
    royals: S,
    unmoved: S,
    passing: Passing,
    last: [Square; 2],
}

#[derive(Clone)]
pub(super) struct State<S> {
    /// Long enough for `NOWHERE`, where nothing ever stands.
    pieces: [Piece; 512],
    sided_kinds: [S; 2 * MAX_KINDS],
    sides: [S; 2],
    pub walls: S,
    pub hands: [u16; 2 * MAX_KINDS],
    pub royals: S,
    pub unmoved: S,
    pub turn: Side,
    pub passing: Passing,
    pub last: [Square; 2],
    /// Those of the path that is being walked.
    pub notes: Notes<S>,
    pub memory: Vec<i64>,
    pub buried: Vec<(Square, Piece)>,
    journal: Vec<Change>,
}

impl<S: Set> State<S> {
    pub fn new(setup: &Setup) -> State<S> {
        let mut state = State {
            pieces: [Piece::NONE; 512],
            sided_kinds: [S::EMPTY; 2 * MAX_KINDS],
            sides: [S::EMPTY; 2],
            walls: S::EMPTY,
            hands: [0; 2 * MAX_KINDS],
            royals: S::EMPTY,
            unmoved: S::EMPTY,
            turn: setup.turn,
            passing: setup.passing,
            last: setup.last,
            notes: Notes::new(),
            memory: setup.memory.clone(),
            buried: setup.buried.clone(),
            journal: Vec::new(),
        };
        setup.pieces.iter().enumerate().for_each(|(square, &piece)| state.write(square as Square, piece));
        setup.hands.iter().for_each(|&(sided, count)| state.hands[sided.index()] = count);
        state
    }

    pub fn setup(&self, board: &Board) -> Setup {
        let (pieces, memory, buried) =
            (self.pieces[..board.size()].to_vec(), self.memory.clone(), self.buried.clone());
        let sided_kinds = Side::BOTH
            .into_iter()
            .flat_map(|side| (0..MAX_KINDS).map(move |kind| SidedKind::new(kind as u8, side)));
        let hands = sided_kinds
            .map(|sided| (sided, self.hands[sided.index()]))
            .filter(|&(_, count)| count > 0)
            .collect();
        Setup { pieces, hands, turn: self.turn, passing: self.passing, last: self.last, memory, buried }
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Piece {
        self.pieces[usize::from(square) % 512]
    }

    #[inline(always)]
    pub fn of_sided_kind(&self, sided: SidedKind) -> S {
        self.sided_kinds[sided.index()]
    }

    /// A side's pieces, by kind.
    #[inline(always)]
    pub fn kinds(&self, side: Side) -> &[S] {
        &self.sided_kinds[side as usize * MAX_KINDS..][..MAX_KINDS]
    }

    #[inline(always)]
    pub fn of_side(&self, side: Side) -> S {
        self.sides[side as usize]
    }

    #[inline(always)]
    pub fn occupied(&self) -> S {
        self.men() | self.walls
    }

    /// The squares of both sides' pieces.
    #[inline(always)]
    pub fn men(&self) -> S {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn royals_of(&self, side: Side) -> S {
        self.royals & self.of_side(side)
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: S) {
        self.sided_kinds[piece.sided_kind().index()] ^= squares;
        self.sides[piece.side() as usize] ^= squares;
    }

    #[inline(always)]
    fn write(&mut self, square: Square, piece: Piece) {
        let (old, bit) =
            (std::mem::replace(&mut self.pieces[usize::from(square) % 512], piece), S::of(square));
        let when = |test: bool| if test { bit } else { S::EMPTY };
        self.toggle(old, when(old.is_man()));
        self.toggle(piece, when(piece.is_man()));
        self.walls = self.walls & !bit | when(piece == Piece::WALL);
        self.royals = self.royals & !bit | when(piece.is_royal());
        self.unmoved = self.unmoved & !bit | when(piece.is_unmoved());
    }

    /// `square` must be on the board.
    #[inline(always)]
    pub fn set(&mut self, square: Square, new: Piece) {
        self.journal.push(Change::Square { square, old: self.at(square), new });
        self.write(square, new);
    }

    pub fn remember(&mut self, index: usize, value: i64) {
        let old = std::mem::replace(&mut self.memory[index], value);
        self.journal.push(Change::Memory { index: index as u16, old });
    }

    /// False if there are too few to take out.
    pub fn change_hand(&mut self, sided: SidedKind, change: i16) -> bool {
        let old = self.hands[sided.index()];
        self.journal.push(Change::Hand { sided, old });
        self.hands[sided.index()] = old.saturating_add_signed(change);
        change > 0 || old > 0
    }

    pub fn bury(&mut self, square: Square, piece: Piece) {
        self.buried.push((square, piece));
        self.journal.push(Change::Buried);
    }

    pub fn dig(&mut self, square: Square) -> Option<Piece> {
        let index = self.buried.iter().position(|&(at, _)| at == square)?;
        let piece = self.buried.remove(index).1;
        self.journal.push(Change::Dug { index: index as u16, square, piece });
        Some(piece)
    }

    #[inline(always)]
    pub fn moment(&self) -> Moment {
        Moment { changes: self.journal.len() as u32, turn: self.turn, passing: self.passing, last: self.last }
    }

    #[inline(never)]
    pub fn rewind(&mut self, to: Moment) {
        while self.journal.len() > to.changes as usize {
            match self.journal.pop() {
                Some(Change::Square { square, old, .. }) => self.write(square, old),
                Some(Change::Memory { index, old }) => self.memory[usize::from(index)] = old,
                Some(Change::Hand { sided, old }) => self.hands[sided.index()] = old,
                Some(Change::Dug { index, square, piece }) => {
                    self.buried.insert(index.into(), (square, piece))
                }
                Some(Change::Buried) | None => drop(self.buried.pop()),
            }
        }
        (self.turn, self.passing, self.last) = (to.turn, to.passing, to.last);
    }

    /// The squares written since a moment, each with its old and its new piece.
    pub fn writes_since(&self, moment: Moment) -> impl Iterator<Item = (Square, Piece, Piece)> {
        self.journal[moment.changes as usize..].iter().filter_map(|change| match *change {
            Change::Square { square, old, new } => Some((square, old, new)),
            _ => None,
        })
    }

    /// Plays a move to another square that has no effects, without the journal.
    #[inline(always)]
    pub fn slide(&mut self, mv: Move) -> Overwritten<S> {
        let (mover, victim) = (self.at(mv.from), self.at(mv.to));
        let old = Overwritten {
            mover,
            victim,
            royals: self.royals,
            unmoved: self.unmoved,
            passing: self.passing,
            last: self.last,
        };
        let (to, both) = (S::of(mv.to), S::of(mv.from) | S::of(mv.to));
        self.toggle(victim, if victim.exists() { to } else { S::EMPTY });
        self.toggle(mover, both);
        self.pieces[usize::from(mv.from) % 512] = Piece::NONE;
        self.pieces[usize::from(mv.to) % 512] = mover.moved();
        self.royals = self.royals & !both | if mover.is_royal() { to } else { S::EMPTY };
        self.unmoved &= !both;
        self.last = [mv.from, mv.to];
        (self.turn, self.passing) = (self.turn.opponent(), Passing::after(mv, self.turn));
        old
    }

    #[inline(always)]
    pub fn slide_back(&mut self, mv: Move, old: Overwritten<S>) {
        self.toggle(old.mover, S::of(mv.from) | S::of(mv.to));
        self.toggle(old.victim, if old.victim.exists() { S::of(mv.to) } else { S::EMPTY });
        self.pieces[usize::from(mv.from) % 512] = old.mover;
        self.pieces[usize::from(mv.to) % 512] = old.victim;
        (self.royals, self.unmoved, self.last) = (old.royals, old.unmoved, old.last);
        (self.turn, self.passing) = (self.turn.opponent(), old.passing);
    }
}
