//! What stands where, and a journal by which any change can be taken back.

use smallvec::SmallVec;

use super::budget::Budget;
use super::moves::Move;
use crate::board::{Board, Field, MAX_KINDS, NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::rules::Rules;

/// What a path remembers. A square is a set of one, and a truth any set or none.
pub type Notes<S> = SmallVec<[S; 4]>;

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
    /// Each kind and side that is in hand, in order, with its count.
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
    Relocation { from: Square, to: Square, mover: Piece, victim: Piece },
    Side { square: Square, old: Piece },
    Memory { index: u16, old: i64 },
    Hand { sided: SidedKind, old: u16 },
    Buried,
    Captured,
    Dug { index: u16, square: Square, piece: Piece },
}

#[inline(always)]
fn flipped(piece: Piece) -> Piece {
    Piece(piece.0 ^ Field::SIDE.mask())
}

/// A moment to rewind to.
#[derive(Clone, Copy)]
pub struct Moment {
    changes: u32,
    turn: Side,
    passing: Passing,
    last: [Square; 2],
}

/// What a plain move overwrites.
#[derive(Clone, Copy)]
pub struct Overwritten<S> {
    pub mover: Piece,
    pub victim: Piece,
    from: Square,
    to: Square,
    royals: S,
    unmoved: S,
    passing: Passing,
    last: [Square; 2],
}

#[derive(Clone)]
pub struct State<S> {
    /// Long enough for `NOWHERE`, where nothing ever stands.
    pieces: [Piece; 512],
    sided_kinds: [S; 2 * MAX_KINDS],
    sides: [S; 2],
    pub walls: S,
    pub hands: [u16; 2 * MAX_KINDS],
    pub hand_sizes: [u32; 2],
    pub royals: S,
    pub unmoved: S,
    pub neutrals: S,
    /// The bits that make a piece neutral, if the game has any.
    neutral_mask: u32,
    pub turn: Side,
    pub passing: Passing,
    /// How many of the last memories hold earlier passings, and the width of the board that they are on.
    pub passing_slots: u8,
    pub files: u16,
    pub last: [Square; 2],
    /// Those of the path that is being walked.
    pub notes: Notes<S>,
    pub memory: Vec<i64>,
    pub buried: Vec<(Square, Piece)>,
    /// The victims that effects have added to the moves which are in the journal.
    pub captured: Vec<i64>,
    /// Those of the move that a preference is scoring.
    pub scored_victims: S,
    pub budget: Budget,
    journal: Vec<Change>,
}

impl<S: Set> State<S> {
    pub fn of_game(setup: &Setup, rules: &Rules) -> State<S> {
        let mut state = State::new(setup, rules);
        match &rules.setting.players {
            Some(players) if setup.turn == Side::White => state.seat(players.turn(&setup.memory), players),
            Some(players) => state.seat(players.standing_for(setup.turn), players),
            None => state.give_turn(setup.turn, rules),
        }
        state
    }

    fn new(setup: &Setup, rules: &Rules) -> State<S> {
        let mut state = State {
            pieces: [Piece::NONE; 512],
            sided_kinds: [S::EMPTY; 2 * MAX_KINDS],
            sides: [S::EMPTY; 2],
            walls: S::EMPTY,
            hands: [0; 2 * MAX_KINDS],
            hand_sizes: [0; 2],
            royals: S::EMPTY,
            unmoved: S::EMPTY,
            neutrals: S::EMPTY,
            neutral_mask: rules.setting.neutral.map_or(0, Field::mask),
            turn: setup.turn,
            passing: setup.passing,
            passing_slots: rules.passing_slots,
            files: rules.board().files as u16,
            last: setup.last,
            notes: Notes::new(),
            memory: setup.memory.clone(),
            buried: setup.buried.clone(),
            captured: Vec::new(),
            scored_victims: S::EMPTY,
            budget: Budget::default(),
            journal: Vec::new(),
        };
        setup.pieces.iter().enumerate().for_each(|(square, &piece)| state.write(square as Square, piece));
        setup.hands.iter().for_each(|&(sided, count)| state.hold(sided, count));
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

    /// The same position with an empty journal.
    pub fn snapshot(&self) -> State<S> {
        let (memory, buried, budget) = (self.memory.clone(), self.buried.clone(), self.budget.clone());
        State {
            memory,
            buried,
            budget,
            notes: Notes::new(),
            captured: Vec::new(),
            journal: Vec::new(),
            ..*self
        }
    }

    /// Becomes another position of the same game. Only the parts that the game uses are copied.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &State<S>, rules: &Rules) {
        // Every field is named, so that a new one cannot be forgotten here.
        let State {
            pieces,
            sided_kinds,
            sides,
            walls,
            hands,
            hand_sizes,
            royals,
            unmoved,
            neutrals,
            neutral_mask: _,
            turn,
            passing,
            last,
            passing_slots: _,
            files: _,
            notes: _,
            memory,
            buried,
            budget,
            captured: _,
            scored_victims: _,
            journal: _,
        } = other;
        let (squares, kinds) = (rules.board().size(), rules.setting.kinds.len());
        self.pieces[..squares].copy_from_slice(&pieces[..squares]);
        for (own, theirs) in self.sided_kinds.chunks_mut(MAX_KINDS).zip(sided_kinds.chunks(MAX_KINDS)) {
            own[..kinds].copy_from_slice(&theirs[..kinds]);
        }
        if self.hand_sizes.iter().chain(hand_sizes).any(|&size| size > 0) {
            (self.hands, self.hand_sizes) = (*hands, *hand_sizes);
        }
        if !(memory.is_empty() && buried.is_empty() && self.buried.is_empty()) {
            self.memory.clone_from(memory);
            self.buried.clone_from(buried);
        }
        (self.sides, self.walls, self.royals, self.unmoved) = (*sides, *walls, *royals, *unmoved);
        (self.turn, self.passing, self.last, self.budget) = (*turn, *passing, *last, budget.clone());
        self.neutrals = *neutrals;
        self.captured.clear();
        self.journal.clear();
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
        self.note_neutral(square, piece);
    }

    #[inline(always)]
    fn note_neutral(&mut self, square: Square, piece: Piece) {
        if self.neutral_mask != 0 {
            self.neutrals &= !S::of(square);
            self.neutrals.add_if(square, piece.0 & self.neutral_mask != 0);
        }
    }

    /// Gives a piece to the other side. Neutral pieces do so at every move.
    #[inline(always)]
    pub fn change_side(&mut self, square: Square) {
        self.journal.push(Change::Side { square, old: self.at(square) });
        self.flip(square);
    }

    #[inline(always)]
    fn flip(&mut self, square: Square) {
        let (old, new) = (self.at(square), flipped(self.at(square)));
        self.pieces[usize::from(square) % 512] = new;
        self.toggle(old, S::of(square));
        self.toggle(new, S::of(square));
    }

    /// `square` must be on the board.
    #[inline(always)]
    pub fn set(&mut self, square: Square, new: Piece) {
        self.journal.push(Change::Square { square, old: self.at(square), new });
        self.write(square, new);
    }

    /// Takes a piece to another square, in place of any piece that stands there.
    #[inline(always)]
    pub fn relocate(&mut self, from: Square, to: Square) {
        let (mover, victim) = (self.at(from), self.at(to));
        self.journal.push(Change::Relocation { from, to, mover, victim });
        self.carry(from, to, mover, victim);
        self.note_neutral(from, Piece::NONE);
        self.note_neutral(to, mover);
    }

    #[inline(always)]
    fn carry(&mut self, from: Square, to: Square, mover: Piece, victim: Piece) {
        let (arrival, both) = (S::of(to), S::of(from) | S::of(to));
        if victim.exists() {
            self.toggle(victim, arrival);
        }
        self.toggle(mover, both);
        self.pieces[usize::from(from) % 512] = Piece::NONE;
        self.pieces[usize::from(to) % 512] = mover.moved();
        self.royals = self.royals & !both | if mover.is_royal() { arrival } else { S::EMPTY };
        self.unmoved &= !both;
    }

    /// It leaves the royal and the unmoved pieces to its caller.
    #[inline(always)]
    fn carry_back(&mut self, from: Square, to: Square, mover: Piece, victim: Piece) {
        self.toggle(mover, S::of(from) | S::of(to));
        if victim.exists() {
            self.toggle(victim, S::of(to));
        }
        self.pieces[usize::from(from) % 512] = mover;
        self.pieces[usize::from(to) % 512] = victim;
    }

    #[inline(always)]
    fn hold(&mut self, sided: SidedKind, count: u16) {
        let size = &mut self.hand_sizes[sided.side() as usize];
        *size =
            *size + u32::from(count) - u32::from(std::mem::replace(&mut self.hands[sided.index()], count));
    }

    /// Lets expressions read these notes.
    #[inline]
    pub fn recall(&mut self, notes: &[S]) {
        self.notes.clear();
        self.notes.extend_from_slice(notes);
    }

    #[inline]
    pub fn remember(&mut self, index: usize, value: i64) {
        let old = std::mem::replace(&mut self.memory[index], value);
        self.journal.push(Change::Memory { index: index as u16, old });
    }

    /// False if there are too few to take out.
    #[inline]
    pub fn change_hand(&mut self, sided: SidedKind, change: i16) -> bool {
        let old = self.hands[sided.index()];
        self.journal.push(Change::Hand { sided, old });
        self.hold(sided, old.saturating_add_signed(change));
        change > 0 || old > 0
    }

    /// Notes the enemies on these squares as victims. They are still to be removed.
    #[inline]
    pub fn capture(&mut self, squares: S, us: Side) {
        for square in (squares & self.of_side(us.opponent())).squares() {
            self.captured.push(self.at(square).on(square));
            self.journal.push(Change::Captured);
        }
    }

    pub fn bury(&mut self, square: Square, piece: Piece) {
        self.buried.push((square, piece));
        self.journal.push(Change::Buried);
    }

    pub fn dig(&mut self, square: Square, last_first: bool) -> Option<Piece> {
        let mut places = self.buried.iter().map(|it| it.0 == square);
        let index = if last_first { places.rposition(|it| it) } else { places.position(|it| it) }?;
        let piece = self.buried.remove(index).1;
        self.journal.push(Change::Dug { index: index as u16, square, piece });
        Some(piece)
    }

    #[inline(always)]
    pub fn moment(&self) -> Moment {
        Moment { changes: self.journal.len() as u32, turn: self.turn, passing: self.passing, last: self.last }
    }

    #[inline]
    pub fn rewind(&mut self, to: Moment) {
        while self.journal.len() > to.changes as usize {
            match self.journal.pop() {
                Some(Change::Square { square, old, .. }) => self.write(square, old),
                Some(Change::Relocation { from, to, mover, victim }) => {
                    self.carry_back(from, to, mover, victim);
                    let those = |test: fn(Piece) -> bool| {
                        S::of(from).only_if(test(mover)) | S::of(to).only_if(test(victim))
                    };
                    self.royals = self.royals & !S::of(to) | those(Piece::is_royal);
                    self.unmoved |= those(Piece::is_unmoved);
                    self.note_neutral(from, mover);
                    self.note_neutral(to, victim);
                }
                Some(Change::Side { square, .. }) => self.flip(square),
                Some(Change::Memory { index, old }) => self.memory[usize::from(index)] = old,
                Some(Change::Hand { sided, old }) => self.hold(sided, old),
                Some(Change::Dug { index, square, piece }) => {
                    self.buried.insert(index.into(), (square, piece))
                }
                Some(Change::Captured) => drop(self.captured.pop()),
                Some(Change::Buried) | None => drop(self.buried.pop()),
            }
        }
        (self.turn, self.passing, self.last) = (to.turn, to.passing, to.last);
    }

    /// Reports the squares written since a moment, each with its old and its new piece.
    #[inline(always)]
    pub fn writes_since(&self, moment: Moment, mut report: impl FnMut(Square, Piece, Piece)) {
        for change in &self.journal[moment.changes as usize..] {
            match *change {
                Change::Square { square, old, new } => report(square, old, new),
                Change::Relocation { from, to, mover, victim } => {
                    report(from, mover, Piece::NONE);
                    report(to, victim, mover);
                }
                Change::Side { square, old } => report(square, old, flipped(old)),
                _ => {}
            }
        }
    }

    /// Plays a move to another square that has no effects, without the journal, in a game without neutral pieces.
    #[inline(always)]
    pub fn make_plain(&mut self, mv: Move) -> Overwritten<S> {
        let (from, to) = (mv.from, mv.to);
        let (mover, victim) = (self.at(from), self.at(to));
        let State { royals, unmoved, passing, last, .. } = *self;
        self.carry(from, to, mover, victim);
        self.last = [from, to];
        (self.turn, self.passing) = (self.turn.opponent(), Passing::after(mv, self.turn));
        Overwritten { mover, victim, from, to, royals, unmoved, passing, last }
    }

    #[inline(always)]
    pub fn undo_plain(&mut self, old: Overwritten<S>) {
        self.carry_back(old.from, old.to, old.mover, old.victim);
        (self.royals, self.unmoved, self.last) = (old.royals, old.unmoved, old.last);
        (self.turn, self.passing) = (self.turn.opponent(), old.passing);
    }
}
