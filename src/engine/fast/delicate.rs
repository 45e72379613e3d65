//! The moves that strides and masks do not settle: those of pinned and odd pieces, those to squares that
//! need care, and castling.

use super::Tables;
use super::form::FormTable;
use super::generate::Terrain;
use super::stride::Stride;
use super::threats::Threats;
use crate::board::{Set, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::engine::walk::Landings;
use crate::ir::Modes;
use crate::rules::Castling;

impl<'a, S: Set> Referee<'a, S> {
    /// The moves of pieces that need no care, to squares that do.
    #[inline(never)]
    pub(super) fn special_moves(
        &mut self,
        tables: &'a Tables<S>,
        table: &FormTable<S>,
        terrain: &Terrain<S>,
        pieces: S,
        targets: S,
        sink: &mut impl Sink<S>,
    ) {
        let (threats, occupied) = (&terrain.threats, terrain.occupied);
        let safe = threats.evasions & !threats.sensitive;
        let is_calm = table.care.relay.is_some() && !terrain.is_alert;
        let relayed =
            if is_calm { safe & terrain.theirs & !terrain.special & !threats.screens } else { S::EMPTY };

        let mut examine = std::convert::identity(
            #[inline(always)]
            |referee: &mut Self, from: Square, to: Square| {
                let is_done = sink.is_satisfied()
                    || (relayed.meets(S::of(to))
                        && referee.relay_in_bulk(tables, table, threats, from, to, sink));
                if !is_done {
                    referee.examine(tables, threats, from, to, safe.meets(S::of(to)), sink);
                }
            },
        );
        match &table.stride {
            Stride::Shifts { quiet, capture } => {
                for (shifts, open) in [(quiet, targets & !occupied), (capture, targets & terrain.theirs)] {
                    for shift in shifts.iter().take_while(|_| !open.is_empty()) {
                        for to in (shift.arrivals(pieces, self.state.unmoved, occupied) & open).squares() {
                            examine(self, (i32::from(to) - shift.offset) as Square, to);
                        }
                    }
                }
            }
            Stride::Lookups(lookups) => {
                for from in pieces.squares() {
                    for to in (lookups.get(from, &tables.pool, occupied) & targets).squares() {
                        examine(self, from, to);
                    }
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn delicate_moves(
        &mut self,
        tables: &'a Tables<S>,
        table: &FormTable<S>,
        terrain: &Terrain<S>,
        pieces: S,
        wanted: S,
        sink: &mut impl Sink<S>,
    ) {
        for from in pieces.squares() {
            if sink.is_satisfied() {
                return;
            }
            let wanted = if sink.departures().has(from) { !S::EMPTY } else { wanted };
            self.delicate(tables, table, terrain, from, wanted, sink);
        }
    }

    /// The moves of a piece that is royal, pinned, on an odd square, or otherwise needs care.
    #[inline(always)]
    fn delicate(
        &mut self,
        tables: &'a Tables<S>,
        table: &FormTable<S>,
        terrain: &Terrain<S>,
        from: Square,
        wanted: S,
        sink: &mut impl Sink<S>,
    ) {
        if !table.tabled.meets(S::of(from)) && self.needs_walk(tables, table, from) {
            return self.piece_slowly(from, Modes::ALL, sink);
        }
        let (piece, threats) = (self.state.at(from), &terrain.threats);
        let reach = &table.reaches[usize::from(from)][usize::from(piece.is_unmoved())];
        let (quiet, capture) = reach.get(&tables.pool, terrain.occupied);
        let promoting = table.promotions.from[usize::from(from)];
        let arrivals = terrain.arrivals([quiet, capture]) & (wanted | promoting);
        // Pins and checks do not decide these.
        let mut unruly = terrain.prizes;
        if !table.is_carefree {
            unruly |= terrain.arrivals(table.care.hazardous);
        }
        if table.promotions.settled.is_none() || piece.is_royal() {
            unruly |= promoting;
        }

        let (mut safe, mut doubtful) = (S::EMPTY, S::EMPTY);
        let mut is_exact = if from == threats.king { tables.exact } else { terrain.is_exact };
        if from == threats.king {
            safe = tables.havens(
                self.state,
                piece.side().opponent(),
                arrivals & !unruly,
                terrain.occupied ^ S::of(from),
                sink.wants_one() && reach.trailing.is_empty(),
            );
        } else {
            doubtful = if threats.sensitive.has(from) { !S::EMPTY } else { threats.sensitive };
            doubtful |= terrain.levers(table, piece.sided_kind());
            safe |= arrivals & threats.evasions & !doubtful;
            if threats.pinned.has(from) {
                let line = tables.pin(self.state, from, threats);
                safe &= line;
                if !is_exact
                    && !threats.checked
                    && arrivals.meets(!line)
                    && let Some(squares) = self.loopholes(tables, from, line, threats.king)
                {
                    (doubtful, is_exact) = (doubtful | squares, true);
                }
            }
        }
        let special = unruly | reach.trailing;
        sink.spread(Move::new(from, from), safe & !special & !promoting);
        if promoting.meets(safe & !special) {
            self.promote_in_bulk(table, from, safe & !special, sink);
        }
        let hopeful = if is_exact { doubtful | unruly } else { !S::EMPTY };
        for to in (safe & special | arrivals & !safe & hopeful).squares() {
            if sink.is_satisfied() {
                return;
            }
            self.examine(tables, threats, from, to, safe.has(to), sink);
        }
    }

    #[inline(always)]
    fn promote_in_bulk(&self, table: &FormTable<S>, from: Square, arrivals: S, sink: &mut impl Sink<S>) {
        let mv = Move::new(from, from);
        for (rule, squares) in table.promotions.rules.iter().zip(table.promotions.settled.iter().flatten()) {
            let arrivals = arrivals & squares[usize::from(from)];
            match rule.forced {
                true => sink.spread(mv, arrivals),
                false => rule.choices.iter().for_each(|&kind| sink.spread(mv.promoting(kind), arrivals)),
            }
        }
    }

    /// Whether a piece has a move that is not in the tables.
    #[inline(never)]
    fn needs_walk(&mut self, tables: &Tables<S>, table: &FormTable<S>, from: Square) -> bool {
        let (walk, mut landings) = (self.setting_out(from, Modes::ALL, !S::EMPTY), Landings::default());
        let (graph, loose) = (&self.game.graphs[walk.mover.sided_kind()], &table.loose[usize::from(from)]);
        let entries = &graph.entries[usize::from(from)];
        if tables.remote || loose.len() == entries.len() || !table.passant[usize::from(from)].is_empty() {
            return true;
        }
        self.walk_graph(graph, loose.iter().map(|&(index, _)| &entries[index]), &walk, from, &mut landings);
        landings.iter().next().is_some()
    }

    pub(super) fn castle(
        &mut self,
        tables: &Tables<S>,
        threats: &Threats<S>,
        castling: &Castling,
        sink: &mut impl Sink<S>,
    ) {
        let Castling { king, partner, crossed, .. } = castling;
        let (us, them) = (king.sided.side(), king.sided.side().opponent());
        if !(tables.exact && king.from == threats.king && tables.castles_freely[us as usize])
            || tables.sided_kinds[king.sided].promotions.arrivals.has(king.to)
        {
            return self.castle_slowly(castling, sink);
        }
        let attacked = |square, occupied| {
            tables.is_attacked(self.state, them, self.state.of_side(them), square, occupied)
        };
        let lifted = self.state.occupied() ^ S::of(king.from);
        if !threats.checked
            && !crossed.iter().any(|&square| attacked(square, lifted))
            && !attacked(king.to, lifted & !S::of(partner.from) | S::of(partner.to))
        {
            sink.one(Move::castling(castling));
        }
    }
}
