//! Drops in bulk.

use super::Tables;
use super::class::Forecast;
use super::threats::Threats;
use crate::board::{NOBODY, NOWHERE, Set, Side, SidedKind};
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::engine::{Compiled, Move};
use crate::rules::Drop;
use crate::rules::code::{Code, Known, Op, slot};

pub(super) struct DropTable<S> {
    /// Where no ban forbids it, as a set if that is always the same.
    zone: Result<S, Code>,
    pub risk: Risk,
}

/// When a drop's effects and requirements must be run to know if it is legal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Risk {
    Never,
    IfItChecks,
    Always,
}

impl<S: Set> DropTable<S> {
    pub fn new(game: &Compiled, drop: &Drop, side: Side) -> DropTable<S> {
        let setting = &game.rules.setting;
        let sided = SidedKind::new(drop.face, side);
        let dropping = Known::nothing(setting)
            .not_castling()
            .value(slot::US, side as i64)
            .value(slot::DEPARTING, NOBODY)
            .value(slot::VICTIM, NOBODY)
            .square(slot::FROM, NOWHERE)
            .value(slot::EN_PASSANT, 0)
            .value(slot::TRIAL, 0);
        let known = dropping.clone().value(slot::MOVER, setting.new_piece(sided).on(NOWHERE));
        let ban = game.plan.bans.iter().fold(Code::truth(false), |all, ban| all.or(known.fold(&ban.code)));
        let zone = known.arrivals(known.fold(&drop.zone), &ban).settled(setting);
        // Once it has arrived the piece has a square, so only its form is known.
        let arrived = dropping.sided_kind(slot::MOVER, sided);
        let is_harmless = |known: Known, may_morph: bool| {
            let plan = game.plan.specialised(known, false);
            let is_idle =
                |it: Forecast| it.hazards.is_empty() && it.homecoming.is_none() && (may_morph || !it.morphs);
            plan.requirements.is_empty() && Forecast::new(&plan, side).is_ok_and(is_idle)
        };
        let risk = if setting.kinds[usize::from(drop.face)].royal {
            Risk::Always
        } else if is_harmless(arrived.clone(), true) {
            Risk::Never
        } else if !game.rules.has_double_moves && is_harmless(arrived.unchecked(side.opponent()), false) {
            Risk::IfItChecks
        } else {
            Risk::Always
        };
        DropTable {
            zone: if let Op::Squares(set) = &zone.op { Ok(S::narrowed(set)) } else { Err(zone) },
            risk,
        }
    }
}

impl<'a, S: Set> Referee<'a, S> {
    #[inline(always)]
    pub(super) fn drops(&mut self, tables: &'a Tables<S>, threats: &Threats<S>, sink: &mut impl Sink<S>) {
        let (us, vacant) = (self.state.turn, !self.state.occupied());
        for (drop, table) in self.rules.drops.iter().zip(&tables.drops[us as usize]) {
            if drop.source.is_some_and(|kind| self.state.hands[SidedKind::new(kind, us).index()] == 0) {
                continue;
            }
            let squares = match &table.zone {
                Ok(squares) => *squares & vacant,
                Err(zone) => self.drop_squares(drop, zone),
            };
            let risky = match table.risk {
                Risk::Never => S::EMPTY,
                Risk::IfItChecks => self.checking_squares(tables, SidedKind::new(drop.face, us)),
                Risk::Always => !S::EMPTY,
            };
            let doubtful = risky | threats.sensitive;
            sink.spread(Move::dropping(drop, NOWHERE), squares & threats.evasions & !doubtful);
            let hopeful = if tables.exact { doubtful } else { doubtful | !threats.evasions };
            for to in (squares & hopeful).squares() {
                if sink.is_satisfied() {
                    return;
                }
                self.finish(Move::dropping(drop, to), sink);
            }
        }
    }

    /// Where a piece that appears might leave the enemy in check.
    fn checking_squares(&self, tables: &Tables<S>, sided: SidedKind) -> S {
        let royals = self.state.royals_of(sided.side().opponent());
        if !tables.all_open || !tables.exact || royals.has_several() {
            return !S::EMPTY;
        }
        royals
            .squares()
            .fold(S::EMPTY, |all, king| all | tables.lines[sided.side() as usize].span(sided.kind(), king))
    }
}
