//! Check is derived, not written: a side is in check if a trial move of the enemy costs it a royal piece.
//!
//! The trial goes through the bans, the effects and the requirements. It makes no further leg, and
//! does not ask whether the enemy's own royal pieces are safe.

use super::Move;
use super::legal::Candidates;
use super::referee::Referee;
use crate::board::{Piece, Set, Side, Square};
use crate::ir::{Modes, Protection};
use crate::rules::Peril;
use crate::rules::code::Frame;

impl<S: Set> Referee<'_, S> {
    #[inline]
    pub fn is_checked(&mut self, side: Side) -> bool {
        let royals = self.state.royals_of(side);
        if self.rules.checks.iter().any(|check| check.holds(self, &mut Frame::new(side))) {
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
        !royals.is_empty() && self.try_attacks(side, attackers, suspects)
    }

    /// Whether an enemy has a capture of this piece that no ban forbids.
    pub fn can_be_taken(&mut self, square: Square) -> bool {
        let them = self.state.at(square).side().opponent();
        let mut suspects = self.state.of_side(them);
        if let Some(tables) = self.tables.filter(|it| it.direct && square != self.state.passing.passer) {
            let (sure, unsure) = tables.attackers(self.state, them, suspects, square, self.state.occupied());
            suspects = sure | unsure;
        }
        self.on_trial(them, |referee| {
            suspects.squares().any(|from| {
                let mut candidates = Candidates::new();
                referee.candidates(from, Modes::ALL, S::of(square), &mut candidates);
                candidates.iter().any(|&mv| {
                    referee.victims(mv).iter().any(|&victim| Piece::from_value(victim).1 == square)
                        && !referee.is_forbidden(mv)
                })
            })
        })
    }

    #[inline(always)]
    fn on_trial(&mut self, side: Side, trial: impl FnOnce(&mut Self) -> bool) -> bool {
        let saved = (self.state.turn, self.in_trial, self.trace.take());
        (self.state.turn, self.in_trial) = (side, true);
        let found = trial(self);
        (self.state.turn, self.in_trial, self.trace) = saved;
        found
    }

    /// `attackers` are known to reach the one royal piece; `suspects` are yet to be walked.
    fn try_attacks(&mut self, side: Side, attackers: S, suspects: S) -> bool {
        let royal = self.state.royals_of(side).first();
        self.on_trial(side.opponent(), |referee| {
            attackers.squares().any(|from| referee.costs_a_royal(Move::new(from, royal), side))
                || suspects.squares().any(|from| referee.threatens(from, side))
        })
    }

    fn threatens(&mut self, from: Square, side: Side) -> bool {
        let peril = self.rules.peril;
        let targets = match peril {
            Peril::RoyalCaptures => self.state.royals_of(side),
            Peril::Captures => self.state.of_side(side),
            Peril::Moves => !S::EMPTY,
        };
        if self.tables.is_some_and(|tables| !tables.may_reach(self.state.at(from), from, targets)) {
            return false;
        }
        let mut candidates = Candidates::new();
        self.candidates(from, Modes::ALL, targets, &mut candidates);
        candidates.iter().any(|&mv| {
            let victims = self.victims(mv);
            let dangerous = match peril {
                Peril::RoyalCaptures => victims.iter().any(|&victim| Piece(victim as u32).is_royal()),
                Peril::Captures => !victims.is_empty(),
                Peril::Moves => true,
            };
            dangerous && self.costs_a_royal(mv, side)
        })
    }

    fn costs_a_royal(&mut self, mv: Move, side: Side) -> bool {
        if self.is_forbidden(mv) {
            return false;
        }
        if self.tables.is_some()
            && !mv.is(Move::UNLOAD)
            && self.state.royals_of(side).has(mv.to)
            && self.plan(mv, &self.victims(mv)).is_uneventful()
        {
            return true;
        }
        let royals = self.state.royals_of(side).len();
        self.try_out(mv, &mut |referee, _| referee.state.royals_of(side).len() < royals)
    }
}
