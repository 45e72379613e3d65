//! Which pieces see or reach a square: those that could take a piece there, were that an enemy's.

use super::movements::Tables;
use super::walker::Walk;
use crate::board::{Set, Side, Square};
use crate::engine::fast::code::context::Context;
use crate::rules::code::Layer;

impl<S: Set> Tables<S> {
    /// Bans on observation are left to the caller.
    pub fn watchers(&self, cx: &mut Context<S>, layer: Layer, among: S, target: Square) -> S {
        let (occupied, mut found) = (cx.state.occupied() | S::of(target), S::EMPTY);
        for side in Side::BOTH {
            let among = among & cx.state.of_side(side) & !S::of(target);
            if among.is_empty() {
                continue;
            }
            let army = &self.armies[side as usize];
            let borrowers =
                if layer == Layer::Sees { S::EMPTY } else { self.borrowers(cx.state, side) & among };
            found |= self.attackers(cx.state, side, among & !borrowers, target, occupied);
            let is_passer = target == cx.state.passing.passer && side != cx.state.passing.side;
            let mut walked = if is_passer { among } else { borrowers };
            for &sided in &army.walkers {
                let is_near = |from: Square| self.kinds[sided].extras[usize::from(from)].range.has(target);
                walked |= (among & cx.state.of_sided_kind(sided)).such_that(is_near);
            }
            found |= (walked & !found).such_that(|from| self.bears_on(cx, layer, from, target));
        }
        found
    }

    #[inline(never)]
    fn bears_on(&self, cx: &mut Context<S>, layer: Layer, from: Square, target: Square) -> bool {
        let (walk, mut paths) = (Self::setting_out(cx, from, target), cx.spares.take());
        let walk = Walk { occupied: walk.occupied | S::of(target), is_own: layer == Layer::Sees, ..walk };
        let ends = match layer {
            Layer::Sees => self.reach_as(cx, walk.mover.kind(), &walk, &mut paths),
            _ => self.reach(cx, &walk, &mut paths),
        };
        let bears = ends.capture.has(target) || paths.landings.bear_on(target, from, cx.state, cx.rules);
        cx.spares.give_back(paths);
        bears
    }

    /// Those of `targets` that some piece of `by` watches.
    pub fn watched(&self, cx: &mut Context<S>, layer: Layer, targets: S, by: S) -> S {
        let (mut found, mut unsure, mut left) =
            (S::EMPTY, S::of_any(cx.state.passing.passer), by & cx.state.men());
        while !left.is_empty() && !targets.is_empty() {
            let sided = cx.state.at(left.first()).sided_kind();
            let (table, pieces) = (&self.kinds[sided], left & cx.state.of_sided_kind(sided));
            if layer != Layer::Sees && table.borrowing.iter().any(Option::is_some) {
                unsure = targets;
            } else {
                found |= self.attacks(table, pieces, targets, cx.state.occupied());
                unsure |= (pieces & !table.tabled).union_of(|from| table.extras[usize::from(from)].range);
            }
            left ^= pieces;
        }
        found &= targets;
        found
            | (targets & unsure & !found).such_that(|target| !self.watchers(cx, layer, by, target).is_empty())
    }
}
