//! Check is derived, not written: a side is in check if a trial move of the enemy costs it a royal piece.
//!
//! The trial goes through the bans, the effects and the requirements. It makes no further leg, and
//! does not ask whether the enemy's own royal pieces are safe.

use super::referee::Referee;
use crate::board::{Piece, Set, Side, Square};
use crate::engine::state::moves::Move;
use crate::ir::{Modes, Protection};
use crate::rules::code::Frame;

impl<S: Set> Referee<'_, S> {
    pub fn is_checked(&mut self, side: Side) -> bool {
        let royals = self.state.protected(side);
        if self.rules.checks.iter().any(|check| check.code.holds(self, &mut Frame::new(side))) {
            return true;
        }
        if self.rules.protection != Protection::Each && royals.has_several() {
            return self.rules.protection == Protection::One
                && royals.squares().all(|royal| self.capture_by(side.opponent(), royal, 0).is_some());
        }
        !royals.is_empty() && self.attack_on(side).is_some()
    }

    /// Whether an enemy has a capture of this piece that no ban forbids.
    pub fn can_be_taken(&mut self, square: Square) -> bool {
        self.capture_of(square, 0).is_some()
    }

    /// One such capture that has these labels.
    pub fn capture_of(&mut self, square: Square, labels: u8) -> Option<Move> {
        self.capture_by(self.state.at(square).side().opponent(), square, labels)
    }

    fn capture_by(&mut self, them: Side, square: Square, labels: u8) -> Option<Move> {
        self.on_trial(them, |referee| {
            let takes = |referee: &mut Self, mv: Move| {
                mv.labels & labels == labels
                    && referee.victims(mv).iter().any(|&victim| Piece::from_value(victim).1 == square)
                    && !referee.is_forbidden(mv)
            };
            let by_piece = referee.movers().squares().find_map(|from| {
                referee.with_movers(Move::new(from, from), |it| {
                    it.candidates(from, Modes::ALL).into_iter().find(|&mv| takes(it, mv))
                })
            });
            by_piece.or_else(|| referee.drop_candidates().into_iter().find(|&mv| takes(referee, mv)))
        })
    }

    pub fn on_trial<T>(&mut self, side: Side, trial: impl FnOnce(&mut Self) -> T) -> T {
        let (before, saved) = (self.state.moment(), (self.in_trial, self.trace.take()));
        self.state.give_turn(side, self.rules);
        self.in_trial = true;
        let found = trial(self);
        self.state.rewind(before);
        (self.in_trial, self.trace) = saved;
        found
    }

    /// A trial move that costs this side a royal piece.
    pub fn attack_on(&mut self, side: Side) -> Option<Move> {
        self.on_trial(side.opponent(), |referee| {
            (referee
                .movers()
                .squares()
                .find_map(|from| referee.with_movers(Move::new(from, from), |it| it.threat(from, side))))
            .or_else(|| referee.drop_candidates().into_iter().find(|&mv| referee.costs_a_royal(mv, side)))
        })
    }

    /// The enemies that have such a move.
    pub fn checkers(&mut self, side: Side) -> S {
        self.on_trial(side.opponent(), |referee| {
            referee.movers().such_that(|from| {
                referee.with_movers(Move::new(from, from), |it| it.threat(from, side).is_some())
            })
        })
    }

    fn threat(&mut self, from: Square, side: Side) -> Option<Move> {
        self.candidates(from, Modes::ALL).into_iter().find(|&mv| {
            let may_check = mv.script_number() != 0 || self.rules.check_by.admits(&self.victims(mv));
            may_check && self.costs_a_royal(mv, side)
        })
    }

    fn costs_a_royal(&mut self, mv: Move, side: Side) -> bool {
        let royals = self.state.royals_of(side).len();
        !self.is_forbidden(mv)
            && self.try_out(mv, &mut |referee, _| referee.state.royals_of(side).len() < royals)
    }
}
