//! Judges a move whose only effect is to clear squares, without running that effect.

use super::Tables;
use crate::board::{NOWHERE, Set, SidedKind, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::rules::code::{Code, Frame, slot};

impl<S: Set> Referee<'_, S> {
    /// Whether the side's one king, if it has one, is there and safe afterwards. `None` if the move
    /// must be made to find out.
    #[inline(never)]
    pub(super) fn survives_blast(
        &mut self,
        tables: &Tables<S>,
        blast: &Code,
        mv: Move,
        king: Square,
        frame: &mut Frame,
    ) -> Option<bool> {
        let (mover, them) = (self.state.at(mv.from), self.state.turn.opponent());
        if mv.flags != 0
            || self.in_trial
            || tables.sided_kinds[mover.sided_kind()].promotions.arrivals.has(mv.to)
        {
            return None;
        } else if king == NOWHERE {
            return Some(true);
        }
        let (king, their_royals) = (if king == mv.from { mv.to } else { king }, self.state.royals_of(them));
        frame[slot::MOVER] = mover.moved().on(mv.to);
        let overwritten = self.state.slide(mv);
        let left = !blast.set(self, frame);
        let (occupied, royal) = (self.state.occupied() & left, self.state.at(king).on(king));
        let (sure, unsure) = tables.attackers(self.state, them, left, king, occupied);
        let verdict = if !left.has(king) || (sure | unsure).is_empty() {
            Some(left.has(king))
        } else {
            let keeps_royals = self.state.royals_of(them) & left == their_royals;
            let pieces = |referee: &Self, sided: SidedKind| referee.state.of_sided_kind(sided) & left;
            let is_check = |captor| {
                tables.exact || keeps_royals && self.is_unliftable(tables, captor, royal, occupied, pieces)
            };
            sure.squares().any(is_check).then_some(false)
        };
        self.state.slide_back(mv, overwritten);
        verdict
    }
}
