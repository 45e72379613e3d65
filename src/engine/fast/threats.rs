//! The movement graphs reversed: who may attack a square, and through which others.

use super::Tables;
use super::form::FormTable;
use super::routes::Route;
use super::stride::Stride;
use crate::board::{Board, Kind, NOWHERE, Set, Side, SidedKind, Square};
use crate::engine::state::State;
use crate::ir::{Modes, Protection};

/// How a piece on one square bears on another.
#[derive(Clone, Copy)]
pub(super) enum Line<S> {
    /// It attacks exactly when these squares are empty, so it can pin and be blocked.
    Open(S),
    /// It hops, or has several ways. Only these squares matter.
    Tricky(S),
    /// Only a walk can tell.
    Unknown,
}

/// Each line of a side, with its target, kind and departure.
pub(super) type SideLines<S> = Vec<((Square, Kind, Square), Line<S>)>;

/// Kinds are taken so many at a time, which suits vector instructions.
const LANES: usize = 4;

/// For one attacking side.
pub(super) struct Lines<S> {
    kinds: usize,
    /// By target and kind: the squares from which that kind may attack it.
    spans: Vec<S>,
    /// Where each span's lines begin, in the order of its squares.
    starts: Vec<u32>,
    lines: Vec<Line<S>>,
}

/// The lines from one square, by target.
pub(super) fn lines_of<S: Set>(routes: &[Route<S>]) -> Vec<(Square, Line<S>)> {
    let captures: Vec<&Route<S>> = routes.iter().filter(|route| route.modes.has(Modes::CAPTURE)).collect();
    let line = |ways: &[&Route<S>]| match ways {
        [only] if only.hurdles.is_empty() => (only.to, Line::Open(only.clear)),
        _ => (ways[0].to, Line::Tricky(ways.iter().fold(S::EMPTY, |all, way| all | way.conditions()))),
    };
    captures.chunk_by(|a, b| a.to == b.to).map(line).collect()
}

impl<S: Set> Lines<S> {
    pub fn new(mut all: SideLines<S>, kinds: usize, squares: usize) -> Lines<S> {
        let kinds = kinds.next_multiple_of(LANES);
        all.sort_unstable_by_key(|&(key, _)| key);
        let (mut spans, mut starts) = (vec![S::EMPTY; squares * kinds], vec![0; squares * kinds]);
        for (index, &((target, kind, from), _)) in all.iter().enumerate().rev() {
            let row = usize::from(target) * kinds + usize::from(kind);
            spans[row] |= S::of(from);
            starts[row] = index as u32;
        }
        Lines { kinds, spans, starts, lines: all.into_iter().map(|(_, line)| line).collect() }
    }

    pub fn are_all_open(&self) -> bool {
        self.lines.iter().all(|line| matches!(line, Line::Open(_)))
    }

    #[inline(always)]
    pub fn span(&self, kind: Kind, target: Square) -> S {
        self.spans[usize::from(target) * self.kinds + usize::from(kind)]
    }

    /// The pieces that would attack `target` if the right squares were empty or occupied.
    #[inline(always)]
    pub fn suspects(&self, by_kind: &[S], target: Square) -> S {
        let spans = &self.spans[usize::from(target) * self.kinds..][..self.kinds];
        let mut found = [S::EMPTY; LANES];
        for (spans, pieces) in spans.as_chunks::<LANES>().0.iter().zip(by_kind.as_chunks::<LANES>().0) {
            found = std::array::from_fn(|lane| found[lane] | spans[lane] & pieces[lane]);
        }
        found.into_iter().fold(S::EMPTY, |all, lane| all | lane)
    }

    /// `from` must be in the kind's span.
    #[inline(always)]
    pub fn line(&self, kind: Kind, from: Square, target: Square) -> Line<S> {
        let row = usize::from(target) * self.kinds + usize::from(kind);
        self.lines[self.starts[row] as usize + self.spans[row].rank_of(from)]
    }
}

/// What the enemy's lines to a side's one royal piece mean for its other pieces.
pub(super) struct Threats<S> {
    /// `NOWHERE` for a side without one.
    pub king: Square,
    pub checked: bool,
    /// Where a move must end to answer every check along an open line.
    pub evasions: S,
    pub pinned: S,
    /// How many lines have one piece on them, and the last of those.
    pins: u32,
    pin: S,
    /// Every piece on an open line.
    pub screens: S,
    /// Leaving or entering one of these may change a tricky line, so such moves are looked at again.
    pub sensitive: S,
    /// There are several royal pieces, so only making a move shows what it means for them.
    pub is_vague: bool,
    /// The enemies whose capture may harm the king by its effects.
    pub perilous: S,
}

impl<S: Set> Threats<S> {
    #[inline(always)]
    pub fn none() -> Threats<S> {
        let none = S::EMPTY;
        Threats {
            king: NOWHERE,
            checked: false,
            evasions: !none,
            pinned: none,
            pins: 0,
            pin: none,
            screens: none,
            sensitive: none,
            is_vague: false,
            perilous: none,
        }
    }
}

impl<S: Set> Tables<S> {
    /// Fills in the threats to a king. False if a piece that must be walked is in range.
    #[inline(always)]
    pub(super) fn survey(&self, state: &State<S>, us: Side, king: Square, threats: &mut Threats<S>) -> bool {
        threats.king = king;
        let (lines, occupied) = (&self.lines[us.opponent() as usize], state.occupied());
        for from in lines.suspects(state.kinds(us.opponent()), king).squares() {
            let sided = state.at(from).sided_kind();
            match lines.line(sided.kind(), from, king) {
                Line::Open(between) if !between.meets(occupied) => {
                    threats.checked = true;
                    threats.evasions &= between | S::of(from);
                }
                Line::Open(between) => {
                    let blockers = between & occupied;
                    threats.screens |= blockers;
                    if !blockers.has_several() {
                        (threats.pinned, threats.pin) = (threats.pinned | blockers, between | S::of(from));
                        threats.pins += 1;
                    }
                }
                Line::Tricky(_) if self.captures(sided, from, occupied).has(king) => {
                    (threats.checked, threats.sensitive) = (true, !S::EMPTY);
                }
                Line::Tricky(squares) => threats.sensitive |= squares,
                Line::Unknown => return false,
            }
        }
        true
    }

    /// For a side with several royal pieces. The pieces that are not sensitive keep enough of them safe.
    #[inline(never)]
    pub(super) fn survey_several(
        &self,
        state: &State<S>,
        us: Side,
        protection: Protection,
        all: &mut Threats<S>,
    ) -> bool {
        let mut sensitive = if protection == Protection::One { !S::EMPTY } else { S::EMPTY };
        for king in state.royals_of(us).squares().filter(|_| protection != Protection::Last) {
            let mut threats = Threats::none();
            if !self.survey(state, us, king, &mut threats) {
                return false;
            }
            let guards = if threats.checked { !S::EMPTY } else { S::of(king) | threats.pinned };
            if protection == Protection::Each {
                sensitive |= guards | threats.sensitive;
            } else if threats.sensitive.is_empty() {
                sensitive &= guards;
            }
        }
        (all.sensitive, all.is_vague) = (sensitive, true);
        true
    }

    /// A piece's square, and those that matter to its attack on a target in its span.
    pub(super) fn line_of(&self, sided: SidedKind, from: Square, target: Square) -> S {
        match self.lines[sided.side() as usize].line(sided.kind(), from, target) {
            Line::Open(squares) | Line::Tricky(squares) => squares | S::of(from),
            Line::Unknown => !S::EMPTY,
        }
    }

    /// Where a pinned piece may go.
    #[inline(always)]
    pub(super) fn pin(&self, state: &State<S>, pinned: Square, threats: &Threats<S>) -> S {
        if threats.pins == 1 { threats.pin } else { self.one_of_several_pins(state, pinned, threats.king) }
    }

    fn one_of_several_pins(&self, state: &State<S>, pinned: Square, king: Square) -> S {
        let them = state.at(pinned).side().opponent();
        let lines = &self.lines[them as usize];
        let mut allowed = !S::EMPTY;
        for from in lines.suspects(state.kinds(them), king).squares() {
            if let Line::Open(between) = lines.line(state.at(from).kind(), from, king)
                && between & state.occupied() == S::of(pinned)
            {
                allowed &= between | S::of(from);
            }
        }
        allowed
    }

    #[inline(always)]
    fn captures(&self, sided: SidedKind, from: Square, occupied: S) -> S {
        self.sided_kinds[sided].reaches[usize::from(from)][0].get(&self.pool, occupied).1
    }

    /// Whether a piece of this form would attack from a square in its span; `None` if only a walk can tell.
    #[inline(always)]
    pub(super) fn hits(&self, sided: SidedKind, from: Square, target: Square, occupied: S) -> Option<bool> {
        match self.lines[sided.side() as usize].line(sided.kind(), from, target) {
            Line::Open(between) => Some(!between.meets(occupied)),
            Line::Tricky(_) => Some(self.captures(sided, from, occupied).has(target)),
            Line::Unknown => None,
        }
    }

    /// Whether a piece that is not on the board yet might attack, even with more squares occupied.
    #[inline(always)]
    pub(super) fn might_hit(&self, sided: SidedKind, from: Square, target: Square, occupied: S) -> bool {
        let lines = &self.lines[sided.side() as usize];
        lines.span(sided.kind(), target).has(from)
            && !matches!(lines.line(sided.kind(), from, target), Line::Open(between) if between.meets(occupied))
    }

    /// Whether any piece of `among`, all of one side, may attack `target`.
    #[inline(always)]
    pub(super) fn is_attacked(
        &self,
        state: &State<S>,
        side: Side,
        among: S,
        target: Square,
        occupied: S,
    ) -> bool {
        let suspects = self.lines[side as usize].suspects(state.kinds(side), target) & among;
        for from in suspects.squares() {
            if self.hits(state.at(from).sided_kind(), from, target, occupied) != Some(false) {
                return true;
            }
        }
        false
    }

    /// The squares among `targets` that `side` surely does not attack, were a king to go there.
    #[inline(always)]
    pub(super) fn havens(
        &self,
        state: &State<S>,
        side: Side,
        targets: S,
        occupied: S,
        one_will_do: bool,
    ) -> S {
        let mut found = S::EMPTY;
        // From three squares on, it is quicker to see where each enemy attacks.
        if targets.without_first().has_several() && !self.has_uncharted {
            for (table, &pieces) in self.sided_kinds.of(side).iter().zip(state.kinds(side)) {
                if !pieces.is_empty() {
                    found |= self.attacks(table, pieces, targets, occupied);
                }
            }
            return targets & !found;
        }
        for to in targets.squares() {
            if !self.is_attacked(state, side, !S::of(to), to, occupied) {
                found |= S::of(to);
                if one_will_do {
                    break;
                }
            }
        }
        found
    }

    /// The squares that some pieces of one form attack by the tables. It is complete only within `targets`.
    #[inline(always)]
    pub(super) fn attacks(&self, table: &FormTable<S>, mut pieces: S, targets: S, occupied: S) -> S {
        let mut found = S::EMPTY;
        if let Stride::Shifts { capture, .. } = &table.stride {
            let easy = pieces & table.strided;
            for shift in capture {
                found |= (easy & shift.sources).shifted(shift.offset);
            }
            pieces ^= easy;
        }
        for from in pieces.squares() {
            if !table.ranges[usize::from(from)].meets(targets) {
                continue;
            }
            found |= match &table.stride {
                Stride::Lookups(lookups) if table.strided.has(from) => {
                    lookups.get(from, &self.pool, occupied)
                }
                _ => table.reaches[usize::from(from)][0].get(&self.pool, occupied).1,
            };
        }
        found
    }

    /// Those of `among` that attack `target`, and those for which only a walk can tell.
    #[inline(always)]
    pub fn attackers(&self, state: &State<S>, side: Side, among: S, target: Square, occupied: S) -> (S, S) {
        let (mut sure, mut unsure) = (S::EMPTY, S::EMPTY);
        for from in (self.lines[side as usize].suspects(state.kinds(side), target) & among).squares() {
            match self.hits(state.at(from).sided_kind(), from, target, occupied) {
                Some(hits) => sure |= if hits { S::of(from) } else { S::EMPTY },
                None => unsure |= S::of(from),
            }
        }
        (sure, unsure)
    }

    /// As `attackers`, for pieces of both sides, and counting captures en passant as unsure.
    pub fn watchers(&self, state: &State<S>, board: &Board, among: S, target: Square) -> (S, S) {
        let (mut sure, mut unsure) = (S::EMPTY, S::EMPTY);
        for side in Side::BOTH.into_iter().filter(|&side| among.meets(state.of_side(side))) {
            let found = self.attackers(state, side, among, target, state.occupied());
            (sure, unsure) = (sure | found.0, unsure | found.1);
        }
        if target == state.passing.passer {
            let trail = state.passing.squares::<S>(board);
            unsure |= S::gather(among.squares().filter(|&from| {
                let table = &self.sided_kinds[state.at(from).sided_kind()];
                (table.passant[usize::from(from)] | table.uncharted[usize::from(from)]).meets(trail)
            }));
        }
        (sure, unsure & !sure)
    }

    /// Those of `targets` that pieces of `by` attack, if the tables can tell.
    pub fn covered(&self, state: &State<S>, by: S, targets: S) -> Option<S> {
        let (mut covered, mut left, occupied) = (S::EMPTY, by & state.men(), state.occupied());
        while !left.is_empty() {
            let sided = state.at(left.first()).sided_kind();
            let (table, pieces) = (&self.sided_kinds[sided], left & state.of_sided_kind(sided));
            if self.has_uncharted
                && pieces.squares().any(|from| table.uncharted[usize::from(from)].meets(targets))
            {
                return None;
            }
            covered |= self.attacks(table, pieces, targets, occupied);
            left ^= pieces;
        }
        Some(covered & targets)
    }
}
