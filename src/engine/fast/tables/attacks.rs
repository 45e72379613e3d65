//! Who attacks a square by the tables. Bans and effects are not asked here.

use super::borrowing::Borrowing;
use super::kind::KindTable;
use super::lines::Line;
use super::movements::Tables;
use crate::board::{Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::state::position::State;
use crate::rules::code::Frame;

impl<S: Set> Tables<S> {
    /// Whether such a piece would attack from a square in its span.
    #[inline(always)]
    pub fn hits(&self, sided: SidedKind, from: Square, target: Square, occupied: S) -> bool {
        self.armies[sided.side() as usize].lines.hits(sided.kind(), from, target, occupied)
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

    /// The squares that some pieces of one kind attack by their routes. It is complete only within `targets`.
    #[inline(always)]
    pub fn attacks(&self, table: &KindTable<S>, mut pieces: S, targets: S, occupied: S) -> S {
        let mut found = S::EMPTY;
        if let Some(shifts) = &table.shifts {
            for shift in &shifts.capture {
                found |= (pieces & shift.sources).shifted(shift.offset);
            }
            pieces &= !shifts.squares;
        }
        for from in pieces.squares().filter(|&from| table.ranges[usize::from(from)].meets(targets)) {
            found |= table.reaches[usize::from(from)][0].get(&self.pool, occupied).1;
        }
        found
    }

    /// Those of a king's arrivals that the routes of `among` attack. `occupied` must lack the king, since a
    /// piece that it now shields would be attacked too.
    #[inline(always)]
    pub fn attacked(&self, state: &State<S>, king: Square, among: S, arrivals: S, occupied: S) -> S {
        let sided = state.at(king).sided_kind();
        let them = sided.side().opponent();
        match &self.surroundings[sided] {
            Some(spans) if !arrivals.meets(!self.kinds[sided].ends[usize::from(king)]) => {
                let mut found = S::EMPTY;
                for from in (spans.suspects(state.kinds(them), king) & among).squares() {
                    found |= self.kinds[state.at(from).sided_kind()].reaches[usize::from(from)][0]
                        .get(&self.pool, occupied)
                        .1;
                }
                found & arrivals
            }
            _ => self.each_attacked(state, them, among, arrivals, occupied),
        }
    }

    #[inline(never)]
    fn each_attacked(&self, state: &State<S>, side: Side, among: S, targets: S, occupied: S) -> S {
        targets.such_that(|to| self.is_attacked(state, side, among, to, occupied))
    }

    /// The squares from which a piece like this, which may borrow, might take one on `target`.
    #[inline(always)]
    pub fn span_of(&self, cx: &mut Context<S>, mover: Piece, target: Square) -> S {
        let Some(borrowing) = self.borrowing(mover) else { return self.span(mover.sided_kind(), target) };
        *borrowing.spans[usize::from(target)].get_or_init(|| self.borrowed_span(cx, borrowing, mover, target))
    }

    #[cold]
    fn borrowed_span(
        &self,
        cx: &mut Context<S>,
        borrowing: &Borrowing<S>,
        mover: Piece,
        target: Square,
    ) -> S {
        let any_kind = self.armies[mover.side() as usize].any_kind[usize::from(target)];
        S::narrowed(&cx.rules.board().squares).such_that(|from| {
            let frame = &mut Frame::of(mover, from);
            let origin = borrowing.has_fixed_origin.then(|| borrowing.origin(cx, from, frame));
            // A quiet move from its own square may still take a piece on its way.
            let army = &self.armies[mover.side() as usize];
            army.any_walks.get(usize::from(target)).is_some_and(|it| it.has(from)) && origin != Some(from)
                || origin.is_none_or(|origin| match borrowing.is_fixed {
                    true => borrowing
                        .models(cx, mover, frame)
                        .iter()
                        .any(|&kind| self.span(SidedKind::new(kind, mover.side()), target).has(origin)),
                    false => any_kind.has(origin),
                })
        })
    }

    /// Those of a side's borrowers that might take a piece on `target`.
    #[inline(always)]
    pub fn borrowing_suspects(&self, cx: &mut Context<S>, borrowers: S, target: Square) -> S {
        borrowers.such_that(|from| self.span_of(cx, cx.state.at(from), target).has(from))
    }

    /// False only if a piece that borrows cannot attack `target` from one of these arrivals, once its move has
    /// emptied the `departures`.
    pub fn may_hit_from(
        &self,
        cx: &mut Context<S>,
        mover: Piece,
        [departures, arrivals]: [S; 2],
        target: Square,
        occupied: S,
    ) -> S {
        let arrivals = arrivals & self.span_of(cx, mover, target);
        let Some(borrowing) = self.borrowing(mover).filter(|it| it.has_fixed_origin) else { return arrivals };
        let is_told = |to: Square| {
            !borrowing.supports[usize::from(to)]
                .meets(departures | S::of(to) | S::of(target) | cx.state.royals & !occupied)
        };
        let told = arrivals.such_that(is_told);
        arrivals & !told | told.such_that(|to| self.would_hit(cx, borrowing, mover, to, target, occupied))
    }

    /// By the movement that it would have on `from` as the position is, and through no more than `occupied`.
    fn would_hit(
        &self,
        cx: &mut Context<S>,
        borrowing: &Borrowing<S>,
        mover: Piece,
        from: Square,
        target: Square,
        occupied: S,
    ) -> bool {
        let (frame, army) = (&mut Frame::of(mover, from), &self.armies[mover.side() as usize]);
        let (origin, occupied) = (borrowing.origin(cx, from, frame), occupied & !S::of(from));
        origin != from && army.any_walks.get(usize::from(target)).is_some_and(|it| it.has(from)) || !occupied.has(origin)
            && borrowing.has_model(cx, mover, frame, |kind| {
                let is_blocked = || matches!(army.lines.line(kind, origin, target), Line::Open(between) if between.meets(occupied));
                army.walked.as_ref().is_some_and(|it| it.of(kind, target).has(origin))
                    || army.lines.spans.of(kind, target).has(origin) && !is_blocked()
            })
    }

    /// False only if none of these borrowers can take a king once it has left some squares for one.
    pub fn may_be_hit_on(&self, cx: &mut Context<S>, borrowers: S, [departures, arrival]: [S; 2]) -> bool {
        let (target, occupied) = (arrival.first(), cx.state.occupied() & !departures);
        self.borrowing_suspects(cx, borrowers, target).squares().any(|from| {
            let mover = cx.state.at(from);
            let is_told = |it: &&Borrowing<S>| {
                it.has_fixed_origin && !it.supports[usize::from(from)].meets(departures | arrival)
            };
            self.borrowing(mover)
                .filter(is_told)
                .is_none_or(|it| self.would_hit(cx, it, mover, from, target, occupied))
        })
    }

    /// Those of some borrowers that may take the piece on `target` in this position.
    pub fn borrowers_that_may_hit(&self, cx: &mut Context<S>, borrowers: S, target: Square) -> S {
        self.borrowing_suspects(cx, borrowers, target).such_that(|from| {
            let mover = cx.state.at(from);
            self.borrowing(mover)
                .is_none_or(|it| self.would_hit(cx, it, mover, from, target, cx.state.occupied()))
        })
    }
}
