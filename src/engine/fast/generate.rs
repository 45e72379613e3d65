//! The legal moves from the tables. Pins and check masks settle most of them in bulk.

use super::stride::Stride;
use super::threats::Threats;
use super::{FormTable, Tables};
use crate::board::{Form, Kind, NOWHERE, Set, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::engine::walk::Landings;
use crate::ir::Modes;
use crate::rules::Castling;
use crate::rules::code::Frame;

impl<'a, S: Set> Referee<'a, S> {
    /// Steps 1 to 5.
    #[inline(always)]
    pub(in crate::engine) fn generate(&mut self, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let royals = self.state.royals_of(us);
        if let Some(tables) = self.tables.filter(|tables| tables.geometric && !royals.has_several())
            && let Some(threats) =
                tables.threats(self.state, us, if royals.is_empty() { NOWHERE } else { royals.first() })
        {
            self.generate_quickly(tables, &threats, sink);
        } else {
            self.generate_slowly(self.state.of_side(us), sink);
            self.generate_others_slowly(sink);
        }
    }

    #[inline(always)]
    fn generate_quickly(&mut self, tables: &'a Tables<S>, threats: &Threats<S>, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let (ours, theirs) = (self.state.of_side(us), self.state.of_side(us.opponent()));
        let ours = ours | self.state.walls;
        let occupied = ours | theirs;
        let passant = self.passant_squares(us);
        let mut delicate = self.state.royals | threats.pinned | threats.sensitive | sink.departures();
        if threats.checked && !tables.exact {
            delicate = !S::EMPTY;
        }
        // The likeliest answer to a check is a move of the king.
        let forms = tables.forms.of(us);
        let first =
            if sink.wants_one() && threats.checked { self.state.at(threats.king).kind().into() } else { 0 };
        for index in 0..forms.len() {
            let kind = if index == 0 { first } else { index - usize::from(index <= first) };
            let table = &forms[kind];
            let form = Form::new(kind as Kind, us);
            let mut pieces = self.state.of_form(form);
            if pieces.is_empty() {
                continue;
            }
            if let Some(frozen) = &table.frozen {
                pieces &= !frozen.set(self, &mut Frame::new(us));
            }
            // Moves to these squares are looked at one by one.
            let special = table.eventful[0] & !occupied
                | table.eventful[1] & theirs
                | table.promotion_squares
                | threats.sensitive;
            let bulk = threats.evasions & !special & !ours & sink.arrivals(form);
            let easy = pieces & table.regular & !delicate;
            match &table.stride {
                Stride::Shifts { quiet, capture } => {
                    for (shifts, open) in [(quiet, !occupied), (capture, theirs)] {
                        for shift in shifts {
                            let sources = easy & (shift.sources | shift.initial_sources & self.state.unmoved);
                            let blocked = if shift.gap == 0 { S::EMPTY } else { occupied.shifted(shift.gap) };
                            let arrivals = sources.shifted(shift.offset) & open & !blocked;
                            sink.shifted(shift.offset, shift.trail, arrivals & bulk);
                            for to in (arrivals & special).squares() {
                                self.special(
                                    tables,
                                    threats,
                                    (i32::from(to) - shift.offset) as Square,
                                    S::of(to),
                                    sink,
                                );
                            }
                        }
                    }
                }
                Stride::Lookups { leaps, rides, width } => {
                    for from in easy.squares() {
                        let rides = &rides[usize::from(from) * width..][..*width];
                        let arrivals = rides.iter().fold(leaps[usize::from(from)], |all, ride| {
                            all | ride.get(&tables.pool, occupied)
                        });
                        sink.spread(Move::new(from, from), arrivals & bulk);
                        if arrivals.meets(special & !ours) {
                            self.special(tables, threats, from, arrivals & special & !ours, sink);
                        }
                    }
                }
            }
            if sink.is_satisfied() {
                return;
            }
            for from in (pieces & !easy).squares() {
                self.delicate(tables, table, threats, from, sink);
                if sink.is_satisfied() {
                    return;
                }
            }
            if !passant.is_empty() {
                let sources =
                    passant.squares().fold(S::EMPTY, |all, to| all | table.passant_sources[usize::from(to)]);
                (pieces & sources)
                    .squares()
                    .for_each(|from| self.piece_slowly(from, Modes::EN_PASSANT, sink));
            }
        }
        if !self.rules.drops.is_empty() {
            self.drops(tables, threats, sink);
        }
        self.consider_strays(sink);
        if self.state.unmoved.meets(ours) {
            for castling in self.rules.castlings(us) {
                if self.is_ready(castling) && !sink.is_satisfied() {
                    self.castle(tables, threats, castling, sink);
                }
            }
        }
    }

    /// The moves of a piece that is royal, pinned, on an odd square, or otherwise needs care.
    #[inline(always)]
    fn delicate(
        &mut self,
        tables: &'a Tables<S>,
        table: &FormTable<S>,
        threats: &Threats<S>,
        from: Square,
        sink: &mut impl Sink<S>,
    ) {
        if !table.tabled.has(from) && self.needs_walk(table, from) {
            return self.piece_slowly(from, Modes::ALL, sink);
        }
        let piece = self.state.at(from);
        let them = piece.side().opponent();
        let (occupied, theirs) = (self.state.occupied(), self.state.of_side(them));
        let reach = &table.reaches[usize::from(from)][usize::from(piece.is_unmoved())];
        let (quiet, capture) = reach.get(&tables.pool, occupied);
        let eventful = table.eventful[0] & !occupied | table.eventful[1] & theirs;
        let special = eventful | table.promotion_squares | reach.trailing;
        let wanted =
            if sink.departures().has(from) { !S::EMPTY } else { sink.arrivals(piece.form()) | special };
        let arrivals = (quiet & !occupied | capture & theirs) & wanted;

        let (mut safe, mut doubtful) = (S::EMPTY, S::EMPTY);
        if from == threats.king {
            let occupied = occupied ^ S::of(from);
            for to in (arrivals & !eventful).squares() {
                safe |= if tables.is_attacked(self.state, them, theirs & !S::of(to), to, occupied) {
                    S::EMPTY
                } else {
                    S::of(to)
                };
            }
        } else {
            doubtful = if threats.sensitive.has(from) { !S::EMPTY } else { threats.sensitive };
            safe = arrivals & threats.evasions & !doubtful;
            if threats.pinned.has(from) {
                safe &= tables.pin(self.state, from, threats.king);
            }
        }
        sink.spread(Move::new(from, from), safe & !special);
        let hopeful = if tables.exact { doubtful | eventful | table.promotion_squares } else { !S::EMPTY };
        for to in (safe & special | arrivals & !safe & hopeful).squares() {
            if sink.is_satisfied() {
                return;
            }
            self.examine(tables, threats, from, to, safe.has(to), sink);
        }
    }

    /// Whether a piece has a move that is not in the tables.
    #[inline(never)]
    fn needs_walk(&mut self, table: &FormTable<S>, from: Square) -> bool {
        let (walk, mut landings) = (self.setting_out(from, Modes::ALL, !S::EMPTY), Landings::default());
        let (graph, loose) = (&self.game.graphs[walk.mover.form()], &table.loose[usize::from(from)]);
        let entries = &graph.entries[usize::from(from)];
        if loose.len() == entries.len() || !table.passant[usize::from(from)].is_empty() {
            return true;
        }
        self.walk_graph(graph, loose.iter().map(|&(index, _)| &entries[index]), &walk, from, &mut landings);
        landings.iter().next().is_some()
    }

    fn drops(&mut self, tables: &'a Tables<S>, threats: &Threats<S>, sink: &mut impl Sink<S>) {
        for (drop, (zone, harmless)) in self.rules.drops.iter().zip(&tables.drops[self.state.turn as usize]) {
            let squares = self.drop_squares(drop, zone);
            let safe = if *harmless { squares & threats.evasions & !threats.sensitive } else { S::EMPTY };
            sink.spread(Move::dropping(drop, NOWHERE), safe);
            let hopeful = if *harmless && tables.exact { threats.sensitive } else { !safe };
            for to in (squares & hopeful).squares() {
                if sink.is_satisfied() {
                    return;
                }
                self.finish(Move::dropping(drop, to), sink);
            }
        }
    }

    /// Some moves of a piece that is not delicate.
    fn special(
        &mut self,
        tables: &'a Tables<S>,
        threats: &Threats<S>,
        from: Square,
        arrivals: S,
        sink: &mut impl Sink<S>,
    ) {
        let safe = threats.evasions & !threats.sensitive;
        for to in arrivals.squares() {
            if sink.is_satisfied() {
                return;
            }
            self.examine(tables, threats, from, to, safe.has(to), sink);
        }
    }

    fn castle(
        &mut self,
        tables: &Tables<S>,
        threats: &Threats<S>,
        castling: &Castling,
        sink: &mut impl Sink<S>,
    ) {
        let Castling { king, partner, crossed, .. } = castling;
        let (us, them) = (king.form.side(), king.form.side().opponent());
        let plan = &tables.castling[us as usize];
        if !(tables.exact && king.from == threats.king && plan.is_uneventful() && plan.bans.is_empty())
            || tables.forms[king.form].promotion_squares.has(king.to)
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
