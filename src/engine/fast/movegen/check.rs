//! Check: a trial move of the enemy costs a royal piece. The tables say which pieces need be tried.

use super::generator::Generator;
use super::groups::{Group, Judge};
use super::making::Purpose;
use super::risk::Scene;
use crate::board::{NOWHERE, Piece, Set, Side, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::ir::Protection;
use crate::rules::Castling;
use crate::rules::code::{Frame, slot};

#[inline(always)]
fn on_trial<S: Set, T>(cx: &mut Context<S>, side: Side, trial: impl FnOnce(&mut Context<S>) -> T) -> T {
    let saved = (std::mem::replace(&mut cx.state.turn, side), std::mem::replace(&mut cx.in_trial, true));
    let found = trial(cx);
    (cx.state.turn, cx.in_trial) = saved;
    found
}

type Trial<'a, S> = &'a mut dyn FnMut(&mut Context<S>, Move, Option<&Script>) -> bool;

impl<S: Set> Generator<S> {
    #[inline]
    pub fn is_checked(&self, cx: &mut Context<S>, side: Side) -> bool {
        let (royals, them) = (cx.state.royals_of(side), side.opponent());
        let enemy = &self.sides[them as usize];
        // A royal piece that has just passed may be taken en passant, which the lines do not show.
        if enemy.checks_along_lines && !royals.has_several() && !royals.has(cx.state.passing.passer) {
            let is_attacked = !royals.is_empty()
                && self.tables.is_attacked(cx.state, them, !S::EMPTY, royals.first(), cx.state.occupied());
            if !is_attacked || enemy.attacks_stand {
                return is_attacked;
            } else if self.is_unbanned_check(cx, them, royals.first()) {
                return true;
            }
        }
        self.is_checked_by_trial(cx, side)
    }

    /// True only if each attack of a side on this king is check, though rules could lift it in another position.
    #[inline(always)]
    pub(super) fn is_unbanned_check(&self, cx: &mut Context<S>, side: Side, king: Square) -> bool {
        self.sides[side as usize].ban_on_check.as_ref().is_some_and(|ban| {
            let frame = &mut Frame::new(side);
            (frame[slot::VICTIM], frame[slot::TO]) = (cx.state.at(king).on(king), king.into());
            !ban.holds(cx, frame) && !cx.rules.promotion_changes_royalty
        })
    }

    #[inline(never)]
    fn is_checked_by_trial(&self, cx: &mut Context<S>, side: Side) -> bool {
        let (royals, them) = (cx.state.protected(side), side.opponent());
        if self.sides[them as usize].is_exact && !royals.has_several() && !royals.has(cx.state.passing.passer)
        {
            return royals.squares().any(|king| self.is_attacked_with_neutrals(cx, them, king));
        }
        if self.sides[side as usize].checks.iter().any(|check| check.holds(cx, &mut Frame::new(side))) {
            return true;
        }
        if cx.rules.protection != Protection::Each && royals.has_several() {
            return cx.rules.protection == Protection::One
                && royals.squares().all(|it| self.can_be_taken_by(cx, them, it, 0));
        }
        match cx.rules.setting.neutral {
            None => self.loses_a_royal(cx, side, !S::EMPTY),
            Some(_) => {
                self.try_with_neutrals(cx, them, royals, |cx, among| self.loses_a_royal(cx, side, among))
            }
        }
    }

    #[inline(always)]
    fn loses_a_royal(&self, cx: &mut Context<S>, side: Side, among: S) -> bool {
        let (royals, them) = (cx.state.royals_of(side), side.opponent());
        let enemy = &self.sides[them as usize];
        let mut costs = |cx: &mut Context<S>, mv: Move, script: Option<&Script>| {
            let victims = Self::victims(cx.state, mv, script);
            (script.is_some() || cx.rules.check_by.admits(&victims))
                && !self.is_forbidden(cx, mv, &victims)
                && self.costs_a_royal(cx, mv, script)
        };
        !royals.is_empty()
            && on_trial(cx, them, |cx| {
                royals
                    .only_if(!enemy.spares_royals)
                    .squares()
                    .any(|royal| self.has_attack(cx, royal, among, enemy.attacks_stand, &mut costs))
                    || (!enemy.checks_by_attack && self.has_check_by_effects(cx, among))
            })
    }

    /// Whether an enemy has a capture of this piece that has these labels, and that no ban forbids.
    pub(super) fn can_be_taken(&self, cx: &mut Context<S>, square: Square, labels: u8) -> bool {
        self.can_be_taken_by(cx, cx.state.at(square).side().opponent(), square, labels)
    }

    fn can_be_taken_by(&self, cx: &mut Context<S>, them: Side, square: Square, labels: u8) -> bool {
        let is_taken = |cx: &mut Context<S>, among| {
            cx.state.at(square).side() != them && self.has_capture_of(cx, square, among, labels)
        };
        match cx.rules.setting.neutral {
            None => is_taken(cx, !S::EMPTY),
            Some(_) => self.try_with_neutrals(cx, them, S::of(square), is_taken),
        }
    }

    fn has_capture_of(&self, cx: &mut Context<S>, square: Square, among: S, labels: u8) -> bool {
        let (victim, them) = (cx.state.at(square), cx.state.at(square).side().opponent());
        let mut takes = |cx: &mut Context<S>, mv: Move, script: Option<&Script>| {
            let victims = Self::victims(cx.state, mv, script);
            mv.labels & labels == labels
                && victims.contains(&victim.on(square))
                && !self.is_forbidden(cx, mv, &victims)
        };
        let stands = labels == 0 && cx.rules.move_bans.is_empty() && cx.rules.observation_bans.is_empty();
        on_trial(cx, them, |cx| {
            self.has_attack(cx, square, among, stands, &mut takes)
                || among == !S::EMPTY
                    && cx.rules.droppers.iter().any(|&kind| {
                        let mut paths = cx.spares.take();
                        self.tables.drop_candidates(cx, kind, square, &mut paths);
                        let found = paths.candidates.all().any(|(mv, script)| takes(cx, mv, script));
                        cx.spares.give_back(paths);
                        found
                    })
        })
    }

    /// Whether a trial succeeds for some move of `among` that may take the piece on `target`. If an attack `stands`,
    /// one in the tables needs none.
    fn has_attack(
        &self,
        cx: &mut Context<S>,
        target: Square,
        among: S,
        stands: bool,
        trial: Trial<S>,
    ) -> bool {
        let (tables, side, occupied) = (&self.tables, cx.state.turn, cx.state.occupied());
        let borrowers = tables.borrowers(cx.state, side);
        let attackers = tables.attackers(cx.state, side, among & !borrowers, target, occupied);
        if stands && !attackers.is_empty() {
            return true;
        }
        let walkers = among
            & match cx.state.has_passed(target) {
                true => cx.state.of_side(side),
                false => {
                    tables.walking_suspects(cx.state, side, target) & !borrowers
                        | tables.borrowers_that_may_hit(cx, borrowers, target)
                }
            };
        (attackers & !walkers).squares().any(|from| trial(cx, Move::new(from, target), None))
            || walkers.squares().any(|from| {
                let mut paths = cx.spares.take();
                let captures = tables.candidates(cx, from, target, &mut paths).capture.has(target);
                let found = (captures && trial(cx, Move::new(from, target), None))
                    || paths.candidates.all().any(|(mv, script)| trial(cx, mv, script));
                cx.spares.give_back(paths);
                found
            })
    }

    /// For a trial move that no ban forbids.
    fn costs_a_royal(&self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) -> bool {
        let (side, victim) = (cx.state.turn.opponent(), cx.state.at(mv.to));
        let royals = cx.state.royals_of(side);
        let is_simple = mv.flags & !Move::FROM_ORIGIN == 0 && mv.promotion == 0 && royals.has(mv.to);
        (is_simple && self.classes.simple(cx.state.at(mv.from), victim, true).stands)
            || self.try_out(cx, mv, script, Purpose::Test, &mut |cx, _| {
                cx.state.royals_of(side).len() < royals.len()
            })
    }

    /// Whether a trial move costs a royal piece by its effects, or by being a drop.
    fn has_check_by_effects(&self, cx: &mut Context<S>, among: S) -> bool {
        let (us, unknown) = (cx.state.turn, Threats::none(NOWHERE, S::EMPTY));
        let judge = &mut ByEffects { generator: self, threats: &unknown, found: false };
        for &sided in &self.sides[us as usize].royal_takers {
            let (departures, table) = (among & cx.state.of_sided_kind(sided), &self.tables.kinds[sided]);
            let exceptions =
                departures & if self.summaries[sided].is_royal { !cx.state.royals } else { cx.state.royals };
            exceptions.squares().for_each(|from| self.piece_moves(cx, from, !S::EMPTY, judge));
            let Some(outline) = self.summaries[sided].takes_royal.as_ref().filter(|_| !departures.is_empty())
            else {
                continue;
            };
            let scene = Scene { tables: &self.tables, threats: [&unknown; 2], departures };
            let [pieces, arrivals] = outline.select(scene, cx, self.classes.compiler.squares);
            for from in pieces.only_if(!arrivals.is_empty()).squares() {
                let arrivals = self.royal_taking_arrivals(cx, from, arrivals);
                if !arrivals.is_empty() && self.may_arrive(cx, table, from, arrivals) {
                    self.piece_moves(cx, from, arrivals, judge);
                }
                if judge.found {
                    return true;
                }
            }
        }
        self.passant_moves(cx, among & self.passant_takers(cx), judge);
        if among == !S::EMPTY {
            self.path_drops(cx, judge);
        }
        judge.found
    }

    /// The moves of our own pieces that `piece_moves` leaves out, and those of no piece.
    pub(super) fn special_moves(&self, cx: &mut Context<S>, judge: &mut dyn Judge<S>) {
        if cx.state.passing.passer != NOWHERE {
            self.passant_moves(cx, self.passant_takers(cx), judge);
        }
        let side = &self.sides[cx.state.turn as usize];
        for drop in &side.drops {
            let squares = Self::drop_squares(cx, drop);
            self.drop_moves(cx, drop, squares, judge);
        }
        if side.has_other_moves {
            self.other_moves(cx, judge);
        }
        for castling in cx.rules.castlings(cx.state.turn) {
            if Self::is_ready(cx, castling) && judge.heeds(cx, castling) {
                self.castle(cx, castling, judge);
            }
        }
    }

    /// Whether both pieces are unmoved, with nothing in their way.
    #[inline(always)]
    pub(super) fn is_ready(cx: &Context<S>, Castling { king, partner, clear, .. }: &Castling) -> bool {
        let is_unmoved = |sided, from| (cx.state.of_sided_kind(sided) & cx.state.unmoved).meets(S::of(from));
        !cx.state.occupied().meets(S::narrowed(clear))
            && is_unmoved(king.sided, king.from)
            && is_unmoved(partner.sided, partner.from)
    }

    /// For a castling that is ready. A royal piece may not castle out of check, nor across it.
    pub(super) fn castle(&self, cx: &mut Context<S>, castling: &Castling, judge: &mut dyn Judge<S>) {
        let (us, from) = (cx.state.turn, castling.king.from);
        let piece = cx.state.at(from);
        let mut is_unsafe = |&square: &Square| {
            let before = cx.state.moment();
            cx.state.set(from, Piece::NONE);
            cx.state.set(square, piece);
            let is_checked = self.is_checked(cx, us);
            cx.state.rewind(before);
            is_checked
        };
        let is_protected = piece.is_royal() || !self.sides[us as usize].checks.is_empty();
        if !(is_protected && [&from].into_iter().chain(&castling.crossed).any(&mut is_unsafe)) {
            self.unusual_move(cx, Move::castling(castling), None, judge);
        }
    }
}

struct ByEffects<'a, S> {
    generator: &'a Generator<S>,
    threats: &'a Threats<S>,
    found: bool,
}

impl<S: Set> Judge<S> for ByEffects<'_, S> {
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame) {
        let Some(risk) = group.class.and_then(|it| it.takes_royal.as_ref()) else { return };
        let scene = Scene {
            tables: &self.generator.tables,
            threats: [self.threats; 2],
            departures: group.departures,
        };
        for to in risk.select(&scene, cx, frame, group.arrivals).squares() {
            self.single(cx, Move { to, ..group.model }, None);
        }
    }

    fn single(&mut self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) {
        let may_check =
            script.is_some() || mv.from == NOWHERE || cx.rules.check_by.admits(&cx.state.victims(mv, None));
        self.found = self.found || (may_check && self.generator.costs_a_royal(cx, mv, script));
    }

    fn is_satisfied(&self) -> bool {
        self.found
    }
}
