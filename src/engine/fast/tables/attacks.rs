//! Who attacks a square by the tables. Bans and effects are not asked here.

use super::batch::Batch;
use super::kind::KindTable;
use super::lines::Line;
use super::movements::Tables;
use crate::board::{Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::state::position::State;
use crate::rules::code::Frame;

impl<S: Set> Tables<S> {
    /// Whether such a piece would attack from a square in its span.
    #[inline(always)]
    pub fn hits(&self, sided: SidedKind, from: Square, target: Square, occupied: S) -> bool {
        match self.armies[sided.side() as usize].lines.line(sided.kind(), from, target) {
            Line::Open(between) => !between.meets(occupied),
            Line::Hopping(_) => self.hops_to(sided, from, target, occupied),
        }
    }

    #[inline(never)]
    pub fn hops_to(&self, sided: SidedKind, from: Square, target: Square, occupied: S) -> bool {
        self.kinds[sided].reaches[usize::from(from)][0].get(&self.pool, occupied).1.has(target)
    }

    /// Those of `among`, all of one side, whose own routes attack `target`.
    #[inline(always)]
    pub fn attackers(&self, state: &State<S>, side: Side, among: S, target: Square, occupied: S) -> S {
        let mut found = S::EMPTY;
        for from in
            (self.armies[side as usize].lines.spans.suspects(state.kinds(side), target) & among).squares()
        {
            found.add_if(from, self.hits(state.at(from).sided_kind(), from, target, occupied));
        }
        found
    }

    /// Whether there is one.
    #[inline(always)]
    pub fn is_attacked(&self, state: &State<S>, side: Side, among: S, target: Square, occupied: S) -> bool {
        for from in
            (self.armies[side as usize].lines.spans.suspects(state.kinds(side), target) & among).squares()
        {
            if self.hits(state.at(from).sided_kind(), from, target, occupied) {
                return true;
            }
        }
        false
    }

    /// A side's pieces that might take a piece on `target` by a walked or guarded movement of their own.
    #[inline(always)]
    pub fn walking_suspects(&self, state: &State<S>, side: Side, target: Square) -> S {
        self.armies[side as usize]
            .walked
            .as_ref()
            .map_or(S::EMPTY, |it| it.suspects(state.kinds(side), target))
    }

    /// The squares from which such a piece might take one on `target`.
    #[inline(always)]
    pub fn span(&self, sided: SidedKind, target: Square) -> S {
        let army = &self.armies[sided.side() as usize];
        army.lines.spans.of(sided.kind(), target)
            | army.walked.as_ref().map_or(S::EMPTY, |it| it.of(sided.kind(), target))
    }

    /// False only if a piece that borrows cannot take one on `target` in this position.
    pub fn borrower_may_hit(&self, cx: &mut Context<S>, from: Square, target: Square) -> bool {
        let mover = cx.state.at(from);
        let Some(borrowing) = self.borrowing(mover) else { return true };
        let (frame, army) = (&mut Frame::of(mover, from), &self.armies[mover.side() as usize]);
        let (origin, occupied) =
            (borrowing.origin(cx, from, frame), cx.state.occupied() & !S::of(from) | S::of(target));
        if occupied.has(origin) || !army.any_kind[usize::from(target)].has(origin) {
            return false;
        }
        borrowing.models(cx, mover, frame).iter().any(|&kind| {
            army.walked.as_ref().is_some_and(|it| it.of(kind, target).has(origin))
                || army.lines.spans.of(kind, target).has(origin)
                    && self.hits(SidedKind::new(kind, mover.side()), origin, target, occupied)
        })
    }

    /// The squares that some pieces of one kind attack by their routes. It is complete only within `targets`.
    #[inline(always)]
    pub fn attacks(&self, table: &KindTable<S>, mut pieces: S, targets: S, occupied: S) -> S {
        let mut found = S::EMPTY;
        if let Batch::Shifts { capture, .. } = &table.batch {
            let easy = pieces & table.batched;
            for shift in capture {
                found |= (easy & shift.sources).shifted(shift.offset);
            }
            pieces ^= easy;
        }
        for from in pieces.squares() {
            if !table.ranges[usize::from(from)].meets(targets) {
                continue;
            }
            found |= match &table.batch {
                Batch::Lookups(lookups) if table.batched.has(from) => lookups.get(from, &self.pool, occupied),
                _ => table.reaches[usize::from(from)][0].get(&self.pool, occupied).1,
            };
        }
        found
    }

    /// Those of `targets` that the routes of `among`, all of one side, attack.
    #[inline(always)]
    pub fn attacked(&self, state: &State<S>, side: Side, among: S, targets: S, occupied: S) -> S {
        let mut found = S::EMPTY;
        // From three squares on, it is quicker to see where each enemy attacks.
        if targets.without_first().has_several() {
            for (table, &pieces) in self.kinds.of(side).iter().zip(state.kinds(side)) {
                if pieces.meets(among) {
                    found |= self.attacks(table, pieces & among, targets, occupied);
                }
            }
            return found & targets;
        }
        for to in targets.squares() {
            found.add_if(to, self.is_attacked(state, side, among, to, occupied));
        }
        found
    }
}
