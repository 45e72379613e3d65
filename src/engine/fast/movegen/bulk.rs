//! The loop over a position's pieces. It settles all the moves of a kind at once where the threats and the
//! summary allow, and hands the others to the judge of `legal`.

use super::generator::Generator;
use super::legal::{Legal, spread_promoting};
use super::sink::Sink;
use super::summary::Summary;
use crate::board::{NOWHERE, Set, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::batch::{Batch, Lookups};
use crate::engine::fast::tables::kind::KindTable;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::rules::Castling;

impl<S: Set> Generator<S> {
    /// Steps 1 to 5. Without `LISTS`, the sink must only count.
    #[inline(always)]
    pub(super) fn generate<const LISTS: bool>(&self, cx: &mut Context<S>, sink: &mut Sink) {
        let us = cx.state.turn;
        let legal = &mut Legal {
            generator: self,
            ours: Threats::none(NOWHERE, cx.state.royals_of(us)),
            theirs: None,
            sink,
        };
        self.find_threats(cx, us, false, &mut legal.ours);
        let Threats { king, royals, checked, evasions, pinned, sensitive, .. } = legal.ours;
        let (occupied, enemies) = (cx.state.occupied(), cx.state.of_side(us.opponent()));
        let (open, attacks_stand) = (!occupied | enemies, self.sides[us.opponent() as usize].attacks_stand);

        // The likeliest answer to a check is a move of the king, so it goes first.
        if king != NOWHERE {
            self.king_moves::<LISTS>(cx, king, legal);
        }
        let (movers, apart) = (!S::of_any(king), royals | pinned | sensitive);
        for (kind, (table, summary)) in self.tables.kinds.of(us).iter().zip(self.summaries.of(us)).enumerate()
        {
            let pieces = cx.state.of_sided_kind(SidedKind::new(kind as u8, us)) & movers;
            if pieces.is_empty() {
                continue;
            } else if legal.sink.is_satisfied() {
                return;
            }
            // Moves from `easy` to `open` are legal if they are evasions, but for those to `special`.
            let (mut easy, mut special) = (pieces & !apart, sensitive | (!evasions).only_if(!attacks_stand));
            if !summary.is_free || summary.is_royal {
                [easy, special] = self.doubts(cx, summary, [easy, special], legal);
            }
            if easy.meets(table.gated) {
                easy &= !(easy & table.gated).such_that(|from| !table.is_tabled(from, enemies, occupied));
            }
            let (batched, targets, special) =
                (easy & summary.batched, open & evasions & !special, special & open);
            let mut touching =
                self.batch::<LISTS>(&table.batch, batched, cx.state, [targets, special], legal.sink);
            if pieces == batched && touching.is_empty() {
                continue;
            }
            let routed = easy & summary.routed & !batched;
            for from in routed.squares() {
                let arrivals = self.routes(table, cx.state, from);
                spread_promoting::<LISTS, S>(
                    legal.sink,
                    Move::new(from, from),
                    arrivals & targets,
                    &table.promotions,
                );
                touching.add_if(from, arrivals.meets(special));
            }
            for from in (pieces & !(batched | routed) | touching).squares() {
                self.piece_moves(cx, from, if touching.has(from) { special } else { !S::EMPTY }, legal);
                if legal.sink.is_satisfied() {
                    return;
                }
            }
        }

        if cx.state.passing.passer != NOWHERE {
            let takers = self.passant_takers(cx);
            if !takers.is_empty() {
                self.passant_moves(cx, takers, legal);
            }
        }
        let side = &self.sides[us as usize];
        if cx.state.hand_sizes[us as usize] > 0 || side.has_other_moves {
            let is_settled = sensitive.is_empty() && (attacks_stand || !checked);
            for drop in &side.drops {
                match Self::drop_squares(cx, drop) {
                    squares if drop.is_free && is_settled => {
                        legal.sink.spread::<LISTS, S>(drop.model, squares & evasions)
                    }
                    squares if squares.is_empty() || legal.sink.is_satisfied() => {}
                    squares => self.drop_moves(cx, drop, squares, legal),
                }
            }
            if side.has_other_moves {
                self.other_moves(cx, legal);
            }
        }
        if cx.state.unmoved.meets(cx.state.of_side(us)) {
            for castling in cx.rules.castlings(us) {
                if Self::is_ready(cx, castling) && !legal.sink.is_satisfied() {
                    self.castle_in_bulk(cx, castling, legal);
                }
            }
        }
    }

    /// Takes out of the easy pieces, or adds to the special arrivals, all that a rule may bear on.
    #[inline(never)]
    fn doubts(
        &self,
        cx: &mut Context<S>,
        summary: &Summary<S>,
        [mut easy, mut special]: [S; 2],
        legal: &mut Legal<S>,
    ) -> [S; 2] {
        // The summary of a royal kind is about royal pieces, and none of those is easy.
        easy = easy.only_if(!summary.is_royal);
        let modes = [
            !cx.state.occupied() & self.classes.compiler.squares,
            cx.state.of_side(cx.state.turn.opponent()),
        ];
        for (mode, squares) in summary.modes.iter().zip(modes) {
            special |= squares.only_if(legal.ours.checked && mode.rescues);
            let Some(outline) = mode.doubts.as_ref().filter(|_| !easy.is_empty()) else { continue };
            outline.arrivals.iter().for_each(|risk| legal.prepare(cx, risk));
            let [pieces, arrivals] = outline.select(legal.scene(easy), cx, squares);
            if arrivals == squares && (pieces != easy || squares == modes[0]) {
                easy ^= pieces;
            } else {
                special |= arrivals;
            }
        }
        [easy, special]
    }

    /// Where a piece's routes lead: to the empty squares by moving, and to the enemy's by capturing.
    #[inline(always)]
    pub(super) fn routes(&self, table: &KindTable<S>, state: &State<S>, from: Square) -> S {
        let (mover, occupied) = (state.at(from), state.occupied());
        let (quiet, capture) = table.reaches[usize::from(from)][usize::from(mover.is_unmoved())]
            .get(&self.tables.pool, occupied);
        quiet & !occupied | capture & state.of_side(mover.side().opponent())
    }

    /// False only if the piece has no move that ends on one of these squares, and none but by its routes.
    #[inline(always)]
    pub(super) fn may_arrive(
        &self,
        cx: &Context<S>,
        table: &KindTable<S>,
        from: Square,
        arrivals: S,
    ) -> bool {
        let is_simple =
            (table.tabled & table.simple).has(from) && table.borrowing.iter().all(Option::is_none);
        if !is_simple {
            return true;
        }
        table.ends[usize::from(from)].meets(arrivals) && self.routes(table, cx.state, from).meets(arrivals)
    }

    /// The moves of some pieces to `targets`. It returns those that may have a move to `special`.
    #[inline(always)]
    fn batch<const LISTS: bool>(
        &self,
        batch: &Batch<S>,
        pieces: S,
        state: &State<S>,
        [targets, special]: [S; 2],
        sink: &mut Sink,
    ) -> S {
        let (occupied, pool, mut touching) = (state.occupied(), &self.tables.pool[..], S::EMPTY);
        let mut each = |arrivals: &dyn Fn(Square) -> S| {
            for from in pieces.squares() {
                let arrivals = arrivals(from);
                sink.spread::<LISTS, S>(Move::new(from, from), arrivals & targets);
                touching.add_if(from, arrivals.meets(special));
            }
        };
        match batch {
            Batch::Lookups(Lookups { firsts, width: 0, .. }) => each(&|from| firsts[usize::from(from)].0),
            Batch::Lookups(lookups) => each(&|from| lookups.get(from, pool, occupied)),
            Batch::Shifts { quiet, capture } => {
                for shift in quiet {
                    let arrivals = shift.arrivals(pieces, state.unmoved, occupied) & !occupied;
                    sink.shifted::<LISTS, S>(shift.offset, shift.trail, arrivals & targets);
                    touching |= (arrivals & special).shifted(-shift.offset);
                }
                for shift in capture {
                    let arrivals = (pieces & shift.sources).shifted(shift.offset) & occupied;
                    sink.shifted::<LISTS, S>(shift.offset, None, arrivals & targets);
                    touching |= (arrivals & special).shifted(-shift.offset);
                }
            }
        }
        touching
    }

    #[inline(always)]
    fn king_moves<const LISTS: bool>(&self, cx: &mut Context<S>, king: Square, legal: &mut Legal<S>) {
        let sided = cx.state.at(king).sided_kind();
        let (table, summary, them) =
            (&self.tables.kinds[sided], &self.summaries[sided], sided.side().opponent());
        let (enemy, occupied, enemies) =
            (&self.sides[them as usize], cx.state.occupied(), cx.state.of_side(them));
        let is_tabled = enemy.checks_by_attack && self.tables.armies[them as usize].is_tabled;
        if !is_tabled || !summary.kingly.has(king) {
            return self.piece_moves(cx, king, !S::EMPTY, legal);
        }
        let arrivals = match &table.batch {
            Batch::Lookups(lookups) if table.batched.has(king) => {
                lookups.get(king, &self.tables.pool, occupied) & (!occupied | enemies)
            }
            _ => self.routes(table, cx.state, king),
        };
        if arrivals.is_empty() {
            return;
        }
        let of_modes = |modes: [bool; 2]| (!occupied).only_if(modes[0]) | enemies.only_if(modes[1]);
        let settled = arrivals & of_modes(summary.modes.each_ref().map(|it| it.is_legal_if_safe));
        // With the king off its square, a piece that it now shields is attacked too.
        let attacked = self.tables.attacked(cx.state, them, !S::EMPTY, settled, occupied ^ S::of(king));
        legal.sink.spread::<LISTS, S>(Move::new(king, king), settled ^ attacked);
        let rest = arrivals ^ settled
            | attacked & of_modes(summary.modes.each_ref().map(|it| it.rescues || !enemy.attacks_stand));
        if !rest.is_empty() && !legal.sink.is_satisfied() {
            self.piece_moves(cx, king, rest, legal);
        }
    }

    /// Where no rule bears on castling or on check, the tables say if the king's way is attacked.
    #[inline(always)]
    fn castle_in_bulk(&self, cx: &mut Context<S>, castling: &Castling, legal: &mut Legal<S>) {
        let (Castling { king, partner, crossed, .. }, us) = (castling, cx.state.turn);
        let is_free = self.sides[us as usize].castles_freely && self.sides[us.opponent() as usize].is_exact;
        let may_promote = self.tables.kinds[king.sided].promotions.arrivals.has(king.to);
        if !is_free || legal.ours.king != king.from || !legal.ours.is_tabled || may_promote {
            return self.castle(cx, castling, legal);
        }
        let is_attacked =
            |square, occupied| self.tables.is_attacked(cx.state, us.opponent(), !S::EMPTY, square, occupied);
        let occupied = cx.state.occupied() ^ S::of(king.from);
        if !legal.ours.checked
            && !crossed.iter().any(|&square| is_attacked(square, occupied))
            && !is_attacked(king.to, occupied & !S::of(partner.from) | S::of(partner.to))
        {
            legal.sink.one(Move::castling(castling));
        }
    }
}
