//! The pieces that may yet mate or stalemate, each with the arrivals that are left to it. Every target and reply
//! narrows them, and mostly none is left long before a move would be made.

use smallvec::SmallVec;

use super::generator::Generator;
use super::replies::Replies;
use super::risk::Scene;
use crate::board::{Piece, Set, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::fast::tables::threats::Threats;

pub type Movers<S> = SmallVec<[Mover<S>; 16]>;

pub struct Mover<S> {
    pub from: Square,
    pub arrivals: S,
    piece: Piece,
    /// Where an effect may do what the piece does not, so that only the move's class can tell.
    by_effects: S,
    /// Where it promotes, and nothing else happens.
    promoting: S,
    /// Whether its routes give all its moves, so that it has none once no arrival is left.
    is_routed: bool,
}

impl<S: Set> Mover<S> {
    /// All its moves are to be looked at.
    pub fn unknown(from: Square) -> Mover<S> {
        let all = !S::EMPTY;
        Mover {
            from,
            arrivals: all,
            piece: Piece::NONE,
            by_effects: all,
            promoting: S::EMPTY,
            is_routed: false,
        }
    }

    #[inline(always)]
    pub fn is_left(&self) -> bool {
        !self.is_routed || !self.arrivals.is_empty()
    }

    /// Keeps the arrivals that pass a test for some piece that it may be there.
    #[inline(always)]
    fn narrow(&mut self, cx: &mut Context<S>, mut test: impl FnMut(&mut Context<S>, Piece, S) -> S) {
        let (open, rules) = (self.arrivals & !self.by_effects, cx.rules);
        self.arrivals &= self.by_effects;
        if open.meets(!self.promoting) {
            self.arrivals |= test(cx, self.piece, open & !self.promoting);
        }
        if open.meets(self.promoting) {
            for &kind in rules.promotions[usize::from(self.piece.kind())].iter().flat_map(|it| &it.choices) {
                self.arrivals |= test(cx, rules.setting.promoted(self.piece, kind), open & self.promoting);
            }
        }
    }

    /// Keeps the arrivals after which a target may be attacked.
    #[inline(always)]
    pub fn must_disturb(&mut self, cx: &mut Context<S>, tables: &Tables<S>, target: &Threats<S>) {
        // A piece that opens a line to a target disturbs it wherever it goes.
        if (target.pinned | target.sensitive).has(self.from) {
            return;
        }
        let (scene, is_routed) =
            (Scene { tables, threats: [target; 2], departures: S::of(self.from) }, self.is_routed);
        self.narrow(
            cx,
            #[inline(always)]
            |cx, piece, arrivals| {
                let near = arrivals & (tables.span_of(cx, piece, target.king) | target.sensitive);
                if is_routed && !near.is_empty() { scene.may_attack(cx, piece, near) } else { near }
            },
        );
    }
}

impl<S: Set> Generator<S> {
    /// Those of the side to move that may check a king, if that is given, and stop these replies. Only the
    /// check is asked of the pieces that are `exempt`.
    #[inline(always)]
    pub(super) fn find_movers(
        &self,
        cx: &mut Context<S>,
        enemies: S,
        (king, replies): (Option<&Threats<S>>, Option<&Replies<S>>),
        exempt: S,
        movers: &mut Movers<S>,
    ) {
        let (tables, occupied) = (&self.tables, cx.state.occupied());
        for from in cx.state.of_side(cx.state.turn).squares() {
            let piece = cx.state.at(from);
            let (table, summary) = (&tables.kinds[piece.sided_kind()], &self.summaries[piece.sided_kind()]);
            if piece.is_royal() != summary.is_royal {
                movers.push(Mover::unknown(from));
                continue;
            }
            let (ends, borrows) =
                (table.ends[usize::from(from)], table.borrowing[usize::from(piece.is_royal())].is_some());
            let is_routed = !borrows && !ends.has(from) && table.is_tabled(from, enemies, occupied);
            let by_effects =
                (!occupied).only_if(summary.modes[0].checks) | enemies.only_if(summary.modes[1].checks);
            let (promoting, by_effects) = match is_routed && summary.routed.has(from) {
                true => (table.promotions.from[usize::from(from)], by_effects),
                false => (S::EMPTY, by_effects | table.promotions.arrivals),
            };
            let arrivals = if is_routed { ends } else { !S::EMPTY };
            let mut mover = Mover { from, arrivals, piece, by_effects, promoting, is_routed };
            // Most pieces are too far from the king, which shows before their routes are looked up.
            if let Some(king) = king.filter(|it| is_routed && !(it.pinned | it.sensitive).has(from))
                && !ends.meets(
                    tables.span(piece.sided_kind(), king.king) | king.sensitive | by_effects | promoting,
                )
            {
                continue;
            }
            if is_routed {
                let reach = &table.reaches[usize::from(from)][usize::from(piece.is_unmoved())];
                let (quiet, capture) = reach.get(&tables.pool, occupied);
                mover.arrivals = quiet & !occupied | capture & enemies;
            }
            if let Some(king) = king {
                mover.must_disturb(cx, tables, king);
            }
            mover.by_effects |= (!S::EMPTY).only_if(exempt.has(from));
            if let Some(replies) = replies {
                mover.narrow(cx, |_, piece, arrivals| replies.stopped_from(tables, piece, arrivals));
            }
            if mover.is_left() {
                movers.push(mover);
            }
        }
    }
}
