//! The legal moves from the tables. Pins and check masks settle most of them in bulk.

use super::Tables;
use super::form::FormTable;
use super::stride::Stride;
use super::threats::Threats;
use crate::board::{Form, Kind, NOWHERE, Set, Square};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::engine::walk::Landings;
use crate::ir::Modes;
use crate::rules::Castling;
use crate::rules::code::Frame;

/// What is known of a position before any piece is looked at.
struct Terrain<S> {
    threats: Threats<S>,
    occupied: S,
    theirs: S,
    /// Our pieces, and walls.
    closed: S,
    /// Moves to these squares are looked at one by one, whoever makes them.
    special: S,
    /// Whether the tables of perils are of no use here.
    is_alert: bool,
    is_awaiting: bool,
}

impl<S: Set> Terrain<S> {
    /// The arrivals for which something is so, given whether it is for quiet moves and for captures.
    #[inline(always)]
    fn arrivals(&self, modes: [S; 2]) -> S {
        modes[0] & !self.occupied | modes[1] & self.theirs
    }
}

impl<'a, S: Set> Referee<'a, S> {
    /// Steps 1 to 5.
    #[inline(always)]
    pub(in crate::engine) fn generate(&mut self, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let royals = self.state.royals_of(us);
        if let Some(tables) = self.tables.filter(|tables| tables.geometric)
            && let Some(threats) = match royals.has_several() {
                false => {
                    tables.threats(self.state, us, if royals.is_empty() { NOWHERE } else { royals.first() })
                }
                true => tables.threats_to_several(self.state, us, self.rules.protection),
            }
        {
            self.generate_quickly(tables, threats, sink);
        } else {
            self.generate_all_slowly(sink);
        }
    }

    #[inline(never)]
    fn generate_all_slowly(&mut self, sink: &mut impl Sink<S>) {
        self.generate_slowly(self.state.of_side(self.state.turn), sink);
        self.generate_others_slowly(sink);
    }

    #[inline(always)]
    fn generate_quickly(&mut self, tables: &'a Tables<S>, threats: Threats<S>, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let (closed, theirs) = (self.state.of_side(us) | self.state.walls, self.state.of_side(us.opponent()));
        let (mut special, mut is_awaiting) = (threats.sensitive | self.state.royals & theirs, false);
        let perils = &tables.perils[us as usize];
        if !perils.is_empty() {
            special |= self.perilous_victims(tables, us, &threats);
            is_awaiting = self.is_awaiting(perils);
        }
        let is_alert = threats.checked || threats.is_vague || is_awaiting;
        let terrain =
            &Terrain { occupied: closed | theirs, theirs, closed, special, is_alert, is_awaiting, threats };
        let threats = &terrain.threats;
        let mut delicate = self.state.royals | threats.pinned | threats.sensitive | sink.departures();
        if threats.checked && !tables.exact {
            delicate = !S::EMPTY;
        }
        let (forms, passant) = (tables.forms.of(us), self.passant_squares(us));
        // The likeliest answer to a check is a move of the king.
        let first =
            if sink.wants_one() && threats.checked { self.state.at(threats.king).kind().into() } else { 0 };
        for index in 0..forms.len() {
            let kind = if !sink.wants_one() {
                index
            } else if index == 0 {
                first
            } else {
                index - usize::from(index <= first)
            };
            let (table, form) = (&forms[kind], Form::new(kind as Kind, us));
            let mut pieces = self.state.of_form(form);
            if pieces.is_empty() {
                continue;
            }
            let (mut special, mut wanted) = (terrain.special, sink.arrivals(form));
            if !table.is_carefree {
                if let Some(frozen) = &table.frozen {
                    pieces &= !frozen.set(self, &mut Frame::new(us));
                }
                special |= terrain.arrivals(if terrain.is_alert {
                    table.care.hazardous
                } else {
                    table.care.watched
                });
                if threats.king != NOWHERE {
                    let span = tables.lines[us.opponent() as usize].span(form.kind(), threats.king);
                    special |= terrain.arrivals(table.care.defects) & span;
                }
                wanted |= terrain.arrivals(if terrain.is_awaiting {
                    table.care.hazardous
                } else {
                    table.care.loud
                });
                wanted |= terrain.arrivals(table.care.loud);
            }
            let easy = pieces & table.regular & !delicate;
            self.stride(
                tables,
                table,
                terrain,
                easy,
                [special & wanted & !closed, wanted & !special & !closed],
                sink,
            );
            for from in (pieces ^ easy).squares() {
                if sink.is_satisfied() {
                    return;
                }
                let wanted = if sink.departures().has(from) { !S::EMPTY } else { wanted };
                self.delicate(tables, table, terrain, from, wanted, sink);
            }
            if !passant.is_empty() {
                let sources =
                    passant.squares().fold(S::EMPTY, |all, to| all | table.passant_sources[usize::from(to)]);
                (pieces & sources)
                    .squares()
                    .for_each(|from| self.piece_slowly(from, Modes::EN_PASSANT, sink));
            }
            if sink.is_satisfied() {
                return;
            }
        }
        if !self.rules.drops.is_empty() {
            self.drops(tables, threats, sink);
        }
        if !self.rules.pass.is_false() {
            self.consider_strays(sink);
        }
        if (self.state.unmoved & terrain.closed).has_several() {
            for castling in self.rules.castlings(us) {
                if self.is_ready(castling) && !sink.is_satisfied() {
                    self.castle(tables, threats, castling, sink);
                }
            }
        }
    }

    /// The moves of the pieces that need no care, to the squares that do and to the others.
    #[inline(always)]
    fn stride(
        &mut self,
        tables: &'a Tables<S>,
        table: &FormTable<S>,
        terrain: &Terrain<S>,
        easy: S,
        [special, bulk]: [S; 2],
        sink: &mut impl Sink<S>,
    ) {
        let (occupied, bulk) = (terrain.occupied, bulk & terrain.threats.evasions);
        match &table.stride {
            Stride::Shifts { quiet, capture } => {
                for (shifts, open) in [(quiet, !occupied), (capture, terrain.theirs)] {
                    for shift in shifts {
                        let sources = easy & (shift.sources | shift.initial_sources & self.state.unmoved);
                        let blocked = if shift.gap == 0 { S::EMPTY } else { occupied.shifted(shift.gap) };
                        let arrivals = sources.shifted(shift.offset) & open & !blocked;
                        sink.shifted(shift.offset, shift.trail, arrivals & bulk);
                        for to in (arrivals & special).squares() {
                            let from = (i32::from(to) - shift.offset) as Square;
                            self.special(tables, &terrain.threats, from, S::of(to), sink);
                        }
                    }
                }
            }
            Stride::Lookups { leaps, rides, width } => {
                for from in easy.squares() {
                    let index = usize::from(from);
                    let mut arrivals = leaps[index];
                    match *width {
                        0 => {}
                        1 => arrivals |= rides[index].get(&tables.pool, occupied),
                        _ => {
                            let rides = rides[index * width..][..*width].iter();
                            arrivals =
                                rides.fold(arrivals, |all, ride| all | ride.get(&tables.pool, occupied))
                        }
                    }
                    sink.spread(Move::new(from, from), arrivals & bulk);
                    if arrivals.meets(special) {
                        self.special(tables, &terrain.threats, from, arrivals & special, sink);
                    }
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
        terrain: &Terrain<S>,
        from: Square,
        wanted: S,
        sink: &mut impl Sink<S>,
    ) {
        if !table.tabled.has(from) && self.needs_walk(tables, table, from) {
            return self.piece_slowly(from, Modes::ALL, sink);
        }
        let (piece, threats) = (self.state.at(from), &terrain.threats);
        let reach = &table.reaches[usize::from(from)][usize::from(piece.is_unmoved())];
        let (quiet, capture) = reach.get(&tables.pool, terrain.occupied);
        let promoting = table.promotions.from[usize::from(from)];
        let arrivals = terrain.arrivals([quiet, capture]) & (wanted | promoting);
        // Pins and checks do not decide these.
        let mut unruly = self.state.royals & terrain.theirs;
        if !table.is_carefree {
            unruly |= terrain.arrivals(table.care.hazardous);
        }
        if table.promotions.settled.is_none() || piece.is_royal() {
            unruly |= promoting;
        }

        let (mut safe, mut doubtful) = (S::EMPTY, S::EMPTY);
        if from == threats.king {
            safe = tables.havens(
                self.state,
                piece.side().opponent(),
                arrivals & !unruly,
                terrain.occupied ^ S::of(from),
            );
        } else {
            doubtful = if threats.sensitive.has(from) { !S::EMPTY } else { threats.sensitive };
            safe |= arrivals & threats.evasions & !doubtful;
            if threats.pinned.has(from) {
                safe &= tables.pin(self.state, from, threats.king);
            }
        }
        let special = unruly | reach.trailing;
        sink.spread(Move::new(from, from), safe & !special & !promoting);
        if promoting.meets(safe & !special) {
            self.promote_in_bulk(table, from, safe & !special, sink);
        }
        let hopeful = if tables.exact { doubtful | unruly } else { !S::EMPTY };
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
        let (graph, loose) = (&self.game.graphs[walk.mover.form()], &table.loose[usize::from(from)]);
        let entries = &graph.entries[usize::from(from)];
        if tables.remote || loose.len() == entries.len() || !table.passant[usize::from(from)].is_empty() {
            return true;
        }
        self.walk_graph(graph, loose.iter().map(|&(index, _)| &entries[index]), &walk, from, &mut landings);
        landings.iter().next().is_some()
    }

    /// Some moves of a piece that is not delicate.
    #[inline(never)]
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
            || tables.forms[king.form].promotions.arrivals.has(king.to)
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
