//! A position that the reference engine runs.

use std::sync::Arc;

use super::referee::Referee;
use crate::board::{NOWHERE, Set, Side, Square};
use crate::diagnostic::Fault;
use crate::engine::game::Compiled;
use crate::engine::machine::Interpreter;
use crate::engine::state::happening::Happening;
use crate::engine::state::history::History;
use crate::engine::state::landing::Victims;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::ir::{Modes, Verdict};
use crate::rules::Question;
use crate::rules::action::Action;
use crate::rules::code::{Frame, Known, slot};
use crate::source::Span;

#[derive(Clone)]
pub struct Reference(pub Arc<Compiled>);

impl<S: Set> Interpreter<S> for Reference {
    fn legal_moves(&mut self, state: &mut State<S>, out: &mut Vec<Move>) {
        out.append(&mut Referee::new(&self.0, state).legal_moves());
    }

    fn moves_from(&mut self, state: &mut State<S>, from: Square, out: &mut Vec<Move>) {
        let mut referee = Referee::new(&self.0, state);
        if !self.0.rules.preferences.is_empty() {
            out.extend(referee.legal_moves().into_iter().filter(|mv| mv.from == from));
        } else if referee.reached_goal().is_none() {
            referee.generate_from(from, out);
        }
    }

    fn has_move(&mut self, state: &mut State<S>) -> bool {
        Referee::new(&self.0, state).has_move()
    }

    fn some_move(&mut self, state: &mut State<S>) -> Option<Move> {
        Referee::new(&self.0, state).legal_moves().pop()
    }

    fn leaves_no_move(&mut self, state: &mut State<S>, mv: Move, in_check: bool) -> bool {
        let (before, mut referee) = (state.moment(), Referee::new(&self.0, state));
        referee.make(mv);
        let is_stuck = referee.is_checked(referee.state.turn) == in_check
            && !referee.has_move()
            && referee.reached_goal().is_none();
        state.rewind(before);
        is_stuck
    }

    fn can_leave_no_move(&mut self, state: &mut State<S>, in_check: bool) -> bool {
        let moves = Referee::new(&self.0, state).legal_moves();
        moves.into_iter().any(|mv| self.leaves_no_move(state, mv, in_check))
    }

    fn in_check(&mut self, state: &mut State<S>, side: Side) -> bool {
        Referee::new(&self.0, state).is_checked(side)
    }

    fn goal(&mut self, state: &mut State<S>) -> Option<(Side, Verdict)> {
        Referee::new(&self.0, state).reached_goal().map(|(side, verdict, _)| (side, verdict))
    }

    fn answer(&mut self, state: &mut State<S>, question: Question, side: Side) -> i64 {
        self.0.rules.questions[question.0].code.eval(&mut Referee::new(&self.0, state), &mut Frame::new(side))
    }

    fn answer_after(&mut self, state: &mut State<S>, question: Question, mv: Move) -> i64 {
        Referee::new(&self.0, state).answer_after(question, mv)
    }

    fn play_in_game(&mut self, history: &mut History<S>, mv: Move) -> bool {
        let progress = Referee::new(&self.0, &mut history.state).value(&self.0.rules.endings.progress, mv);
        let is_progress = progress != 0
            || self
                .0
                .rules
                .endings
                .progress_after
                .is_some_and(|it| self.answer_after(&mut history.state, it, mv) != 0);
        self.play(history, mv);
        is_progress
    }

    fn play(&mut self, history: &mut History<S>, mv: Move) {
        let before = history.state.moment();
        Referee::new(&self.0, &mut history.state).make(mv);
        history.record(before);
    }

    fn perft(&mut self, state: &mut State<S>, depth: u32) -> u64 {
        Referee::new(&self.0, state).perft(depth)
    }

    fn slow_rules(&self) -> Vec<(Fault, bool)> {
        Vec::new()
    }
}

/// What notations ask of a position. None of it needs to be quick, so only this engine answers.
impl Compiled {
    pub(in crate::engine) fn passer_is_exposed<S: Set>(&self, state: &mut State<S>) -> bool {
        let mut referee = Referee::new(self, state);
        referee.state.passing.passer != NOWHERE
            && (referee.movers() | referee.state.movable_enemies(&self.rules)).squares().any(|from| {
                referee.with_movers(Move::new(from, from), |it| {
                    !it.candidates(from, Modes::EN_PASSANT).is_empty()
                })
            })
    }

    pub(in crate::engine) fn must_have_promoted<S: Set>(&self, state: &mut State<S>, square: Square) -> bool {
        let piece = state.at(square);
        let mut frame = Frame::of(piece, square);
        frame[slot::TO] = square.into();
        // It may have promoted to its kind there, or have come by a move for which the promotion does not hold.
        let known = Known::mover(&self.rules.setting, piece.sided_kind()).square(slot::TO, square);
        let mut others =
            (0..).zip(&self.rules.promotions).filter(|it| it.0 != piece.kind()).flat_map(|it| it.1);
        !others.any(|it| it.choices.contains(&piece.kind()))
            && Referee::new(self, state).promotion(&mut frame).is_some_and(|it| {
                !it.forced
                    && !it.choices.is_empty()
                    && !it.choices.contains(&piece.kind())
                    && known.fold(&it.guard).is_true()
            })
    }

    /// Steps 1 to 5, but for the test of the mover's own check.
    pub(in crate::engine) fn moves_ignoring_check<S: Set>(&self, state: &mut State<S>) -> Vec<Move> {
        Referee { ignores_check: true, ..Referee::new(self, state) }.generate()
    }

    pub(in crate::engine) fn is_capture<S: Set>(&self, state: &mut State<S>, mv: Move) -> bool {
        !Referee::new(self, state).all_victims(mv).is_empty()
    }

    /// The pieces that a move captures, and where its path leaves the mover.
    pub(in crate::engine) fn course<S: Set>(&self, state: &mut State<S>, mv: Move) -> (Victims, Square) {
        let mut referee = Referee::new(self, state);
        (referee.all_victims(mv), referee.script(mv).map_or(mv.to, |script| script.arrival))
    }

    pub(in crate::engine) fn stop<S: Set>(&self, state: &mut State<S>, mv: Move) -> Option<Square> {
        let mut referee = Referee { jumps: Some(Vec::new()), ..Referee::new(self, state) };
        let takes = mv.is_en_passant() || referee.state.at(mv.to).exists();
        referee.with_movers(mv, |it| it.landings(mv.from, if takes { Modes::TAKING } else { Modes::QUIET }));
        let stops = referee.jumps.into_iter().flatten().filter(|it| it[0] == mv.target()).map(|it| it[1]);
        stops.min_by_key(|&it| it != mv.from).filter(|&it| it != mv.from)
    }

    pub(in crate::engine) fn perform<S: Set>(&self, state: &mut State<S>, actions: &[Action]) {
        Referee::new(self, state).perform(actions);
    }

    pub(in crate::engine) fn checkers<S: Set>(&self, state: &mut State<S>, side: Side) -> S {
        Referee::new(self, state).checkers(side)
    }

    pub(in crate::engine) fn happenings<S: Set>(
        &self,
        state: &mut State<S>,
        mv: Move,
    ) -> Vec<(Happening, Span)> {
        let (mut happenings, before) = (Vec::new(), state.moment());
        Referee { trace: Some(&mut happenings), ..Referee::new(self, state) }.make(mv);
        state.rewind(before);
        happenings
    }
}
