//! Lists and counts the legal moves, with the steps that concern them all: goals and preferences.

use super::Move;
use super::overrun::{MAX_MOVES, Overrun};
use super::referee::Referee;
use super::sink::{Count, First};
use crate::board::{Set, cpu};
use crate::rules::code::{Frame, Reads, slot};

impl<S: Set> Referee<'_, S> {
    #[inline(always)]
    pub fn is_decided(&mut self) -> bool {
        !self.rules.endings.goals.is_empty() && self.reached_goal().is_some()
    }

    #[inline(never)]
    pub fn generate_list(&mut self, out: &mut Vec<Move>) {
        self.tuned(
            #[inline(always)]
            |referee| referee.generate(out),
        );
    }

    pub fn list(&mut self, out: &mut Vec<Move>) {
        let start = out.len();
        if !self.is_decided() {
            self.generate_list(out);
            if out.len() - start > MAX_MOVES || self.is_spent() {
                self.run_over(Overrun::Moves);
                out.truncate(start);
            }
            if self.selects() {
                self.select(out, start);
            }
        }
    }

    /// Wide boards gain too little to be compiled twice.
    #[inline(always)]
    pub fn tuned<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if S::CAPACITY > 128 {
            work(self)
        } else {
            cpu::tuned(
                #[inline(always)]
                || work(self),
            )
        }
    }

    /// A legal move, but for the preferences.
    #[inline(never)]
    pub fn first_move(&mut self) -> Option<Move> {
        let mut first = First(None);
        if !self.is_decided() {
            self.generate(&mut first);
        }
        first.0
    }

    /// Asks something after a legal move, and takes it back.
    #[inline(always)]
    pub fn after<T>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.work = 0;
        let undo = if self.tables.is_some_and(|tables| tables.is_slide(self.state, mv)) {
            Ok(self.state.slide(mv))
        } else {
            let moment = self.state.moment();
            self.make(mv);
            Err(moment)
        };
        let answer = ask(self);
        match undo {
            Ok(overwritten) => self.state.slide_back(mv, overwritten),
            Err(moment) => self.state.rewind(moment),
        }
        answer
    }

    #[inline(always)]
    pub fn selects(&self) -> bool {
        !self.game.preferences[self.state.turn as usize].is_empty()
    }

    /// `stack` holds the moves of every ply, so that no ply allocates.
    pub fn perft(&mut self, depth: u32, stack: &mut Vec<Move>) -> u64 {
        let start = stack.len();
        self.list(stack);
        let leaves = match depth {
            1 => (stack.len() - start) as u64,
            2 if self.rules.preferences.is_empty() => self.count_replies(&stack[start..]),
            _ => (start..stack.len())
                .map(|index| self.after(stack[index], |it| it.perft(depth - 1, stack)))
                .sum(),
        };
        stack.truncate(start);
        leaves
    }

    #[inline(never)]
    fn count_replies(&mut self, moves: &[Move]) -> u64 {
        self.tuned(
            #[inline(always)]
            |referee| {
                let mut count = Count(0);
                for &mv in moves {
                    referee.after(
                        mv,
                        #[inline(always)]
                        |it| {
                            if !it.is_decided() {
                                it.generate(&mut count);
                            }
                        },
                    );
                }
                count.0
            },
        )
    }

    #[inline(never)]
    pub fn make(&mut self, mv: Move) {
        let made = self.apply(mv);
        let is_excused = || self.game.overrun().is_some();
        debug_assert!(made.is_ok() || is_excused(), "a legal move says all that its effects ask: {mv:?}");
    }

    /// Step 6: keeps, of the moves from `start` on, those that each preference scores highest.
    pub fn select(&mut self, moves: &mut Vec<Move>, start: usize) {
        for [whole, usual] in &self.game.preferences[self.state.turn as usize] {
            let (is_geometric, mut frame) =
                (usual.reads.only(Reads::slots(&[slot::FROM, slot::TO])), Frame::new(self.state.turn));
            let (mut best, mut kept) = (i64::MIN, start);
            for index in start..moves.len() {
                let mv = moves[index];
                if is_geometric && !mv.is_castling() {
                    (frame[slot::FROM], frame[slot::TO]) = (mv.from.into(), mv.to.into());
                } else {
                    let victims = self.victims(mv);
                    self.describe(mv, &victims, &mut frame);
                }
                let score = if mv.is_castling() { whole } else { usual }.eval(self, &mut frame);
                if score > best {
                    (best, kept) = (score, start);
                }
                if score == best {
                    moves[kept] = mv;
                    kept += 1;
                }
            }
            moves.truncate(kept);
        }
    }
}
