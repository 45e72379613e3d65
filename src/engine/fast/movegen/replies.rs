//! Moves that the enemy has now, and will have after most of ours. A stalemate must stop them all, and so must a
//! move that forces him to give mate, unless it gives check.

use smallvec::SmallVec;

use super::generator::Generator;
use super::risk::Scene;
use crate::board::{NOWHERE, Piece, Set, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::lines::Line;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;

/// No move stops so many, but for a check.
const MAX_REPLIES: usize = 3;

/// Enemies that have a quiet leap which no rule bears on, and that stand on no line to their king.
pub struct Replies<S> {
    king: Square,
    /// Each one's square, and where a piece takes or blocks it.
    all: SmallVec<[(Square, S); MAX_REPLIES]>,
}

impl<S: Set> Replies<S> {
    /// The arrivals on which a piece may stop them all, effects aside.
    #[inline(always)]
    pub fn stopped_from(&self, tables: &Tables<S>, mover: Piece, arrivals: S) -> S {
        let taking = self.all.iter().fold(arrivals, |left, it| left & it.1);
        if self.king == NOWHERE {
            return taking;
        }
        let lines = &tables.armies[mover.side() as usize].lines;
        let may_pin = |to: Square| match lines.line(mover.kind(), to, self.king) {
            Line::Open(between) => self.all.iter().all(|it| it.1.has(to) || between.has(it.0)),
            Line::Hopping(..) => true,
        };
        taking | (arrivals & lines.spans.of(mover.kind(), self.king)).such_that(may_pin)
    }
}

impl<S: Set> Generator<S> {
    /// If the threats to `ours` are given, only replies that cannot attack our king count. The tables must say all
    /// about check, or a reply could lift the ban on an attack.
    pub(super) fn replies(
        &self,
        cx: &Context<S>,
        theirs: &Threats<S>,
        ours: Option<&Threats<S>>,
    ) -> Option<Replies<S>> {
        let (us, state) = (cx.state.turn, &*cx.state);
        if !self.sides[us as usize].is_exact || !theirs.is_informative() {
            return None;
        }
        let barred = theirs.watched() | ours.map_or(S::EMPTY, Threats::watched);
        let mut all = SmallVec::new();
        for from in (state.of_side(us.opponent()) & !state.royals & !barred).squares() {
            let (piece, sided) = (state.at(from), state.at(from).sided_kind());
            let (table, summary) = (&self.tables.kinds[sided], &self.summaries[sided]);
            let quiet = &summary.modes[0];
            if summary.is_royal
                || !(quiet.is_legal_if_safe || ours.is_some() && quiet.is_legal_unless_check)
                || ours.is_some() && quiet.checks
                || self.tables.borrowing(piece).is_some()
            {
                continue;
            }
            let checks = ours.map_or(S::EMPTY, |it| self.tables.span(sided, it.king));
            let leaps = table.reaches[usize::from(from)][0].quiet_leaps
                & !(state.occupied() | barred | checks | table.promotions.arrivals);
            if !leaps.is_empty() {
                all.push((from, S::of(from) | leaps.only_if(!leaps.has_several())));
                if all.len() == MAX_REPLIES {
                    break;
                }
            }
        }
        (!all.is_empty()).then_some(Replies { king: theirs.king, all })
    }

    /// If we have one king, and they tell which moves may attack it.
    pub(super) fn threats_to_our_king(&self, cx: &mut Context<S>) -> Option<Threats<S>> {
        Some(self.threats_to(cx, cx.state.turn)).filter(|it| it.king != NOWHERE && it.is_informative())
    }

    /// As `list`, without most of the moves after which the enemy has a reply that gives no check.
    pub fn list_forcing(&self, cx: &mut Context<S>, out: &mut Vec<Move>) {
        let (us, start) = (cx.state.turn, out.len());
        self.list(cx, out);
        if !self.sides[us.opponent() as usize].is_exact || self.selects(us.opponent()) {
            return;
        }
        let (Some(ours), theirs) = (self.threats_to_our_king(cx), self.threats_to_enemy(cx)) else { return };
        let Some(replies) = self.replies(cx, &theirs, Some(&ours)) else { return };
        let mut kept = start;
        for index in start..out.len() {
            let mv = out[index];
            let mut may_force = || {
                let (mover, arrival) = (cx.state.at(mv.from), S::of(mv.to));
                let scene = Scene { tables: &self.tables, threats: [&theirs; 2], departures: S::of(mv.from) };
                let forcing = replies.stopped_from(&self.tables, mover, arrival);
                !(forcing | scene.may_attack(cx, mover, arrival)).is_empty()
            };
            let is_kept =
                mv.from == ours.king || mv.from == NOWHERE || may_force() || !self.is_plain(cx.state, mv);
            out[kept] = mv;
            kept += usize::from(is_kept);
        }
        out.truncate(kept);
    }
}
