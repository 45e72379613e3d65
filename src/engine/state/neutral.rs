//! Neutral pieces. Each has a side like any piece, but only for the time being: it is the enemy of the side
//! that moves, unless it is the mover. So both engines take it, and are attacked by it, as by any enemy.

use super::moves::Move;
use super::position::State;
use crate::board::{Field, Set, Side};
use crate::rules::Rules;

impl<S: Set> State<S> {
    #[inline]
    pub fn having(&self, attribute: Field) -> S {
        self.men().such_that(|square| self.at(square).get(attribute) != 0)
    }

    /// The enemy's own pieces, if the side to move may move them.
    #[inline]
    pub fn movable_enemies(&self, rules: &Rules) -> S {
        if rules.moves_enemies { self.of_side(self.turn.opponent()) & !self.neutrals } else { S::EMPTY }
    }

    /// Gives the pieces on these squares to a side, through the journal.
    #[inline]
    pub fn lend(&mut self, squares: S, side: Side) {
        for square in (squares & self.of_side(side.opponent())).squares() {
            self.change_side(square);
        }
    }

    /// Gives the side to move the neutral pieces that this move carries.
    #[inline(always)]
    pub fn lend_movers(&mut self, mv: Move, rules: &Rules) {
        if rules.setting.neutral.is_some() {
            let movers = S::of_any(mv.from) | S::of_any(mv.via[0]).only_if(mv.is_castling());
            self.lend(movers & self.neutrals, self.turn);
        }
    }

    #[inline(always)]
    pub fn give_turn(&mut self, side: Side, rules: &Rules) {
        self.turn = side;
        if rules.setting.neutral.is_some() {
            self.lend(self.neutrals, side.opponent());
        }
    }

    /// The royal pieces that a side must keep safe.
    #[inline(always)]
    pub fn protected(&self, side: Side) -> S {
        self.royals & (self.of_side(side) | self.neutrals)
    }
}
