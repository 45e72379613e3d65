//! Leaves out the moves that cannot give check, for a solver's last move.

use super::Tables;
use crate::board::{Form, Set, Side, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;

/// Takes every move with effects, and of the others those that open or enter a line to `king`.
struct Checks<'a, S> {
    tables: &'a Tables<S>,
    out: &'a mut Vec<Move>,
    king: Square,
    /// Leaving one of these may uncover an attack, and entering one of `hurdles` may make one.
    screens: S,
    hurdles: S,
}

impl<S: Set> Sink<S> for Checks<'_, S> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.out.push(mv);
    }

    #[inline(always)]
    fn arrivals(&self, form: Form) -> S {
        self.tables.lines[form.side() as usize].span(form.kind(), self.king) | self.hurdles
    }

    #[inline(always)]
    fn departures(&self) -> S {
        self.screens
    }
}

impl<S: Set> Referee<'_, S> {
    /// Appends legal moves, among them all that give check. Returns false, and appends none, unless
    /// check is proven to need an attack that is not there yet.
    pub(in crate::engine) fn generate_checks(&mut self, out: &mut Vec<Move>) -> bool {
        let them = self.state.turn.opponent();
        let royals = self.state.royals_of(them);
        let Some(tables) = self.tables.filter(|it| it.geometric && royals.len() == 1) else { return false };
        let (king, start) = (royals.first(), out.len());
        let Some(threats) = tables.threats(self.state, them, king).filter(|it| !it.checked) else {
            return false;
        };
        let hurdles = threats.sensitive;
        self.generate(&mut Checks { tables, out, king, screens: threats.pinned | hurdles, hurdles });
        let mut kept = start;
        for index in start..out.len() {
            out[kept] = out[index];
            kept += usize::from(self.may_check(tables, out[index], them, king));
        }
        out.truncate(kept);
        true
    }

    /// A second, closer look at the lines as the move leaves them.
    #[inline(always)]
    fn may_check(&mut self, tables: &Tables<S>, mv: Move, them: Side, king: Square) -> bool {
        let (mover, victim) = (self.state.at(mv.from), self.state.at(mv.target()));
        if mv.flags & !(Move::TRAIL | Move::CONTINUED) != 0
            || mv.promotion != 0
            || (victim.exists() && victim.side() != them)
            || tables.forms[mover.form()].promotion_squares.has(mv.to)
            || tables.class(self.game, mover.form(), victim).plan.effects().next().is_some()
        {
            return true;
        }
        let occupied = self.state.occupied() & !S::of(mv.from) & !S::of(mv.target()) | S::of(mv.to);
        tables.might_hit(mover.form(), mv.to, king, occupied)
            || tables.is_attacked(self.state, mover.side(), !S::of(mv.from), king, occupied)
    }
}
