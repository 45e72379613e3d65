//! The legal moves, found the long way: each candidate goes through every step, is made and is undone.

use smallvec::SmallVec;

use super::Move;

use super::referee::Referee;
use super::script::{Script, Stroke};
use super::sink::Sink;
use super::walk::{Landing, Landings, Walk};
use crate::board::{Form, NOWHERE, Piece, Set, Square};
use crate::ir::{Modes, Protection};
use crate::rules::code::{Code, Frame, Reads, slot};
use crate::rules::{Castling, Drop};
use crate::source::Span;

pub(super) type Candidates = SmallVec<[Move; 32]>;

impl<S: Set> Referee<'_, S> {
    /// Steps 1 to 5 for the pieces of `movers`.
    pub fn generate_slowly(&mut self, movers: S, sink: &mut impl Sink<S>) {
        let first = if sink.wants_one() { movers & self.state.royals } else { S::EMPTY };
        for from in first.squares().chain((movers & !first).squares()) {
            self.piece_slowly(from, Modes::ALL, sink);
            if sink.is_satisfied() {
                return;
            }
        }
        for castling in self.rules.castlings(self.state.turn) {
            if movers.has(castling.king.from) && self.is_ready(castling) {
                self.castle_slowly(castling, sink);
            }
        }
    }

    /// Steps 1 to 5 for the moves that start on no square: drops, and a pass.
    pub fn generate_others_slowly(&mut self, sink: &mut impl Sink<S>) {
        for drop in &self.rules.drops {
            for to in self.drop_squares(drop, &drop.zone).squares() {
                self.consider(Move::dropping(drop, to), sink);
            }
        }
        self.consider_strays(sink);
    }

    /// The empty squares of `zone`, if the piece is at hand.
    #[inline(always)]
    pub fn drop_squares(&mut self, drop: &Drop, zone: &Code) -> S {
        if drop.source.is_some_and(|kind| self.state.hands[Form::new(kind, self.state.turn).index()] == 0) {
            return S::EMPTY;
        }
        let mut frame = self.frame(Move::dropping(drop, NOWHERE), &[]);
        zone.set(self, &mut frame) & !self.state.occupied()
    }

    /// The drops that have paths, and a pass.
    #[inline(always)]
    pub fn consider_strays(&mut self, sink: &mut impl Sink<S>) {
        if !self.rules.droppers.is_empty() {
            self.drop_candidates().into_iter().for_each(|mv| self.consider(mv, sink));
        }
        if !self.rules.pass.is_false() && self.rules.pass.holds(self, &mut Frame::new(self.state.turn)) {
            self.consider(Move::pass(), sink);
        }
    }

    pub fn piece_slowly(&mut self, from: Square, wanted: Modes, sink: &mut impl Sink<S>) {
        let mut candidates = Candidates::new();
        self.candidates(from, wanted, !self.state.of_side(self.state.turn), &mut candidates);
        for &mv in &candidates {
            if sink.is_satisfied() {
                return;
            }
            self.consider(mv, sink);
        }
    }

    /// Step 1. Paths with the same departure, arrival and victims are one move.
    pub fn candidates(&mut self, from: Square, wanted: Modes, targets: S, out: &mut Candidates) {
        let landings = self.landings(from, wanted, targets);
        let scripted = self.moves_of(Move::new(from, from), &landings, out);
        out.extend(scripted.into_iter().map(|(mv, _)| mv));
    }

    /// Step 1 for the drops that have paths.
    pub fn drop_candidates(&mut self) -> Vec<Move> {
        let mut all = Vec::new();
        for &kind in &self.rules.droppers {
            let (landings, mut plain) = (self.drop_landings(kind), Candidates::new());
            let scripted = self.moves_of(Move::from_hand(kind), &landings, &mut plain);
            all.extend(plain.into_iter().chain(scripted.into_iter().map(|(mv, _)| mv)));
        }
        all
    }

    /// The moves that landings give to the piece that `model` moves. Those with scripts are returned, and
    /// the others fill `plain`.
    #[inline(always)]
    pub fn moves_of(&self, model: Move, landings: &Landings, plain: &mut Candidates) -> Vec<(Move, Script)> {
        let taken = |mv: &Move| if mv.is(Move::TAKES) { S::gather(mv.via) } else { S::EMPTY };
        let (mut arrivals, mut scripted) = (S::EMPTY, Vec::new());
        for landing in landings.iter() {
            let script = landings.script(landing);
            let Some(mv) = self.as_move(model, landing, script) else { continue };
            if let Some(script) = script.filter(|script| !script.strokes.is_empty()) {
                scripted.push(self.with_spoils(mv, script.clone()));
                continue;
            }
            let same = |other: &&mut Move| {
                (other.to, other.promotion, other.choices) == (mv.to, mv.promotion, mv.choices)
                    && taken(other) == taken(&mv)
            };
            match arrivals.has(mv.to).then(|| plain.iter_mut().find(same)).flatten() {
                // Of two ways to one square, a capture en passant counts, or else one that leaves a trail.
                Some(other) => {
                    let best = std::cmp::max_by_key(*other, mv, |it| (it.is_en_passant(), it.flags, *it));
                    *other = Move { labels: other.labels | mv.labels, ..best }
                }
                None => plain.push(mv),
            }
            arrivals |= S::of(mv.to);
        }
        if !scripted.is_empty() {
            self.number_scripts(&mut scripted, plain);
        }
        scripted
    }

    /// A script says all that its move does, so it takes over what the move's own fields would say.
    fn with_spoils(&self, mut mv: Move, mut script: Script) -> (Move, Script) {
        let mut lifted = self.lifted(mv).into_iter().map(|victim| Piece::from_value(victim).1);
        if mv.is(Move::UNLOAD) {
            let unload = std::mem::take(&mut mv.choices[0]) - Move::CHOSEN_SQUARE;
            script.strokes.splice(..0, lifted.next().map(|load| Stroke::Carry(load, unload)));
        }
        script.strokes.extend(lifted.filter(|&square| square != mv.to).map(Stroke::Take));
        let flags = mv.flags & !(Move::UNLOAD | Move::TAKES);
        (Move { to: script.namesake(mv.from), flags, ..mv }, script)
    }

    /// The move that a landing gives, if its square holds what the path may end on.
    #[inline(always)]
    pub fn as_move(&self, model: Move, landing: &Landing, script: Option<&Script>) -> Option<Move> {
        let Landing { to, modes, origin, spoils } = *landing;
        let (from, us) = (model.from, self.mover(model).side());
        let is_vacated = to == from || spoils.taken.contains(&to) || script.is_some_and(|it| it.lifts(to));
        let occupant = if is_vacated { Piece::NONE } else { self.state.at(to) };
        let needed = match occupant {
            Piece::NONE if modes.has(Modes::EN_PASSANT) && self.passant_squares(us).has(to) => {
                Modes::EN_PASSANT
            }
            Piece::NONE => Modes::QUIET,
            Piece::WALL => return None,
            _ if occupant.side() == us => Modes::FRIEND,
            _ if occupant.is_royal() => Modes::ROYAL,
            _ => Modes::COMMONER,
        };
        let mut mv = Move::new(from, to);
        if let Some(script) = script {
            mv = Move { labels: script.labels, ..script.becomes.map_or(mv, |kind| mv.promoting(kind)) };
        }
        if from == NOWHERE {
            return modes.has(needed).then_some(Move { via: model.via, flags: Move::DROP, ..mv });
        } else if spoils.taken[0] != NOWHERE {
            (mv.via, mv.flags) = (spoils.taken, Move::TAKES);
        } else if origin != from {
            (mv.via[1], mv.flags) = (origin, Move::REMOTE);
        } else if needed == Modes::QUIET {
            mv = mv.with_trail(spoils.trail);
        }
        if spoils.unload != NOWHERE && (mv.is(Move::TAKES) || needed != Modes::QUIET) {
            let unload = spoils.unload;
            if unload == to
                || (self.state.at(unload).exists() && unload != from && !spoils.taken.contains(&unload))
            {
                return None;
            }
            (mv.flags, mv.choices[0]) = (mv.flags | Move::UNLOAD, unload + Move::CHOSEN_SQUARE);
        }
        if needed == Modes::EN_PASSANT {
            mv.flags |= Move::EN_PASSANT;
        }
        modes.has(needed).then_some(mv)
    }

    /// Step 2.
    pub fn is_forbidden(&mut self, mv: Move) -> bool {
        self.ban_on(mv).is_some()
    }

    pub fn ban_on(&mut self, mv: Move) -> Option<Span> {
        if self.game.plan.bans.is_empty() {
            return None;
        }
        let victims = self.victims(mv);
        let bans = &self.plan(mv, &victims).bans;
        if bans.is_empty() {
            return None;
        }
        let mut frame = self.frame(mv, &victims);
        (0..victims.len().max(1)).find_map(|index| {
            if let Some(&victim) = victims.get(index) {
                frame[slot::VICTIM] = victim;
            }
            bans.iter().find(|ban| ban.code.holds(self, &mut frame)).map(|ban| ban.span)
        })
    }

    /// Steps 2 to 5.
    pub fn consider(&mut self, mv: Move, sink: &mut impl Sink<S>) {
        if self.is_forbidden(mv) {
            return;
        }
        match self.arrivals(mv) {
            Some(arrivals) => arrivals.squares().for_each(|to| self.finish(mv.continued(to), sink)),
            None => self.finish(mv, sink),
        }
    }

    /// Step 3: where a capture may end, if it must go on. The model's initial moves are included.
    pub fn arrivals(&mut self, mv: Move) -> Option<S> {
        self.rules.continuation.as_ref()?;
        let victims = self.victims(mv);
        let continuation = self
            .plan(mv, &victims)
            .continuation
            .as_ref()
            .filter(|_| victims.len() == 1 && !mv.is(Move::TAKES | Move::DROP) && mv.errand() == 0)?;
        let mut frame = self.frame(mv, &victims);
        let model =
            Some(Piece(continuation.model.eval(self, &mut frame) as u32)).filter(|model| model.exists())?;
        let occupied = self.state.occupied() & !S::gather([mv.from, Piece::from_value(victims[0]).1]);
        let mut landings = Landings::default();
        self.walk(
            model.form(),
            Walk {
                mover: self.renewed(model, mv.to),
                origin: mv.to,
                occupied,
                wanted: Modes::QUIET,
                targets: !occupied,
            },
            &mut landings,
        );
        let quiet = landings
            .iter()
            .filter(|it| !occupied.has(it.to) && it.spoils.taken[0] == NOWHERE)
            .map(|it| it.to);
        Some(S::gather(quiet.filter(|&to| {
            frame[slot::TO] = to.into();
            continuation.arrival.holds(self, &mut frame)
        })))
    }

    pub fn royals_to_keep(&self) -> u32 {
        let royals = self.state.royals_of(self.state.turn).len();
        if self.rules.protection == Protection::Each { royals } else { royals.min(1) }
    }

    /// Steps 4 and 5.
    #[inline(always)]
    pub fn finish(&mut self, mv: Move, sink: &mut impl Sink<S>) {
        self.finish_knowing(mv, false, sink);
    }

    /// A move is `safe` if it leaves no attack on a royal piece, effects aside.
    pub fn finish_knowing(&mut self, mv: Move, safe: bool, sink: &mut impl Sink<S>) {
        if self.tables.is_some_and(|tables| tables.is_slide(self.state, mv)) && !self.state.royals.has(mv.to)
        {
            if self.is_good_slide(mv, safe) {
                sink.one(mv);
            }
            return;
        }
        let (us, royals) = (self.state.turn, self.royals_to_keep());
        self.try_out(mv, &mut |referee, mv| {
            if referee.state.royals_of(us).len() >= royals && !referee.is_checked(us) {
                sink.one(mv);
            }
            sink.is_satisfied()
        });
    }

    fn is_good_slide(&mut self, mv: Move, safe: bool) -> bool {
        let (us, mover, victim) = (self.state.turn, self.state.at(mv.from), self.state.at(mv.to));
        let class = self
            .tables
            .filter(|_| !self.rules.requirements.is_empty())
            .map(|it| it.class(self.game, mover.form(), victim));
        let overwritten = self.state.slide(mv);
        let is_met = class.is_none_or(|class| {
            let mut frame = Frame::of(mover, mv.from);
            (frame[slot::MOVER], frame[slot::VICTIM]) = (mover.moved().on(mv.to), victim.on(mv.to));
            (frame[slot::TO], frame[slot::LABELS]) = (mv.to.into(), mv.labels.into());
            class.plan.requirements.iter().all(|it| it.code.holds(self, &mut frame))
        });
        let is_good = is_met && (safe || !self.is_checked(us));
        self.state.slide_back(mv, overwritten);
        is_good
    }

    /// Makes the move in each way that its choices allow, until `look` returns true.
    pub fn try_out(&mut self, mv: Move, look: &mut impl FnMut(&mut Self, Move) -> bool) -> bool {
        let before = self.state.moment();
        let made = self.apply(mv);
        let enough = made.is_ok() && look(self, mv);
        self.state.rewind(before);
        enough || made.is_err_and(|halt| halt.options(mv).any(|mv| self.try_out(mv, look)))
    }

    /// Whether both pieces are unmoved, with nothing in their way.
    #[inline(always)]
    pub fn is_ready(&self, castling: &Castling) -> bool {
        let unmoved = |it: crate::rules::Castler| {
            (self.state.of_form(it.form) & self.state.unmoved).meets(S::of(it.from))
        };
        !self.state.occupied().meets(S::narrowed(&castling.clear))
            && unmoved(castling.king)
            && unmoved(castling.partner)
    }

    /// A royal piece may not castle out of check, nor across a square where it would be in check.
    pub fn castle_slowly(&mut self, castling: &Castling, sink: &mut impl Sink<S>) {
        if self.on_unsafe_square(castling, |_, _| ()).is_none() {
            self.consider(Move::castling(castling), sink);
        }
    }

    /// Has a look at the first square of a castling, before its last, where the king would be in check.
    pub fn on_unsafe_square<T>(
        &mut self,
        Castling { king, crossed, .. }: &Castling,
        look: impl Fn(&mut Self, Square) -> T,
    ) -> Option<T> {
        let (us, piece) = (self.state.turn, self.state.at(king.from));
        if !piece.is_royal() && self.rules.checks.is_empty() {
            return None;
        }
        [&king.from].into_iter().chain(crossed).find_map(|&square| {
            let before = self.state.moment();
            self.state.set(king.from, Piece::NONE);
            self.state.set(square, piece);
            let seen = self.is_checked(us).then(|| look(self, square));
            self.state.rewind(before);
            seen
        })
    }

    /// Step 6: keeps, of the moves from `start` on, those that each preference scores highest.
    pub fn select(&mut self, moves: &mut Vec<Move>, start: usize) {
        for [whole, usual] in &self.game.preferences[self.state.turn as usize] {
            let (is_geometric, mut frame) =
                (usual.reads.only(Reads::slots(&[slot::FROM, slot::TO])), Frame::new(self.state.turn));
            let (mut best, mut kept) = (i64::MIN, start);
            for index in start..moves.len() {
                let mv = moves[index];
                if is_geometric && !mv.is_castling() {
                    (frame[slot::FROM], frame[slot::TO]) = (mv.from.into(), mv.to.into());
                } else {
                    let victims = self.victims(mv);
                    self.describe(mv, &victims, &mut frame);
                }
                let score = if mv.is_castling() { whole } else { usual }.eval(self, &mut frame);
                if score > best {
                    (best, kept) = (score, start);
                }
                if score == best {
                    moves[kept] = mv;
                    kept += 1;
                }
            }
            moves.truncate(kept);
        }
    }
}
