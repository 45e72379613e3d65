//! One thread's board, and what all kinds of play ask of it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::Problem;
use super::aim::{Aim, Branch, Plan};
use super::asked::Answers;
use super::claims::Claims;
use super::guide::{Follower, Guide};
use super::order::{self, Experience};
use super::table::{Entry, Slots, Table};
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::engine::{Core, Move};
use crate::position::overrun;

/// How many moves a thread plays between looks at the clock and the table's size.
const STRIDE: u32 = 2048;

/// What the threads of one phase share.
pub(super) struct Shared<'a> {
    pub problem: &'a Problem,
    pub plan: &'a Plan,
    pub turn: Side,
    pub set_play: bool,
    pub table: Option<&'a Table<'a>>,
    /// Only where threads can share battle play through the table.
    pub claims: Option<&'a Claims>,
    pub guide: Option<&'a Guide>,
    pub shortcuts: bool,
    /// Whether an option leaves some attacks out.
    pub is_restricted: bool,
    /// The side that an option requires to keep more than its king.
    pub mating_side: Option<Side>,
    pub deadline: Option<Instant>,
    pub interrupt: Option<&'a AtomicBool>,
    /// Set when no more findings are wanted.
    pub satisfied: AtomicBool,
}

impl Shared<'_> {
    pub fn must_stop(&self) -> bool {
        self.satisfied.load(Relaxed)
            || self.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub(super) struct Search<'a> {
    pub shared: &'a Shared<'a>,
    pub core: Box<dyn Core>,
    /// The move that led here; a pass if there is none.
    pub last: Move,
    /// The number of moves since the diagram, without the passes.
    pub plies: usize,
    /// How many more defences than one may be other than trivial, from here on.
    pub spare_defences: u8,
    /// The moves of every ply, so that no ply allocates.
    pub stack: Vec<Move>,
    /// The keys of the positions after one ply's moves.
    pub keys: Vec<Option<u64>>,
    pub experience: Experience,
    pub answers: Answers,
    pub follower: Option<Follower<'a>>,
    /// Once set, answers mean nothing, and are neither stored nor reported.
    pub halted: bool,
    /// Whether the task is finished, if it is another thread's and this one only fills the table for it.
    pub assisted: Option<&'a AtomicBool>,
    /// The limit that has halted the search, once it is taken from the core.
    limit: Option<Fault>,
    slots: Option<Slots<'a>>,
    added: usize,
    countdown: u32,
}

impl<'a> Search<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Search<'a> {
        Search {
            shared,
            core: shared.problem.core(shared.turn),
            last: Move::pass(),
            plies: 0,
            spare_defences: shared.problem.wishes.non_trivial.map_or(0, |it| it.0),
            stack: Vec::with_capacity(1024),
            keys: Vec::new(),
            experience: Experience::new(),
            follower: shared.guide.map(|guide| guide.follower(shared.problem)),
            answers: Answers::default(),
            halted: false,
            assisted: None,
            limit: None,
            slots: shared.table.map(|table| table.slots(0)),
            added: 0,
            countdown: STRIDE,
        }
    }

    /// Asks something of the position after a move.
    #[inline(always)]
    pub fn after<T>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.tick();
        self.core.play(mv);
        let last = std::mem::replace(&mut self.last, mv);
        self.plies += 1;
        let answer = ask(self);
        self.plies -= 1;
        self.last = last;
        self.core.undo();
        answer
    }

    /// A threat follows a pass that counts `as_move`, and a move of a series follows the one before it.
    #[inline(always)]
    pub fn after_pass<T>(&mut self, as_move: bool, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.core.pass(as_move);
        let last = std::mem::replace(&mut self.last, Move::pass());
        let answer = ask(self);
        self.last = last;
        self.core.undo();
        answer
    }

    /// Asks something after a move, unless the guide proves that the goal is then out of reach. `left`
    /// gives the moves that each turn of the branch has after it.
    #[inline(always)]
    pub fn after_guided<T: Default>(
        &mut self,
        mv: Move,
        (branch, left): (&Branch, impl FnOnce() -> [u8; 2]),
        ask: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.after(mv, |it| {
            let verdict = it
                .follower
                .as_mut()
                .and_then(|follower| follower.enter((branch, it.plies - 1), mv, &*it.core, left()));
            if verdict == Some(false) {
                return T::default();
            }
            let answer = ask(it);
            it.follower.iter_mut().filter(|_| verdict.is_some()).for_each(Follower::leave);
            answer
        })
    }

    #[inline(always)]
    pub fn tick(&mut self) {
        self.countdown -= 1;
        if self.countdown == 0 {
            self.look_up_from_work();
        }
    }

    #[cold]
    fn look_up_from_work(&mut self) {
        self.countdown = STRIDE;
        self.halted |= self.core.has_overrun()
            || self.shared.must_stop()
            || self.assisted.is_some_and(|it| it.load(Relaxed));
        self.slots = self.shared.table.map(|table| table.slots(std::mem::take(&mut self.added)));
    }

    /// Halts if a limit has been passed. The core remembers that until now, so no inner loop need ask.
    pub fn heed_limit(&mut self) {
        if let Err(limit) = overrun(&mut *self.core) {
            self.limit.get_or_insert(limit);
            self.halted = true;
        }
    }

    /// Fails, and halts, if a limit has spoilt the answers since this was last asked.
    pub fn within_limits(&mut self) -> Result<(), Fault> {
        self.heed_limit();
        self.limit.take().map_or(Ok(()), Err)
    }

    #[inline]
    pub fn recall(&self, key: u64) -> Entry {
        self.slots.as_ref().map_or([0; 2], |slots| slots.get(key))
    }

    #[inline]
    pub fn has_large_table(&self) -> bool {
        self.slots.is_some_and(|slots| slots.is_large())
    }

    /// Brings the entries of `keys` into the processor's cache.
    #[inline]
    pub fn touch(&self, salt: u64) {
        self.slots.iter().for_each(|slots| slots.touch(self.keys.iter().map(|key| key.unwrap_or(0) ^ salt)));
    }

    #[inline]
    pub fn remember(&mut self, key: u64, entry: Entry) {
        if let Some(slots) = self.slots.as_ref().filter(|_| !self.halted && !self.core.has_overrun()) {
            self.added += usize::from(slots.put(key, entry));
        }
    }

    /// Pushes the legal moves on the stack, and the others that `ends` allows. The caller truncates it.
    #[inline]
    pub fn push_moves(&mut self, ends: Option<&Aim>) -> Range<usize> {
        let start = self.stack.len();
        self.core.legal_moves(&mut self.stack);
        if let Some(ends) = ends.filter(|_| self.shared.problem.has_unsafe_goal) {
            self.push_unsafe_moves(ends, start);
        }
        start..self.stack.len()
    }

    /// Those moves in the order in which they are printed. An assistant works from the other end.
    pub fn sorted_moves(&mut self, ends: Option<&Aim>) -> Vec<Move> {
        let start = self.push_moves(ends).start;
        let mut moves = self.stack.split_off(start);
        order::for_print(&mut moves, self.shared.problem.variant.rules().board());
        if self.assisted.is_some() {
            moves.reverse();
        }
        moves
    }

    #[inline]
    pub fn is_check(&mut self) -> bool {
        let turn = self.core.turn();
        self.core.in_check(turn)
    }
}
