//! The legal moves from the tables. Pins and check masks settle most of them in bulk.

use super::Tables;
use super::form::FormTable;
use super::stride::Stride;
use super::threats::Threats;
use crate::board::{Kind, NOWHERE, Set, SidedKind};
use crate::engine::Move;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;

use crate::ir::Modes;

use crate::rules::code::Frame;

/// What is known of a position before any piece is looked at.
pub(super) struct Terrain<S> {
    pub threats: Threats<S>,
    pub occupied: S,
    pub theirs: S,
    /// Where a move may end, by what stands there.
    pub open: S,
    /// Moves to these squares are looked at one by one, whoever makes them.
    pub special: S,
    /// The enemy's royal pieces, if one can be taken.
    pub prizes: S,
    /// Whether the tables of perils are of no use here.
    pub is_alert: bool,
    pub is_awaiting: bool,
    /// Whether a move that leaves an attack is illegal, unless it is the king's or is special.
    pub is_exact: bool,
    /// In check: where a piece of one form may lift it.
    pub lever: Option<(SidedKind, S)>,
}

impl<S: Set> Terrain<S> {
    /// The arrivals for which something is so, given whether it is for quiet moves and for captures.
    #[inline(always)]
    pub fn arrivals(&self, modes: [S; 2]) -> S {
        modes[0] & !self.occupied | modes[1] & self.theirs
    }

    /// Where a form's moves may lift a check, as what it is or as what it may become.
    #[inline(always)]
    pub fn levers(&self, table: &FormTable<S>, sided: SidedKind) -> S {
        match self.lever {
            None => S::EMPTY,
            Some((lifter, squares)) if lifter == sided => squares,
            Some((_, squares)) => squares & (table.promotions.arrivals | self.arrivals(table.care.loud)),
        }
    }

    /// Where a form's moves are of use to the sink.
    #[inline(always)]
    fn wanted(&self, table: &FormTable<S>, sided: SidedKind, sink: &impl Sink<S>) -> S {
        let awaited = if self.is_awaiting { self.arrivals(table.care.hazardous) } else { S::EMPTY };
        sink.arrivals(sided)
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
            lever: None,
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
            && let Some(levers) = self.check_levers(tables, threats.king)
        {
            threats.sensitive |= levers.squares;
            (terrain.lever, terrain.is_exact) = (levers.arrivals, true);
        }
        let perils = &tables.perils[us as usize];
        if !perils.is_empty() {
            threats.perilous = self.perilous_victims(tables, us, threats);
            terrain.is_awaiting = self.is_awaiting(perils);
            terrain.is_alert = terrain.is_awaiting;
        }
        // One that no piece can reach need not make all of them look for it.
        let (lines, royals) = (&tables.lines[us as usize], self.state.royals & terrain.theirs);
        for royal in royals.squares() {
            if !lines.suspects(self.state.kinds(us), royal).is_empty() {
                terrain.prizes = royals;
            }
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
        for (kind, table) in tables.sided_kinds.of(us).iter().enumerate() {
            let sided = SidedKind::new(kind as Kind, us);
            let mut pieces = self.state.of_sided_kind(sided) & !done;
            if sink.is_satisfied() {
                return;
            } else if pieces.is_empty() {
                continue;
            }
            let (mut special, wanted) = (terrain.special, terrain.wanted(table, sided, sink));
            if !table.is_carefree {
                pieces &= !self.frozen(tables, table, pieces);
                special |= terrain.levers(table, sided);
                special |= terrain.arrivals(if terrain.is_alert {
                    table.care.hazardous
                } else {
                    table.care.watched
                });
                if threats.king != NOWHERE && table.care.defects != [S::EMPTY; 2] {
                    let span = tables.lines[us.opponent() as usize].span(sided.kind(), threats.king);
                    special |= terrain.arrivals(table.care.defects) & span;
                }
            }
            let (easy, targets) = (pieces & table.regular & !delicate, wanted & terrain.open);
            let bulk = targets & threats.evasions & !special;
            if targets.meets(special) {
                let sets = [terrain.theirs, bulk, targets & special];
                let bound = table.stride.moves_beside(easy, &tables.pool, self.state, sets, sink);
                if !bound.is_empty() {
                    self.special_moves(tables, table, terrain, bound, targets & special, sink);
                }
            } else {
                table.stride.moves(easy, &tables.pool, self.state, terrain.theirs, bulk, sink);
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
        let sided = self.state.at(from).sided_kind();
        let table = &tables.sided_kinds[sided];
        let (Stride::Lookups(lookups), true) = (&table.stride, table.regular.meets(king)) else {
            return false;
        };
        let wanted =
            if sink.departures().meets(king) { !S::EMPTY } else { terrain.wanted(table, sided, sink) };
        let arrivals = lookups.get(from, &tables.pool, terrain.occupied) & terrain.open & wanted;
        if arrivals.is_empty() || (!table.is_carefree && !self.frozen(tables, table, king).is_empty()) {
            return true;
        }
        let unruly = arrivals & (terrain.prizes | terrain.arrivals(table.care.hazardous));
        let (them, occupied) = (sided.side().opponent(), terrain.occupied ^ king);
        let safe = tables.havens(self.state, them, arrivals ^ unruly, occupied, sink.wants_one());
        sink.spread(Move::new(from, from), safe);
        let mut doubtful = if tables.exact { unruly } else { arrivals ^ safe };
        let attacked = doubtful & !unruly & !terrain.arrivals(table.care.eventful);
        if !attacked.is_empty() && !sink.is_satisfied() {
            doubtful ^= self.traps(tables, from, attacked);
        }
        for to in doubtful.squares() {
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
        for &sided in &tables.passant_takers[us as usize] {
            let sources = &tables.sided_kinds[sided].passant_sources;
            let pieces = passant.squares().fold(S::EMPTY, |all, to| all | sources[usize::from(to)])
                & self.state.of_sided_kind(sided);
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
                tables.attacks(
                    &tables.sided_kinds[by],
                    self.state.of_sided_kind(by),
                    targets,
                    self.state.occupied(),
                ) & targets
            }
            _ => table.frozen.as_ref().map_or(S::EMPTY, |it| it.set(self, &mut Frame::new(self.state.turn))),
        }
    }
}
