//! The legal moves, found the long way: each candidate goes through every step, is made and is undone.

use super::Move;

use super::candidates::Candidates;
use super::overrun::OPTION;
use super::referee::Referee;
use super::sink::Sink;
use super::walk::{Landings, Walk};
use crate::board::{NOWHERE, Piece, Set, SidedKind, Square};
use crate::ir::{Modes, Protection};
use crate::rules::code::{Code, Frame, slot};
use crate::rules::{Castling, Drop};
use crate::source::Span;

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
        if drop
            .source
            .is_some_and(|kind| self.state.hands[SidedKind::new(kind, self.state.turn).index()] == 0)
        {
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
            if !(mv.flags == Move::TAKES && self.is_also_continued(mv, &candidates)) {
                self.consider(mv, sink);
            }
        }
    }

    /// To take one piece on the way is the same move as to capture it and go on to the same square.
    #[cold]
    fn is_also_continued(&mut self, mv: Move, candidates: &[Move]) -> bool {
        let capture = Move { labels: mv.labels, promotion: mv.promotion, ..Move::new(mv.from, mv.via[0]) };
        self.rules.continuation.is_some()
            && mv.via[1] == NOWHERE
            && candidates.contains(&capture)
            && !self.is_forbidden(capture)
            && self.arrivals(capture).is_some_and(|arrivals| arrivals.has(mv.to))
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
            Some(arrivals) if !self.afford(OPTION * arrivals.len() as usize) => {}
            Some(arrivals) => arrivals.squares().for_each(|to| self.finish(mv.continued(to), sink)),
            None => self.finish(mv, sink),
        }
    }

    /// Step 3: where a capture may end, if it must go on. The model's initial moves are included.
    pub fn arrivals(&mut self, mv: Move) -> Option<S> {
        self.rules.continuation.as_ref()?;
        let victims = self.victims(mv);
        let continuation =
            self.plan(mv, &victims).continuation.as_ref().filter(|_| {
                victims.len() == 1 && !mv.is(Move::TAKES | Move::DROP) && mv.script_number() == 0
            })?;
        let mut frame = self.frame(mv, &victims);
        let model =
            Some(Piece(continuation.model.eval(self, &mut frame) as u32)).filter(|model| model.exists())?;
        let occupied = self.state.occupied() & !S::gather([mv.from, Piece::from_value(victims[0]).1]);
        let mut landings = Landings::default();
        self.walk(
            model.sided_kind(),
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
            .map(|it| it.class(self.game, mover.sided_kind(), victim));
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
        enough
            || made
                .is_err_and(|halt| halt.options(mv).any(|mv| self.afford(OPTION) && self.try_out(mv, look)))
    }

    /// Whether both pieces are unmoved, with nothing in their way.
    #[inline(always)]
    pub fn is_ready(&self, castling: &Castling) -> bool {
        let unmoved = |it: crate::rules::Castler| {
            (self.state.of_sided_kind(it.sided) & self.state.unmoved).meets(S::of(it.from))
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
}
