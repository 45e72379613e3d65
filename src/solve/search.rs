//! One thread's board, and what all kinds of play ask of it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::claims::Claims;
use super::order::{self, Experience};
use super::stipulation::{Goal, Play};
use super::table::{Entry, Slots, Table};
use super::{Ply, Problem, Sign};
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::engine::{Core, Move};
use crate::notation::long;
use crate::position::overrun;

/// How many moves a thread plays between looks at the clock and the table's size.
const STRIDE: u32 = 2048;

/// What the threads of one phase share.
pub(super) struct Shared<'a> {
    pub problem: &'a Problem,
    pub turn: Side,
    pub set_play: bool,
    pub table: Option<&'a Table<'a>>,
    /// Only where threads can share battle play through the table.
    pub claims: Option<&'a Claims>,
    pub shortcuts: bool,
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
    pub play: Play,
    pub goal: Goal,
    /// The moves of every ply, so that no ply allocates.
    pub stack: Vec<Move>,
    /// The keys of the positions after one ply's moves.
    pub keys: Vec<u64>,
    pub experience: Experience,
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
            play: shared.problem.stipulation.play,
            goal: shared.problem.stipulation.goal,
            stack: Vec::with_capacity(1024),
            keys: Vec::new(),
            experience: Experience::new(),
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
        let answer = ask(self);
        self.core.undo();
        answer
    }

    #[inline(always)]
    pub fn after_pass<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        // A threat follows an empty move, and a move of a series follows the one before it.
        self.core.pass(self.play.is_battle());
        let answer = ask(self);
        self.core.undo();
        answer
    }

    /// Whether a move reaches the goal. It is `after` with `is_goal`, less the work of hashing.
    #[inline(always)]
    pub fn reaches_goal(&mut self, mv: Move) -> bool {
        self.tick();
        self.core.leaves_no_move(mv, self.goal == Goal::Mate)
    }

    #[inline(always)]
    fn tick(&mut self) {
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
    fn heed_limit(&mut self) {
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

    /// Brings the entries of these keys into the processor's cache.
    #[inline]
    pub fn touch(&self, keys: &[u64]) {
        self.slots.iter().for_each(|slots| slots.touch(keys));
    }

    #[inline]
    pub fn remember(&mut self, key: u64, entry: Entry) {
        if let Some(slots) = self.slots.as_ref().filter(|_| !self.halted && !self.core.has_overrun()) {
            self.added += usize::from(slots.put(key, entry));
        }
    }

    /// Pushes the legal moves on the stack. The caller truncates it.
    #[inline]
    pub fn push_moves(&mut self) -> Range<usize> {
        let start = self.stack.len();
        self.core.legal_moves(&mut self.stack);
        start..self.stack.len()
    }

    /// The legal moves in the order in which they are printed. An assistant works from the other end.
    pub fn sorted_moves(&mut self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.core.legal_moves(&mut moves);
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

    /// Whether the side to move is mated or stalemated, as the goal has it. A position that the game
    /// has decided in some other way is neither.
    #[inline]
    pub fn is_goal(&mut self) -> bool {
        let reached = match self.goal {
            Goal::Mate => self.is_check() && !self.core.has_move(),
            Goal::Stalemate => !self.core.has_move() && !self.is_check(),
        };
        reached && self.core.goal().is_none()
    }

    /// Whether the side to move can reach the goal at once.
    pub fn can_reach_goal(&mut self) -> bool {
        if self.shared.shortcuts {
            self.tick();
            return self.core.can_leave_no_move(self.goal == Goal::Mate);
        }
        let (start, moves) = (self.stack.len(), self.push_moves());
        let found = moves.into_iter().any(|index| self.reaches_goal(self.stack[index]));
        self.stack.truncate(start);
        found
    }

    /// Whether the side to move has moves, and all of them reach the goal.
    pub fn must_reach_goal(&mut self) -> bool {
        // Nearly always any move will show that it need not, so the others are not even listed.
        if self.shared.shortcuts && !self.core.some_move().is_some_and(|mv| self.reaches_goal(mv)) {
            return false;
        }
        let moves = self.push_moves();
        !moves.is_empty() && !self.any_move(moves, 1, |it, mv| !it.reaches_goal(mv))
    }

    /// The moves that reach the goal at once.
    pub fn goal_moves(&mut self) -> Vec<Move> {
        let mut moves = self.sorted_moves();
        moves.retain(|&mv| self.reaches_goal(mv));
        // Every line ends in one of these, and a halted search reports none.
        self.heed_limit();
        moves
    }

    /// A move of this position as it is printed. `is_last` if the play may end with it.
    pub fn describe(&mut self, mv: Move, (number, reply): (u8, bool), is_last: bool) -> Ply {
        let problem = self.shared.problem;
        let notation = long::write(mv, &mut *self.core, problem.variant.rules(), &problem.alphabet);
        let goal = if self.goal == Goal::Mate { Sign::Mate } else { Sign::Stalemate };
        let sign = self.after(mv, |it| {
            if is_last && it.is_goal() { Some(goal) } else { it.is_check().then_some(Sign::Check) }
        });
        // The rest of the line must not be played with its loops left out.
        self.heed_limit();
        Ply { number, reply, notation, sign, ..Ply::default() }
    }
}
