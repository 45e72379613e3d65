//! Leaves out the moves that cannot give check, for a solver's last move.

use super::Tables;
use super::threats::Threats;
use crate::board::{NOWHERE, Set, Side, SidedKind, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::rules::code::slot;

/// Takes the moves that open or enter a line to `king`, and those whose effects may.
struct Checks<'a, S> {
    tables: &'a Tables<S>,
    out: &'a mut Vec<Move>,
    king: Square,
    /// Leaving one of these may uncover an attack, and entering one of `hurdles` may make one.
    veils: S,
    hurdles: S,
    /// So may leaving one of these while another is cleared.
    screens: S,
}

impl<S: Set> Sink<S> for Checks<'_, S> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.out.push(mv);
    }

    #[inline(always)]
    fn arrivals(&self, sided: SidedKind) -> S {
        self.tables.lines[sided.side() as usize].span(sided.kind(), self.king) | self.hurdles
    }

    #[inline(always)]
    fn departures(&self) -> S {
        self.veils
    }

    #[inline(always)]
    fn screens(&self) -> S {
        self.screens
    }
}

impl<S: Set> Referee<'_, S> {
    /// Appends legal moves, among them all that give check. Returns false, and appends none, unless
    /// check is proven to need an attack that is not there yet.
    #[inline(always)]
    pub(in crate::engine) fn generate_checks(&mut self, out: &mut Vec<Move>) -> bool {
        let them = self.state.turn.opponent();
        let royals = self.state.royals_of(them);
        let Some(tables) = self.tables.filter(|it| it.geometric && royals.len() == 1) else { return false };
        let (king, start) = (royals.first(), out.len());
        let mut threats = Threats::none();
        if !tables.survey(self.state, them, king, &mut threats) || threats.checked {
            return false;
        }
        let hurdles = threats.sensitive;
        self.generate(&mut Checks {
            tables,
            out,
            king,
            veils: threats.pinned | hurdles,
            hurdles,
            screens: threats.screens | hurdles,
        });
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
        let promotions = &tables.sided_kinds[mover.sided_kind()].promotions;
        if mv.flags & !(Move::TRAIL | Move::CONTINUED | Move::REMOTE) != 0
            || (victim.exists() && victim.side() != them)
            || (mv.promotion == 0 && promotions.arrivals.has(mv.to))
        {
            return true;
        }
        let (class, mut end) = (tables.class(self.game, mover.sided_kind(), victim), mv.to);
        if !class.is_quiet {
            let home =
                class.forecast.as_ref().filter(|it| !it.morphs && it.hazards.is_empty() && mv.promotion == 0);
            let Some((home, _)) = home.and_then(|it| it.homecoming.as_ref()) else { return true };
            let victims = self.lifted(mv);
            let mut frame = self.frame(mv, &victims);
            frame[slot::MOVER] = mover.moved().on(mv.to);
            end = home.square(self, &mut frame);
            if end == NOWHERE || promotions.arrivals.has(end) {
                return true;
            }
        }
        let occupied = self.state.occupied() & !S::of(mv.from) & !S::of(mv.target()) | S::of(end);
        let sided = SidedKind::new(mv.promoted_kind().unwrap_or(mover.kind()), mover.side());
        tables.might_hit(sided, end, king, occupied)
            || tables.is_attacked(self.state, mover.side(), !S::of(mv.from), king, occupied)
    }
}
