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
    /// Where a move may end, by what stands there.
    open: S,
    /// Moves to these squares are looked at one by one, whoever makes them.
    special: S,
    /// The enemy's royal pieces, if one can be taken.
    prizes: S,
    /// Whether the tables of perils are of no use here.
    is_alert: bool,
    is_awaiting: bool,
    /// Whether a move that leaves an attack is illegal, unless it is the king's or is special.
    is_exact: bool,
}

impl<S: Set> Terrain<S> {
    /// The arrivals for which something is so, given whether it is for quiet moves and for captures.
    #[inline(always)]
    fn arrivals(&self, modes: [S; 2]) -> S {
        modes[0] & !self.occupied | modes[1] & self.theirs
    }

    /// Where a form's moves are of use to the sink.
    #[inline(always)]
    fn wanted(&self, table: &FormTable<S>, form: Form, sink: &impl Sink<S>) -> S {
        let awaited = if self.is_awaiting { self.arrivals(table.care.hazardous) } else { S::EMPTY };
        sink.arrivals(form)
            | if table.is_carefree { S::EMPTY } else { awaited | self.arrivals(table.care.loud) }
    }
}

impl<'a, S: Set> Referee<'a, S> {
    /// Steps 1 to 5.
    #[inline(always)]
    pub(in crate::engine) fn generate(&mut self, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let (royals, theirs, occupied) =
            (self.state.royals_of(us), self.state.of_side(us.opponent()), self.state.occupied());
        let Some(tables) = self.tables.filter(|tables| tables.geometric) else {
            return self.generate_all_slowly(sink);
        };
        // It is filled where it lies: copying what has just been written stalls the processor.
        let terrain = &mut Terrain {
            threats: Threats::none(),
            occupied,
            theirs,
            open: !occupied | theirs,
            special: S::EMPTY,
            prizes: S::EMPTY,
            is_alert: false,
            is_awaiting: false,
            is_exact: tables.exact,
        };
        let is_known = match royals.has_several() {
            false => royals.is_empty() || tables.survey(self.state, us, royals.first(), &mut terrain.threats),
            true => tables.survey_several(self.state, us, self.rules.protection, &mut terrain.threats),
        };
        if !is_known {
            return self.generate_all_slowly(sink);
        }
        if !tables.is_calm || (self.state.royals & theirs).has_several() || self.in_search {
            self.look_closer(tables, terrain);
        }
        terrain.special |= terrain.threats.sensitive;
        terrain.is_alert |= terrain.threats.checked | terrain.threats.is_vague;
        self.generate_quickly(tables, terrain, sink);
    }

    #[inline(never)]
    fn generate_all_slowly(&mut self, sink: &mut impl Sink<S>) {
        self.generate_slowly(self.state.of_side(self.state.turn), sink);
        self.generate_others_slowly(sink);
    }

    /// What effects, and rules that lift checks, add to the lines.
    #[inline(always)]
    fn look_closer(&mut self, tables: &Tables<S>, terrain: &mut Terrain<S>) {
        let (us, threats) = (self.state.turn, &mut terrain.threats);
        if threats.checked
            && !tables.exact
            && let Some(squares) = self.lifting_squares(tables, threats.king)
        {
            (threats.sensitive, terrain.is_exact) = (threats.sensitive | squares, true);
        }
        let perils = &tables.perils[us as usize];
        if !perils.is_empty() {
            threats.perilous = self.perilous_victims(tables, us, threats);
            terrain.is_awaiting = self.is_awaiting(perils);
            terrain.is_alert = terrain.is_awaiting;
        }
        // One that no piece can reach need not make all of them look for it.
        let (lines, royals) = (&tables.lines[us as usize], self.state.royals & terrain.theirs);
        if royals.squares().any(|royal| !lines.suspects(self.state.kinds(us), royal).is_empty()) {
            terrain.prizes = royals;
        }
        terrain.special = threats.perilous | terrain.prizes;
    }

    #[inline(always)]
    fn generate_quickly(&mut self, tables: &'a Tables<S>, terrain: &Terrain<S>, sink: &mut impl Sink<S>) {
        let (us, threats) = (self.state.turn, &terrain.threats);
        // The likeliest answer to a check is a move of the king, so it goes first.
        let done = if threats.king != NOWHERE && self.king_moves(tables, terrain, sink) {
            S::of(threats.king)
        } else {
            S::EMPTY
        };
        let delicate = match threats.checked && !terrain.is_exact {
            true => !S::EMPTY,
            false => self.state.royals | threats.pinned | threats.sensitive | sink.departures(),
        };
        for (kind, table) in tables.forms.of(us).iter().enumerate() {
            let form = Form::new(kind as Kind, us);
            let mut pieces = self.state.of_form(form) & !done;
            if sink.is_satisfied() {
                return;
            } else if pieces.is_empty() {
                continue;
            }
            let (mut special, wanted) = (terrain.special, terrain.wanted(table, form, sink));
            if !table.is_carefree {
                pieces &= !self.frozen(tables, table, pieces);
                special |= terrain.arrivals(if terrain.is_alert {
                    table.care.hazardous
                } else {
                    table.care.watched
                });
                if threats.king != NOWHERE && table.care.defects != [S::EMPTY; 2] {
                    let span = tables.lines[us.opponent() as usize].span(form.kind(), threats.king);
                    special |= terrain.arrivals(table.care.defects) & span;
                }
            }
            let (easy, targets) = (pieces & table.regular & !delicate, wanted & terrain.open);
            let bulk = targets & threats.evasions & !special;
            table.stride.moves(easy, &tables.pool, self.state, terrain.theirs, bulk, sink);
            if targets.meets(special) {
                self.special_moves(tables, table, terrain, easy, targets & special, sink);
            }
            if pieces != easy {
                self.delicate_moves(tables, table, terrain, pieces ^ easy, wanted, sink);
            }
        }
        if self.state.passing.passer != NOWHERE {
            self.passant_moves(tables, sink);
        }
        if tables.has_strays {
            self.drops(tables, threats, sink);
            self.consider_strays(sink);
        }
        if self.state.unmoved.meets(self.state.of_side(us)) {
            for castling in self.rules.castlings(us) {
                if self.is_ready(castling) && !sink.is_satisfied() {
                    self.castle(tables, threats, castling, sink);
                }
            }
        }
    }

    /// False if the king has more to it than a stride, and is left to `delicate`.
    #[inline(always)]
    fn king_moves(&mut self, tables: &'a Tables<S>, terrain: &Terrain<S>, sink: &mut impl Sink<S>) -> bool {
        let (from, king) = (terrain.threats.king, S::of(terrain.threats.king));
        let form = self.state.at(from).form();
        let table = &tables.forms[form];
        let (Stride::Lookups(lookups), true) = (&table.stride, table.regular.meets(king)) else {
            return false;
        };
        let wanted =
            if sink.departures().meets(king) { !S::EMPTY } else { terrain.wanted(table, form, sink) };
        let arrivals = lookups.get(from, &tables.pool, terrain.occupied) & terrain.open & wanted;
        if arrivals.is_empty() || (!table.is_carefree && !self.frozen(tables, table, king).is_empty()) {
            return true;
        }
        let unruly = arrivals & (terrain.prizes | terrain.arrivals(table.care.hazardous));
        let (them, occupied) = (form.side().opponent(), terrain.occupied ^ king);
        let safe = tables.havens(self.state, them, arrivals ^ unruly, occupied, sink.wants_one());
        sink.spread(Move::new(from, from), safe);
        for to in if tables.exact { unruly } else { arrivals ^ safe }.squares() {
            if sink.is_satisfied() {
                break;
            }
            self.examine(tables, &terrain.threats, from, to, false, sink);
        }
        true
    }

    #[inline(always)]
    fn passant_moves(&mut self, tables: &Tables<S>, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let passant = self.passant_squares(us);
        for &form in &tables.passant_takers[us as usize] {
            let sources = &tables.forms[form].passant_sources;
            let pieces = passant.squares().fold(S::EMPTY, |all, to| all | sources[usize::from(to)])
                & self.state.of_form(form);
            pieces.squares().for_each(|from| self.piece_slowly(from, Modes::EN_PASSANT, sink));
        }
    }

    /// Those of a form's pieces that a ban stops altogether.
    #[inline(always)]
    fn frozen(&mut self, tables: &Tables<S>, table: &FormTable<S>, pieces: S) -> S {
        match table.freezer {
            // A piece that has just passed can also be observed en passant.
            Some((by, layer, spares_royals))
                if tables.show(layer) && !tables.has_uncharted && !pieces.has(self.state.passing.passer) =>
            {
                let targets = if spares_royals { pieces & !self.state.royals } else { pieces };
                tables.attacks(&tables.forms[by], self.state.of_form(by), targets, self.state.occupied())
                    & targets
            }
            _ => table.frozen.as_ref().map_or(S::EMPTY, |it| it.set(self, &mut Frame::new(self.state.turn))),
        }
    }

    /// The moves of pieces that need no care, to squares that do.
    #[inline(never)]
    fn special_moves(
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
        let mut examine = |referee: &mut Self, from: Square, to: Square| {
            let is_done = sink.is_satisfied()
                || (relayed.meets(S::of(to))
                    && referee.relay_in_bulk(tables, table, threats, from, to, sink));
            if !is_done {
                referee.examine(tables, threats, from, to, safe.meets(S::of(to)), sink);
            }
        };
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
    fn delicate_moves(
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
        let (graph, loose) = (&self.game.graphs[walk.mover.form()], &table.loose[usize::from(from)]);
        let entries = &graph.entries[usize::from(from)];
        if tables.remote || loose.len() == entries.len() || !table.passant[usize::from(from)].is_empty() {
            return true;
        }
        self.walk_graph(graph, loose.iter().map(|&(index, _)| &entries[index]), &walk, from, &mut landings);
        landings.iter().next().is_some()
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
