//! The loop over a position's pieces. It settles all the moves of a kind at once where the threats and the
//! summary allow, and hands the others to the judge of `legal`.

use super::generator::Generator;
use super::legal::{Legal, spread_promoting};
use super::risk::Outline;
use super::side::{Runner, SideRules};
use super::sink::Sink;
use crate::board::{NOWHERE, Set, Square, cpu};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::kind::KindTable;
use crate::engine::fast::tables::shifts::Shifts;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::rules::Castling;
use crate::rules::code::Frame;

/// Runs inlined work with the processor's bit instructions. Wide boards gain too little to be compiled twice.
#[inline(always)]
pub(super) fn tuned<S: Set, T>(work: impl FnOnce() -> T) -> T {
    if S::CAPACITY > 256 { work() } else { cpu::tuned(work) }
}

impl<S: Set> Generator<S> {
    /// Steps 1 to 5. Without `LISTS`, the sink must only count.
    #[inline(always)]
    pub(super) fn generate<const LISTS: bool>(&self, cx: &mut Context<S>, sink: &mut Sink) {
        let (us, royals) = (cx.state.turn, cx.state.royals_of(cx.state.turn));
        let (side, enemy) = (&self.sides[us as usize], &self.sides[us.opponent() as usize]);
        // The likeliest answer to a check is a move of the king, so it goes first.
        let king = if royals.is_empty() || royals.has_several() { NOWHERE } else { royals.first() };
        let left_to_king = if king == NOWHERE { S::EMPTY } else { self.king_moves::<LISTS>(cx, king, sink) };
        if sink.is_satisfied() {
            return;
        }
        let legal = &mut Legal {
            generator: self,
            ours: Threats::none(NOWHERE, royals),
            theirs: None,
            attacks_stand: enemy.attacks_stand,
            sink,
        };
        self.find_threats(cx, us, &mut legal.ours);
        if !left_to_king.is_empty() {
            self.piece_moves(cx, king, left_to_king, legal);
            if legal.sink.is_satisfied() {
                return;
            }
        }
        let Threats { checked, evasions, pinned, sensitive, .. } = legal.ours;
        let (occupied, enemies) = (cx.state.occupied(), cx.state.of_side(us.opponent()));
        if !enemy.attacks_stand && king != NOWHERE && (checked || !pinned.is_empty()) {
            legal.attacks_stand = self.is_unbanned_check(cx, us.opponent(), king);
        }
        let attacks_stand = legal.attacks_stand;

        // The moves of the `easy` pieces are legal if they are evasions, but for those to `special`.
        let mut special = sensitive | enemies.only_if(side.doubts_captures);
        if checked {
            special |= (!evasions).only_if(!attacks_stand)
                | (!occupied).only_if(side.rescues[0])
                | enemies.only_if(side.rescues[1]);
            special |= (enemies & cx.state.royals).only_if(!enemy.attacks_stand);
        }
        let mut pieces = cx.state.of_side(us) & !S::of_any(king);
        let mut easy = pieces & !(royals | pinned | sensitive);
        if !(side.gated.is_empty() && side.doubted.is_empty()) {
            [pieces, easy, special] = self.without_doubts(cx, side, [pieces, easy, special], legal);
        }
        let [left, touching] = match special.is_empty() {
            true => self.easy_moves::<LISTS, false>(cx.state, side, easy, [evasions, special], legal.sink),
            false => self.easy_moves::<LISTS, true>(
                cx.state,
                side,
                easy,
                [evasions & !special, special],
                legal.sink,
            ),
        };
        if pieces != easy || !(left | touching).is_empty() {
            self.other_pieces(cx, pieces ^ easy | left, [touching, special], legal);
        }

        if cx.state.passing.passer != NOWHERE {
            let takers = self.passant_takers(cx);
            if !takers.is_empty() {
                self.passant_moves(cx, takers, legal);
            }
        }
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

    /// The moves to `targets` of as many of these pieces as the tables hold. It returns the others, and, if it
    /// `WATCHES`, those that have a move to `special`.
    #[inline(always)]
    fn easy_moves<const LISTS: bool, const WATCHES: bool>(
        &self,
        state: &State<S>,
        side: &SideRules<S>,
        mut easy: S,
        [targets, special]: [S; 2],
        sink: &mut Sink,
    ) -> [S; 2] {
        let (occupied, enemies, pool) =
            (state.occupied(), state.of_side(state.turn.opponent()), &self.tables.pool[..]);
        let (open, mut touching) = (!occupied | enemies, S::EMPTY);
        let (targets, special, mut count) = (targets & open, (special & open).only_if(WATCHES), 0);
        for (sided, shifts) in &side.shifters {
            let pieces = easy & state.of_sided_kind(*sided) & shifts.squares;
            touching |= shift::<LISTS, S>(shifts, pieces, state, [targets, special], sink);
            easy ^= pieces;
        }
        for Runner { sided, squares, width, cells } in &side.runners {
            let pieces = easy & state.of_sided_kind(*sided) & *squares;
            easy ^= pieces;
            for from in pieces.squares() {
                let (mut arrivals, ref lookups) = cells[usize::from(from)];
                if *width > 0 {
                    arrivals |= lookups[0].get(pool, occupied);
                    if *width > 1 {
                        arrivals |= lookups[1].get(pool, occupied);
                        if *width > 2 {
                            arrivals |= lookups[2].get(pool, occupied) | lookups[3].get(pool, occupied);
                        }
                    }
                }
                touching.add_if(from, WATCHES && arrivals.meets(special));
                match LISTS {
                    true => sink.spread::<LISTS, S>(Move::new(from, from), arrivals & targets),
                    false => count += (arrivals & targets).len(),
                }
            }
        }
        sink.count += u64::from(count);
        let mut left = S::EMPTY;
        for from in easy.squares() {
            let mover = state.at(from);
            let (cell, promotions) =
                (self.cell(mover, from), || &self.tables.kinds[mover.sided_kind()].promotions);
            if !cell.is_in_bulk {
                left |= S::of(from);
                continue;
            }
            let (quiet, capture) = cell.reach.get(pool, occupied);
            let arrivals = quiet & !occupied | capture & enemies;
            touching.add_if(from, WATCHES && arrivals.meets(special));
            match arrivals.meets(cell.promotions) {
                true => spread_promoting::<LISTS, S>(
                    sink,
                    Move::new(from, from),
                    arrivals & targets,
                    promotions(),
                ),
                false => sink.spread::<LISTS, S>(Move::new(from, from), arrivals & targets),
            }
        }
        [left, touching]
    }

    /// Takes out of the `easy` pieces those that a rule may bear on in this position, or that have a gate open.
    /// Doubts about captures are added to `special`. If they are about some quiet moves, the others are settled
    /// here, and their pieces are taken out of `pieces` too.
    #[inline(never)]
    fn without_doubts(
        &self,
        cx: &mut Context<S>,
        side: &SideRules<S>,
        [mut pieces, mut easy, mut special]: [S; 3],
        legal: &mut Legal<S>,
    ) -> [S; 3] {
        let (occupied, enemies) = (cx.state.occupied(), cx.state.of_side(cx.state.turn.opponent()));
        for &sided in &side.gated {
            let table = &self.tables.kinds[sided];
            easy ^= (easy & cx.state.of_sided_kind(sided) & table.gated)
                .such_that(|from| !table.is_tabled(from, enemies, occupied));
        }
        let vacant = self.classes.compiler.squares & !occupied;
        for kinds in &side.doubted {
            let [quiet, capture] = &self.summaries[kinds[0]].modes;
            let mut group = easy & kinds.iter().fold(S::EMPTY, |all, &it| all | cx.state.of_sided_kind(it));
            if let Some(bans) = &self.summaries[kinds[0]].stopped.1 {
                let stopped = bans.select(cx, &mut Frame::new(cx.state.turn), group);
                (pieces, easy, group) = (pieces ^ stopped, easy ^ stopped, group ^ stopped);
            }
            let mut doubts = |outline: &Option<Outline<S>>, group: S, squares: S| {
                let Some(outline) = outline.as_ref().filter(|_| !group.is_empty()) else {
                    return [S::EMPTY; 2];
                };
                outline.arrivals.iter().for_each(|risk| legal.prepare(cx, risk));
                outline.select(legal.scene(group), cx, squares)
            };
            let [doubted, mut arrivals] = doubts(&quiet.doubts, group, vacant);
            if arrivals == vacant {
                (easy, group, arrivals) = (easy ^ doubted, group ^ doubted, S::EMPTY);
            }
            // The same test of the piece alone need not be run twice.
            if !(capture.repeats_quiet && quiet.doubts.as_ref().is_some_and(|it| it.arrivals.is_none())) {
                special |= doubts(&capture.doubts, group, enemies)[1];
            }
            if !arrivals.is_empty() && !legal.sink.is_satisfied() {
                let (special, evasions) = (special | arrivals, legal.ours.evasions);
                let [left, touching] = tuned::<S, _>(
                    #[inline(always)]
                    || {
                        self.easy_moves::<true, true>(
                            cx.state,
                            side,
                            group,
                            [evasions & !special, special],
                            legal.sink,
                        )
                    },
                );
                self.other_pieces(cx, left, [touching, special], legal);
                (pieces, easy) = (pieces ^ group, easy ^ group);
            }
        }
        [pieces, easy, special]
    }

    /// The moves to `special` of the pieces that are `touching`, and all those of the `others`.
    #[inline(never)]
    fn other_pieces(
        &self,
        cx: &mut Context<S>,
        mut others: S,
        [mut touching, special]: [S; 2],
        legal: &mut Legal<S>,
    ) {
        let are_captures =
            !legal.ours.checked && legal.ours.sensitive.is_empty() && !special.meets(!cx.state.occupied());
        while let Some(from) = touching.pop().filter(|_| !legal.sink.is_satisfied()) {
            let mut left = special;
            if are_captures {
                let captures =
                    self.cell(cx.state.at(from), from).reach.get(&self.tables.pool, cx.state.occupied()).1;
                left = legal.safe_captures(
                    cx,
                    from,
                    captures & special & cx.state.of_side(cx.state.turn.opponent()),
                );
            }
            if !left.is_empty() {
                self.piece_moves(cx, from, left, legal);
            }
        }
        while let Some(from) = others.pop().filter(|_| !legal.sink.is_satisfied()) {
            self.piece_moves(cx, from, !S::EMPTY, legal);
        }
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

    /// It returns the arrivals that it has left to the judge.
    #[inline(always)]
    fn king_moves<const LISTS: bool>(&self, cx: &Context<S>, king: Square, sink: &mut Sink) -> S {
        let mover = cx.state.at(king);
        let (summary, enemy) =
            (&self.summaries[mover.sided_kind()], &self.sides[mover.side().opponent() as usize]);
        if !enemy.is_tabled || !summary.kingly.has(king) {
            return !S::EMPTY;
        }
        let (occupied, enemies) = (cx.state.occupied(), cx.state.of_side(mover.side().opponent()));
        let (quiet, capture) = self.cell(mover, king).reach.get(&self.tables.pool, occupied);
        let arrivals = quiet & !occupied | capture & enemies;
        if arrivals.is_empty() {
            return arrivals;
        }
        let of_modes = |modes: [bool; 2]| (!occupied).only_if(modes[0]) | enemies.only_if(modes[1]);
        let settled = arrivals & of_modes(summary.modes.each_ref().map(|it| it.is_legal_if_safe));
        let attacked = self.tables.attacked(cx.state, king, !S::EMPTY, settled, occupied ^ S::of(king));
        sink.spread::<LISTS, S>(Move::new(king, king), settled ^ attacked);
        arrivals ^ settled
            | attacked & of_modes(summary.modes.each_ref().map(|it| it.rescues || !enemy.attacks_stand))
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
        let (them, occupied) = (us.opponent(), cx.state.occupied() ^ S::of(king.from));
        let mut is_attacked = legal.ours.checked;
        for &square in crossed {
            is_attacked = is_attacked || self.tables.is_attacked(cx.state, them, !S::EMPTY, square, occupied);
        }
        let castled = occupied & !S::of(partner.from) | S::of(partner.to);
        if !is_attacked && !self.tables.is_attacked(cx.state, them, !S::EMPTY, king.to, castled) {
            legal.sink.one(Move::castling(castling));
        }
    }
}

/// The moves of some pieces to `targets`. It returns those that have a move to `special`.
#[inline(always)]
fn shift<const LISTS: bool, S: Set>(
    shifts: &Shifts<S>,
    pieces: S,
    state: &State<S>,
    [targets, special]: [S; 2],
    sink: &mut Sink,
) -> S {
    let (occupied, enemies, mut touching) =
        (state.occupied(), state.of_side(state.turn.opponent()), S::EMPTY);
    for shift in &shifts.quiet {
        let arrivals = shift.arrivals(pieces, state.unmoved, occupied) & !occupied;
        sink.shifted::<LISTS, S>(shift.offset, shift.trail, arrivals & targets);
        touching |= (arrivals & special).shifted(-shift.offset);
    }
    for shift in &shifts.capture {
        let arrivals = (pieces & shift.sources).shifted(shift.offset) & enemies;
        sink.shifted::<LISTS, S>(shift.offset, None, arrivals & targets);
        touching |= (arrivals & special).shifted(-shift.offset);
    }
    touching
}
