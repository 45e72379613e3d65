//! Lists and counts the legal moves, with the steps that concern them all: goals and preferences.

use super::generator::Generator;
use super::sink::Sink;
use crate::board::{Set, Side, cpu};
use crate::engine::fast::code::compiler::Scalar;
use crate::engine::fast::code::context::Context;
use crate::engine::state::moves::Move;
use crate::ir::Verdict;
use crate::rules::code::{Frame, slot};

/// Runs inlined work with the processor's bit instructions. Wide boards gain too little to be compiled twice.
#[inline(always)]
fn tuned<S: Set, T>(work: impl FnOnce() -> T) -> T {
    if S::CAPACITY > 256 { work() } else { cpu::tuned(work) }
}

impl<S: Set> Generator<S> {
    /// Step 7: a goal that has been reached, and by whom. The side that has just moved is asked first.
    pub fn reached_goal(&self, cx: &mut Context<S>) -> Option<(Side, Verdict)> {
        let (turn, frame) = (cx.state.turn, &mut Frame::new(cx.state.turn));
        cx.rules.endings.goals.iter().enumerate().find_map(|(index, (verdict, _))| {
            let side = [turn.opponent(), turn]
                .into_iter()
                .find(|&side| self.sides[side as usize].goals[index].holds(cx, frame));
            Some((side?, *verdict))
        })
    }

    #[inline(always)]
    pub(super) fn is_decided(&self, cx: &mut Context<S>) -> bool {
        !self.sides[0].goals.is_empty() && self.reached_goal(cx).is_some()
    }

    #[inline(always)]
    pub(super) fn selects(&self, side: Side) -> bool {
        !self.sides[side as usize].preferences.is_empty()
    }

    /// Steps 1 to 5. It appends all the moves, or at least one.
    #[inline(never)]
    pub(super) fn generate_list(&self, cx: &mut Context<S>, out: &mut Vec<Move>, one_will_do: bool) {
        tuned::<S, _>(
            #[inline(always)]
            || self.generate::<true>(cx, &mut Sink::new(Some(out), one_will_do)),
        );
    }

    /// Likewise, but it only counts.
    #[inline(never)]
    pub(super) fn generate_count(&self, cx: &mut Context<S>, one_will_do: bool) -> u64 {
        tuned::<S, _>(
            #[inline(always)]
            || {
                let mut sink = Sink::new(None, one_will_do);
                self.generate::<false>(cx, &mut sink);
                sink.count
            },
        )
    }

    #[inline]
    pub fn list(&self, cx: &mut Context<S>, out: &mut Vec<Move>) {
        let start = out.len();
        if !self.is_decided(cx) {
            self.generate_list(cx, out, false);
            cx.state.budget.limit(out, start);
            if self.selects(cx.state.turn) {
                self.select(cx, out, start);
            }
        }
    }

    /// A preference always leaves a move, so it need not be asked.
    #[inline]
    pub fn has_move(&self, cx: &mut Context<S>) -> bool {
        !self.is_decided(cx) && self.generate_count(cx, true) > 0
    }

    /// The legal move that is found soonest. `scratch` is left as it was.
    pub fn some_move(&self, cx: &mut Context<S>, scratch: &mut Vec<Move>) -> Option<Move> {
        let start = scratch.len();
        if self.selects(cx.state.turn) {
            self.list(cx, scratch);
        } else if !self.is_decided(cx) {
            self.generate_list(cx, scratch, true);
        }
        let found = scratch.get(start).copied();
        scratch.truncate(start);
        found
    }

    /// Asks something after a legal move, and takes it back.
    #[inline(always)]
    pub fn after<T>(&self, cx: &mut Context<S>, mv: Move, ask: impl FnOnce(&mut Context<S>) -> T) -> T {
        cx.state.budget.renew();
        let undo = if self.is_plain(cx.state, mv) {
            Ok(cx.state.make_plain(mv))
        } else {
            let moment = cx.state.moment();
            self.make(cx, mv);
            Err(moment)
        };
        let answer = ask(cx);
        match undo {
            Ok(overwritten) => cx.state.undo_plain(overwritten),
            Err(moment) => cx.state.rewind(moment),
        }
        answer
    }

    /// `stack` holds the moves of every ply, so that no ply allocates.
    pub fn perft(&self, cx: &mut Context<S>, depth: u32, stack: &mut Vec<Move>) -> u64 {
        if depth == 1 {
            return self.count(cx, stack);
        }
        let start = stack.len();
        self.list(cx, stack);
        let mut leaves = 0;
        for index in start..stack.len() {
            leaves += self.after(cx, stack[index], |cx| {
                if depth == 2 { self.count(cx, stack) } else { self.perft(cx, depth - 1, stack) }
            });
        }
        stack.truncate(start);
        leaves
    }

    #[inline(always)]
    fn count(&self, cx: &mut Context<S>, stack: &mut Vec<Move>) -> u64 {
        if self.selects(cx.state.turn) {
            let start = stack.len();
            self.list(cx, stack);
            return stack.drain(start..).len() as u64;
        }
        let count = if self.is_decided(cx) { 0 } else { self.generate_count(cx, false) };
        cx.state.budget.limit_count(count)
    }

    /// The value of an expression about a move that has not been made yet.
    fn value(&self, cx: &mut Context<S>, code: &Scalar<S>, mv: Move) -> i64 {
        self.with_script(cx, mv, |cx, script| {
            let victims = Self::victims(cx.state, mv, script);
            code.get(cx, &mut cx.state.frame(mv, cx.state.mover(mv, cx.rules), &victims, false))
        })
    }

    /// Whether a move restarts the move count.
    pub fn is_progress(&self, cx: &mut Context<S>, mv: Move) -> bool {
        self.value(cx, &self.progress, mv) != 0
    }

    /// The same, if the kind that moves and whether it captures decide it.
    #[inline(always)]
    pub fn known_progress(&self, state: &crate::engine::state::position::State<S>, mv: Move) -> Option<bool> {
        let is_simple = mv.flags & !Move::TRAIL == 0 && !state.of_side(state.turn).has(mv.to);
        is_simple.then(|| {
            self.summaries[state.at(mv.from).sided_kind()].progress[usize::from(state.at(mv.to).exists())]
        })?
    }

    /// Step 6: keeps, of the moves from `start` on, those that each preference scores highest.
    fn select(&self, cx: &mut Context<S>, moves: &mut Vec<Move>, start: usize) {
        for preference in &self.sides[cx.state.turn as usize].preferences {
            let (mut best, mut kept, frame) = (i64::MIN, start, &mut Frame::new(cx.state.turn));
            for index in start..moves.len() {
                let mv = moves[index];
                let score = if preference.is_geometric && !mv.is_castling() {
                    (frame[slot::FROM], frame[slot::TO]) = (mv.from.into(), mv.to.into());
                    preference.scores[0].get(cx, frame)
                } else {
                    self.value(cx, &preference.scores[usize::from(mv.is_castling())], mv)
                };
                if score > best {
                    (best, kept) = (score, start);
                }
                moves[kept] = mv;
                kept += usize::from(score == best);
            }
            moves.truncate(kept);
        }
    }
}
