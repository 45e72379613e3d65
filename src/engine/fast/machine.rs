//! A position that the fast engine runs.

use std::sync::Arc;

use super::code::context::{Context, Spares};
use super::movegen::generator::Generator;
use super::tables::movements::Tables;
use crate::board::{Set, Side, Square};
use crate::diagnostic::Fault;
use crate::engine::machine::Interpreter;
use crate::engine::state::history::History;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::ir::Verdict;
use crate::rules::Question;
use crate::rules::code::Frame;

pub struct Fast<S> {
    generator: Arc<Generator<S>>,
    spares: Spares<S>,
    moves: Vec<Move>,
}

impl<S: Set> Fast<S> {
    pub fn new(generator: Arc<Generator<S>>) -> Fast<S> {
        Fast { generator, spares: Spares::new(), moves: Vec::new() }
    }

    #[inline(never)]
    fn work_out_progress(&mut self, state: &mut State<S>, mv: Move) -> bool {
        self.run(state, |it, cx, _| it.is_progress(cx, mv))
    }

    #[inline(never)]
    fn make(&mut self, history: &mut History<S>, mv: Move) {
        let before = history.state.moment();
        self.run(&mut history.state, |it, cx, _| it.make(cx, mv));
        history.record(before);
    }

    /// Runs one call, with a list that it may use and must leave as it was.
    #[inline(always)]
    fn run<T>(
        &mut self,
        state: &mut State<S>,
        call: impl FnOnce(&Generator<S>, &mut Context<S>, &mut Vec<Move>) -> T,
    ) -> T {
        let generator = &*self.generator;
        state.budget.renew();
        let (rules, spares) = (&generator.game.rules, &mut self.spares);
        call(
            generator,
            &mut Context { state, rules, queries: generator, spares, in_trial: false, searches: 0 },
            &mut self.moves,
        )
    }
}

impl<S: Set> Clone for Fast<S> {
    fn clone(&self) -> Fast<S> {
        Fast::new(self.generator.clone())
    }
}

impl<S: Set> Interpreter<S> for Fast<S> {
    fn legal_moves(&mut self, state: &mut State<S>, out: &mut Vec<Move>) {
        self.run(state, |it, cx, _| it.list(cx, out));
    }

    fn moves_from(&mut self, state: &mut State<S>, from: Square, out: &mut Vec<Move>) {
        self.run(state, |it, cx, moves| {
            it.list(cx, moves);
            out.extend(moves.drain(..).filter(|mv| mv.from == from));
        });
    }

    fn has_move(&mut self, state: &mut State<S>) -> bool {
        self.run(state, |it, cx, _| it.has_move(cx))
    }

    fn some_move(&mut self, state: &mut State<S>) -> Option<Move> {
        self.run(state, |it, cx, moves| it.some_move(cx, moves))
    }

    fn leaves_no_move(&mut self, state: &mut State<S>, mv: Move, in_check: bool) -> bool {
        self.run(state, |it, cx, _| it.after(cx, mv, |cx| it.is_stuck(cx, in_check)))
    }

    fn can_leave_no_move(&mut self, state: &mut State<S>, in_check: bool) -> bool {
        self.run(state, |it, cx, moves| it.can_leave_no_move(cx, in_check, moves))
    }

    fn forcing_moves(&mut self, state: &mut State<S>, out: &mut Vec<Move>) {
        self.run(state, |it, cx, _| it.list_forcing(cx, out));
    }

    #[inline(always)]
    fn is_plain(&self, state: &State<S>, mv: Move) -> bool {
        self.generator.is_plain(state, mv)
    }

    #[inline(always)]
    fn plain_progress(&self, state: &State<S>, mv: Move) -> Option<bool> {
        self.generator.plain_progress(state, mv)
    }

    fn in_check(&mut self, state: &mut State<S>, side: Side) -> bool {
        self.run(state, |it, cx, _| it.is_checked(cx, side))
    }

    fn goal(&mut self, state: &mut State<S>) -> Option<(Side, Verdict)> {
        self.run(state, |it, cx, _| it.reached_goal(cx))
    }

    fn answer(&mut self, state: &mut State<S>, question: Question, side: Side) -> i64 {
        self.run(state, |it, cx, _| it.question(question, side).get(cx, &mut Frame::new(side)))
    }

    fn answer_after(&mut self, state: &mut State<S>, question: Question, mv: Move) -> i64 {
        self.run(state, |it, cx, _| {
            let before = cx.state.moment();
            let answer = it.with_script(cx, mv, |cx, script| it.answer_after(cx, question, mv, script));
            cx.state.rewind(before);
            answer
        })
    }

    #[inline(always)]
    fn play_in_game(&mut self, history: &mut History<S>, mv: Move) -> bool {
        let known = self.generator.known_progress(&history.state, mv);
        let is_progress = known.unwrap_or_else(|| self.work_out_progress(&mut history.state, mv));
        self.play(history, mv);
        is_progress
    }

    #[inline(always)]
    fn play(&mut self, history: &mut History<S>, mv: Move) {
        if self.generator.is_plain(&history.state, mv) {
            history.play_plain(mv)
        } else {
            self.make(history, mv)
        }
    }

    fn perft(&mut self, state: &mut State<S>, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.run(state, |it, cx, moves| it.perft(cx, depth, moves)) }
    }

    fn slow_rules(&self) -> Vec<(Fault, bool)> {
        self.generator.report()
    }

    #[inline(always)]
    fn tables(&self) -> Option<&Tables<S>> {
        Some(&self.generator.tables)
    }
}
