//! Check is derived, not written: a side is in check if a trial move of the enemy costs it a royal piece.
//!
//! The trial goes through the bans, the effects and the requirements. It makes no further leg, and
//! does not ask whether the enemy's own royal pieces are safe.

use super::Move;
use super::candidates::Candidates;
use super::referee::Referee;
use crate::board::{Piece, Set, Side, Square};
use crate::ir::{Modes, Protection};
use crate::rules::CheckBy;
use crate::rules::code::Frame;

impl<S: Set> Referee<'_, S> {
    #[inline]
    pub fn is_checked(&mut self, side: Side) -> bool {
        let royals = self.state.royals_of(side);
        if self.rules.checks.iter().any(|check| check.code.holds(self, &mut Frame::new(side))) {
            return true;
        }
        if self.rules.protection != Protection::Each && royals.has_several() {
            return self.rules.protection == Protection::One
                && royals.squares().all(|royal| self.can_be_taken(royal));
        }
        let mut suspects = self.state.of_side(side.opponent());
        let mut attackers = S::EMPTY;
        if let Some(tables) = self.tables.filter(|it| it.geometric && !royals.has(self.state.passing.passer))
        {
            let (occupied, enemies) = (self.state.occupied(), std::mem::replace(&mut suspects, S::EMPTY));
            for royal in royals.squares() {
                let (sure, unsure) = tables.attackers(self.state, side.opponent(), enemies, royal, occupied);
                (attackers, suspects) = (attackers | sure, suspects | unsure);
            }
            if tables.exact || (attackers | suspects).is_empty() {
                return !attackers.is_empty();
            }
            if royals.has_several() {
                suspects |= std::mem::replace(&mut attackers, S::EMPTY);
            }
        }
        !royals.is_empty() && self.attack_on(side, attackers, suspects).is_some()
    }

    /// Whether an enemy has a capture of this piece that no ban forbids.
    pub fn can_be_taken(&mut self, square: Square) -> bool {
        self.capture_of(square, 0).is_some()
    }

    /// One such capture that has these labels.
    pub fn capture_of(&mut self, square: Square, labels: u8) -> Option<Move> {
        let them = self.state.at(square).side().opponent();
        let mut suspects = self.state.of_side(them);
        if let Some(tables) = self.tables.filter(|it| it.direct && square != self.state.passing.passer) {
            let (sure, unsure) = tables.attackers(self.state, them, suspects, square, self.state.occupied());
            suspects = sure | unsure;
        }
        self.on_trial(them, |referee| {
            let takes = |referee: &mut Self, mv: Move| {
                mv.labels & labels == labels
                    && referee.victims(mv).iter().any(|&victim| Piece::from_value(victim).1 == square)
                    && !referee.is_forbidden(mv)
            };
            let by_piece = suspects.squares().find_map(|from| {
                let mut candidates = Candidates::new();
                referee.candidates(from, Modes::ALL, S::of(square), &mut candidates);
                candidates.into_iter().find(|&mv| takes(referee, mv))
            });
            by_piece.or_else(|| referee.drop_candidates().into_iter().find(|&mv| takes(referee, mv)))
        })
    }

    #[inline(always)]
    pub fn on_trial<T>(&mut self, side: Side, trial: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.state.turn, self.in_trial, self.trace.take());
        (self.state.turn, self.in_trial) = (side, true);
        let found = trial(self);
        (self.state.turn, self.in_trial, self.trace) = saved;
        found
    }

    /// `attackers` are known to reach the one royal piece; `suspects` are yet to be walked.
    pub fn attack_on(&mut self, side: Side, attackers: S, suspects: S) -> Option<Move> {
        let royal = self.state.royals_of(side).first();
        self.on_trial(side.opponent(), |referee| {
            let mut direct = attackers.squares().map(|from| Move::new(from, royal));
            (direct.find(|&mv| referee.costs_a_royal(mv, side)))
                .or_else(|| suspects.squares().find_map(|from| referee.threat(from, side)))
                .or_else(|| referee.drop_candidates().into_iter().find(|&mv| referee.costs_a_royal(mv, side)))
        })
    }

    fn threat(&mut self, from: Square, side: Side) -> Option<Move> {
        let check_by = self.rules.check_by;
        let targets = match check_by {
            CheckBy::RoyalCaptures => self.state.royals_of(side),
            CheckBy::Captures => self.state.of_side(side),
            CheckBy::Moves => !S::EMPTY,
        };
        if self.tables.is_some_and(|tables| !tables.may_reach(self.state.at(from), from, targets)) {
            return None;
        }
        let mut candidates = Candidates::new();
        self.candidates(from, Modes::ALL, targets, &mut candidates);
        candidates.into_iter().find(|&mv| {
            let victims = if mv.script_number() == 0 { self.victims(mv) } else { Default::default() };
            let dangerous = match check_by {
                _ if mv.script_number() != 0 => true,
                CheckBy::RoyalCaptures => victims.iter().any(|&victim| Piece(victim as u32).is_royal()),
                CheckBy::Captures => !victims.is_empty(),
                CheckBy::Moves => true,
            };
            dangerous && self.costs_a_royal(mv, side)
        })
    }

    fn costs_a_royal(&mut self, mv: Move, side: Side) -> bool {
        let (royal, occupied) = (self.state.at(mv.to).on(mv.to), self.state.occupied());
        let is_simple = mv.flags == 0 && self.state.royals_of(side).has(mv.to);
        if let Some(tables) = self.tables.filter(|it| it.geometric && is_simple)
            && self.is_unliftable(tables, mv.from, royal, occupied, |it, sided| it.state.of_sided_kind(sided))
        {
            return true;
        }
        if self.is_forbidden(mv) {
            return false;
        }
        let is_plain =
            !mv.is(Move::UNLOAD) && mv.script_number() == 0 && self.state.royals_of(side).has(mv.to);
        if self.tables.is_some() && is_plain && self.plan(mv, &self.lifted(mv)).is_uneventful() {
            return true;
        }
        if let Some(found) =
            self.tables.filter(|_| is_plain).and_then(|tables| self.foresee_capture(tables, mv))
        {
            return found;
        }
        let royals = self.state.royals_of(side).len();
        self.try_out(mv, &mut |referee, _| referee.state.royals_of(side).len() < royals)
    }
}
