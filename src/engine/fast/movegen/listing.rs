//! Lists and counts the legal moves, with the goals that concern them all.

use super::bulk::tuned;
use super::generator::Generator;
use super::legal::Legal;
use super::sink::Sink;
use crate::board::{Set, Side, SidedKind};
use crate::engine::fast::code::context::Context;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::ir::Verdict;
use crate::rules::code::{Frame, slot};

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
            || {
                let mut sink = Sink::new(Some(out), one_will_do);
                sink.is_scored = self.selects(cx.state.turn);
                if cx.rules.setting.neutral.is_some() {
                    return self.generate_with_neutrals(cx, &mut sink);
                }
                self.generate::<true>(cx, &mut sink)
            },
        );
    }

    /// Likewise, but it only counts.
    #[inline(never)]
    pub(super) fn generate_count(&self, cx: &mut Context<S>, one_will_do: bool) -> u64 {
        if cx.rules.setting.neutral.is_some() {
            let mut sink = Sink::new(None, one_will_do);
            self.generate_with_neutrals(cx, &mut sink);
            return sink.count;
        }
        tuned::<S, _>(
            #[inline(always)]
            || {
                let mut sink = Sink::new(None, one_will_do);
                self.generate::<false>(cx, &mut sink);
                sink.count
            },
        )
    }

    /// Appends the legal moves of these pieces, but perhaps only those to these arrivals. The preferences that
    /// always leave a move are not asked.
    pub(super) fn list_between(&self, cx: &mut Context<S>, [pieces, arrivals]: [S; 2], out: &mut Vec<Move>) {
        /// For more pieces than this, it is quicker to list the moves of all in bulk.
        const FEW: u32 = 4;
        let us = cx.state.turn;
        let is_plain = cx.rules.setting.neutral.is_none() && self.sides[us as usize].strict_preferences == 0;
        if !is_plain || pieces.len() > FEW || pieces == self.classes.compiler.squares {
            return self.list_allowed(cx, out, false);
        }
        let (ours, sink) = (self.threats_to(cx, us), &mut Sink::new(Some(out), false));
        let attacks_stand = self.sides[us.opponent() as usize].attacks_stand;
        let legal = &mut Legal { generator: self, ours, theirs: None, attacks_stand, sink };
        for from in (pieces & cx.state.of_side(us)).squares() {
            self.piece_moves(cx, from, arrivals, legal);
        }
        self.passant_moves(cx, pieces & self.passant_takers(cx), legal);
        for castling in cx.rules.castlings(us).iter().filter(|it| pieces.has(it.king.from)) {
            if Self::is_ready(cx, castling) {
                self.castle(cx, castling, legal);
            }
        }
    }

    #[inline]
    pub fn list(&self, cx: &mut Context<S>, out: &mut Vec<Move>) {
        let start = out.len();
        if !self.is_decided(cx) {
            self.generate_list(cx, out, false);
            cx.state.budget.limit(out, start);
            if self.selects(cx.state.turn) {
                self.select(cx, &self.sides[cx.state.turn as usize].preferences, out, start);
            }
        }
    }

    #[inline]
    pub fn has_move(&self, cx: &mut Context<S>) -> bool {
        !self.is_decided(cx) && self.finds_move(cx)
    }

    /// Whatever the goals say. Most preferences always leave a move, so they need not be asked.
    #[inline]
    pub(super) fn finds_move(&self, cx: &mut Context<S>) -> bool {
        if self.sides[cx.state.turn as usize].strict_preferences == 0 {
            return self.generate_count(cx, true) > 0;
        }
        let mut moves = Vec::new();
        self.list_allowed(cx, &mut moves, true);
        !moves.is_empty()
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
        let leaves = match depth {
            2 if cx.rules.preferences.is_empty() && cx.rules.setting.neutral.is_none() => {
                self.count_replies(cx, &stack[start..])
            }
            _ => (start..stack.len())
                .map(|index| self.after(cx, stack[index], |cx| self.perft(cx, depth - 1, stack)))
                .sum(),
        };
        stack.truncate(start);
        leaves
    }

    /// Most of a perft's time is spent here, so the generator is inlined once more.
    #[inline(never)]
    fn count_replies(&self, cx: &mut Context<S>, moves: &[Move]) -> u64 {
        tuned::<S, _>(
            #[inline(always)]
            || {
                let mut leaves = 0;
                for &mv in moves {
                    leaves += self.after(
                        cx,
                        mv,
                        #[inline(always)]
                        |cx| {
                            let mut sink = Sink::new(None, false);
                            if !self.is_decided(cx) {
                                self.generate::<false>(cx, &mut sink);
                            }
                            cx.state.budget.limit_count(sink.count)
                        },
                    );
                }
                leaves
            },
        )
    }

    fn count(&self, cx: &mut Context<S>, stack: &mut Vec<Move>) -> u64 {
        if self.selects(cx.state.turn) {
            let start = stack.len();
            self.list(cx, stack);
            return stack.drain(start..).len() as u64;
        }
        let count = if self.is_decided(cx) { 0 } else { self.generate_count(cx, false) };
        cx.state.budget.limit_count(count)
    }

    /// Whether a move restarts the move count.
    pub fn is_progress(&self, cx: &mut Context<S>, mv: Move) -> bool {
        let before = cx.state.moment();
        let is_progress = self.with_script(cx, mv, |cx, script| {
            let victims = self.all_victims(cx, mv, script);
            let frame = &mut cx.state.frame(mv, cx.state.mover(mv, cx.rules), &victims, false);
            frame[slot::US] = cx.state.turn as i64;
            self.progress.holds(cx, frame)
                || cx
                    .rules
                    .endings
                    .progress_after
                    .is_some_and(|it| self.answer_after(cx, it, mv, script) != 0)
        });
        cx.state.rewind(before);
        is_progress
    }

    /// The same for a plain move, if its cell can tell.
    #[inline(always)]
    pub fn plain_progress(&self, state: &State<S>, mv: Move) -> Option<bool> {
        let is_known = mv.flags & !Move::TRAIL == 0 && self.is_plain(state, mv);
        is_known
            .then(|| self.cell(state.at(mv.from), mv.from).progress[usize::from(state.at(mv.to).exists())])?
    }

    /// The same, if the kind that moves and whether it captures decide it.
    #[inline(always)]
    pub fn known_progress(&self, state: &State<S>, mv: Move) -> Option<bool> {
        if mv.flags == Move::DROP && !state.at(mv.to).exists() && mv.labels == 0 {
            return self.summaries[SidedKind::new(mv.via[1] as u8, state.turn)].drop_progress;
        }
        let (mover, victim) = (state.at(mv.from), state.at(mv.to));
        let is_simple = mv.flags & !Move::TRAIL == 0 && !state.of_side(mover.side()).meets(S::of(mv.to));
        let cell = is_simple.then(|| self.cell(mover, mv.from))?;
        let may_differ = self.game.rules.endings.progress_after.is_some() && cell.promotions.has(mv.to);
        cell.progress[usize::from(victim.exists())].filter(|_| !may_differ)
    }
}
