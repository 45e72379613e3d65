//! The legal moves, found the long way: each candidate goes through every step, is made and is undone.

use super::referee::Referee;
use super::walk::Walk;
use crate::board::{NOWHERE, Piece, Set, SidedKind, Square};
use crate::engine::state::budget::OPTION;
use crate::engine::state::landing::Landings;
use crate::engine::state::moves::Move;
use crate::ir::Modes;
use crate::rules::code::{Frame, slot};
use crate::rules::{Castling, Drop};
use crate::source::Span;

impl<S: Set> Referee<'_, S> {
    /// Steps 1 to 5.
    pub fn generate(&mut self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in (self.movers() | self.state.movable_enemies(self.rules)).squares().chain([NOWHERE]) {
            self.generate_from(from, &mut moves);
        }
        moves
    }

    /// The pieces that the side to move may move as its own.
    pub fn movers(&self) -> S {
        self.state.of_side(self.state.turn) | self.state.neutrals
    }

    /// Asks something while the neutral pieces that a move carries belong to the side to move.
    pub fn with_movers<T>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.moment();
        self.state.lend_movers(mv, self.rules);
        let answer = ask(self);
        self.state.rewind(before);
        answer
    }

    /// Steps 1 to 5 for one piece or, for `NOWHERE`, for the drops and a pass.
    pub fn generate_from(&mut self, from: Square, out: &mut Vec<Move>) {
        let us = self.state.turn;
        if from == NOWHERE {
            for drop in &self.rules.drops {
                self.drop_squares(drop).squares().for_each(|to| self.consider(Move::dropping(drop, to), out));
            }
            self.drop_candidates().into_iter().for_each(|mv| self.consider(mv, out));
            if self.rules.pass.holds(self, &mut Frame::new(us)) {
                self.consider(Move::pass(), out);
            }
        } else if (self.movers() | self.state.movable_enemies(self.rules)).has(from) {
            self.with_movers(Move::new(from, from), |referee| {
                let candidates = referee.candidates(from, Modes::ALL);
                for &mv in &candidates {
                    if !(mv.flags == Move::TAKES && referee.is_also_continued(mv, &candidates)) {
                        referee.consider(mv, out);
                    }
                }
            });
            for castling in self.rules.castlings(us).iter().filter(|it| it.king.from == from) {
                self.with_movers(Move::castling(castling), |referee| {
                    if referee.is_ready(castling) && referee.on_unsafe_square(castling, |_, _| ()).is_none() {
                        referee.consider(Move::castling(castling), out);
                    }
                });
            }
        }
    }

    /// The empty squares of a drop's zone, if the piece is at hand.
    pub fn drop_squares(&mut self, drop: &Drop) -> S {
        if drop
            .source
            .is_some_and(|kind| self.state.hands[SidedKind::new(kind, self.state.turn).index()] == 0)
        {
            return S::EMPTY;
        }
        let mut frame = self.frame(Move::dropping(drop, NOWHERE), &[]);
        drop.zone.set(self, &mut frame) & !self.state.occupied()
    }

    /// To take one piece on the way is the same move as to capture it and go on to the same square.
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
        let victims = if self.rules.bans_ask_victims { self.all_victims(mv) } else { self.victims(mv) };
        // What a piece does not observe, it does not take.
        let on_observation = self.rules.observation_bans.iter().filter(|_| !victims.is_empty());
        let bans = on_observation.chain(&self.rules.move_bans);
        let mut frame = self.frame(mv, &victims);
        (0..victims.len().max(1)).find_map(|index| {
            if let Some(&victim) = victims.get(index) {
                frame[slot::VICTIM] = victim;
            }
            bans.clone().find(|ban| ban.code.holds(self, &mut frame)).map(|ban| ban.span)
        })
    }

    /// Steps 2 to 5.
    pub fn consider(&mut self, mv: Move, out: &mut Vec<Move>) {
        if self.is_forbidden(mv) {
            return;
        }
        match self.arrivals(mv) {
            Some(arrivals) if !self.state.budget.afford(OPTION * arrivals.len() as usize) => {}
            Some(arrivals) => arrivals.squares().for_each(|to| self.finish(mv.continued(to), out)),
            None => self.finish(mv, out),
        }
    }

    /// Step 3: where a capture may end, if it must go on. The model's initial moves are included.
    pub fn arrivals(&mut self, mv: Move) -> Option<S> {
        let victims = self.victims(mv);
        let continuation =
            self.rules.continuation.as_ref().filter(|_| {
                victims.len() == 1 && !mv.is(Move::TAKES | Move::DROP) && mv.script_number() == 0
            })?;
        let mut frame = self.frame(mv, &victims);
        let model =
            Some(Piece(continuation.model.eval(self, &mut frame) as u32)).filter(|model| model.exists())?;
        let occupied = self.state.occupied() & !S::gather([mv.from, Piece::from_value(victims[0]).1]);
        let mut landings = Landings::default();
        self.walk(
            model.sided_kind(),
            Walk { mover: self.rules.renewed(model, mv.to), origin: mv.to, occupied, wanted: Modes::QUIET },
            &mut landings,
        );
        let quiet = landings
            .list
            .iter()
            .filter(|it| !occupied.has(it.to) && it.marks.taken[0] == NOWHERE)
            .map(|it| it.to);
        Some(S::gather(quiet.filter(|&to| {
            frame[slot::TO] = to.into();
            continuation.arrival.holds(self, &mut frame)
        })))
    }

    /// Steps 4 and 5.
    fn finish(&mut self, mv: Move, out: &mut Vec<Move>) {
        let (us, royals) = (self.state.turn, self.state.royals_to_keep(self.rules));
        self.try_out(mv, &mut |referee, mv| {
            if referee.state.protected(us).len() >= royals
                && (referee.ignores_check || !referee.is_checked(us))
            {
                out.push(mv);
            }
            false
        });
    }

    /// Makes the move in each way that its choices allow, until `look` returns true.
    pub fn try_out(&mut self, mv: Move, look: &mut impl FnMut(&mut Self, Move) -> bool) -> bool {
        let before = self.state.moment();
        let made = self.apply(mv);
        let enough = made.is_ok() && look(self, mv);
        self.state.rewind(before);
        enough
            || made.is_err_and(|halt| {
                halt.options(mv).any(|mv| self.state.budget.afford(OPTION) && self.try_out(mv, look))
            })
    }

    /// Whether both pieces are unmoved, with nothing in their way.
    pub fn is_ready(&self, castling: &Castling) -> bool {
        let unmoved = |it: crate::rules::Castler| {
            (self.state.of_sided_kind(it.sided) & self.state.unmoved).meets(S::of(it.from))
        };
        !self.state.occupied().meets(S::narrowed(&castling.clear))
            && unmoved(castling.king)
            && unmoved(castling.partner)
    }

    /// Has a look at the first square of a castling, before its last, where the king would be in check.
    /// A royal piece may not castle out of check, nor across it.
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
