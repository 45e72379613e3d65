//! The legal moves, found the long way: each candidate goes through every step, is made and is undone.

use smallvec::SmallVec;

use super::Move;
use super::effects::Halt;
use super::referee::Referee;
use super::sink::Sink;
use super::walk::{Landing, Landings, Walk};
use crate::board::{Form, NOWHERE, Piece, Set, Square};
use crate::ir::{Modes, Protection};
use crate::rules::code::{Code, Frame, slot};
use crate::rules::{Castling, Drop};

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
        self.consider_passing(sink);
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

    #[inline(always)]
    pub fn consider_passing(&mut self, sink: &mut impl Sink<S>) {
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
        let mut landings = Landings::new();
        self.reach(self.setting_out(from, wanted, targets), &mut landings);
        let taken = |mv: &Move| if mv.is(Move::TAKES) { S::gather(mv.via) } else { S::EMPTY };
        let mut arrivals = S::EMPTY;
        for mv in landings.iter().filter_map(|landing| self.as_move(from, landing)) {
            let same = |other: &&mut Move| {
                (other.to, other.choices) == (mv.to, mv.choices) && taken(other) == taken(&mv)
            };
            match arrivals.has(mv.to).then(|| out.iter_mut().find(same)).flatten() {
                // Of two ways to one square, a capture en passant counts, or else one that leaves a trail.
                Some(other) => {
                    *other = std::cmp::max_by_key(*other, mv, |it| (it.is_en_passant(), it.flags, *it))
                }
                None => out.push(mv),
            }
            arrivals |= S::of(mv.to);
        }
    }

    /// The move that a landing gives, if its square holds what the path may end on.
    pub fn as_move(&self, from: Square, landing: &Landing) -> Option<Move> {
        let Landing { to, modes, origin, spoils } = *landing;
        let us = self.state.at(from).side();
        let occupant = if to == from || spoils.taken.contains(&to) { Piece::NONE } else { self.state.at(to) };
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
        if spoils.taken[0] != NOWHERE {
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
        let victims = self.victims(mv);
        let bans = &self.plan(mv, &victims).bans;
        if bans.is_empty() {
            return false;
        }
        let mut frame = self.frame(mv, &victims);
        (0..victims.len().max(1)).any(|index| {
            if let Some(&victim) = victims.get(index) {
                frame[slot::VICTIM] = victim;
            }
            bans.iter().any(|ban| ban.code.holds(self, &mut frame))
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
    fn arrivals(&mut self, mv: Move) -> Option<S> {
        self.rules.continuation.as_ref()?;
        let victims = self.victims(mv);
        let continuation = self
            .plan(mv, &victims)
            .continuation
            .as_ref()
            .filter(|_| victims.len() == 1 && !mv.is(Move::TAKES))?;
        let mut frame = self.frame(mv, &victims);
        let model =
            Some(Piece(continuation.model.eval(self, &mut frame) as u32)).filter(|model| model.exists())?;
        let occupied = self.state.occupied() & !S::gather([mv.from, Piece::from_value(victims[0]).1]);
        let mut landings = Landings::new();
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

    /// Steps 4 and 5.
    pub fn finish(&mut self, mv: Move, sink: &mut impl Sink<S>) {
        let us = self.state.turn;
        let royals = self.state.royals_of(us).len();
        let royals = if self.rules.protection == Protection::Each { royals } else { royals.min(1) };
        self.try_out(mv, &mut |referee, mv| {
            if referee.state.royals_of(us).len() >= royals && !referee.is_checked(us) {
                sink.one(mv);
            }
            sink.is_satisfied()
        });
    }

    /// Makes the move in each way that its choices allow, until `look` returns true.
    pub fn try_out(&mut self, mv: Move, look: &mut impl FnMut(&mut Self, Move) -> bool) -> bool {
        let before = self.state.moment();
        let made = self.apply(mv);
        let enough = made.is_ok() && look(self, mv);
        self.state.rewind(before);
        let mut choose = |index: usize, choice: u16| {
            let mut chosen = mv;
            chosen.choices[index] = choice;
            self.try_out(chosen, look)
        };
        match made {
            Ok(()) | Err(Halt::Veto) => enough,
            Err(Halt::Kinds(index, kinds)) => kinds.iter().any(|&kind| choose(index, u16::from(kind) + 1)),
            Err(Halt::Squares(index, squares)) => {
                squares.squares().any(|square| choose(index, square + Move::CHOSEN_SQUARE))
            }
            Err(Halt::Promotion(kinds)) => kinds.iter().any(|&kind| self.try_out(mv.promoting(kind), look)),
        }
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
        let Castling { king, crossed, .. } = castling;
        let (us, piece) = (self.state.turn, self.state.at(king.from));
        if piece.is_royal() || !self.rules.checks.is_empty() {
            let exposed = |referee: &mut Self, square: Square| {
                let before = referee.state.moment();
                referee.state.set(king.from, Piece::NONE);
                referee.state.set(square, piece);
                let checked = referee.is_checked(us);
                referee.state.rewind(before);
                checked
            };
            if self.is_checked(us) || crossed.iter().any(|&square| exposed(self, square)) {
                return;
            }
        }
        self.consider(Move::castling(castling), sink);
    }

    /// Step 6: keeps, of the moves from `start` on, those that each preference scores highest.
    pub fn select(&mut self, moves: &mut Vec<Move>, start: usize) {
        for preference in &self.game.preferences[self.state.turn as usize] {
            let (mut best, mut kept) = (i64::MIN, start);
            for index in start..moves.len() {
                let mv = moves[index];
                let mut frame = self.frame(mv, &self.victims(mv));
                let score = preference.eval(self, &mut frame);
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
