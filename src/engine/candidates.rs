//! Step 1, finished: the moves that a piece's landings give, before any rule has been asked.

use smallvec::SmallVec;

use super::Move;
use super::referee::Referee;
use super::script::{Edit, Script};
use super::walk::{Landing, Landings};
use crate::board::{NOWHERE, Piece, Set, Square};
use crate::ir::Modes;

pub(super) type Candidates = SmallVec<[Move; 32]>;

impl<S: Set> Referee<'_, S> {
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
            if let Some(script) = script.filter(|script| !script.edits.is_empty()) {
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
            script.edits.splice(..0, lifted.next().map(|load| Edit::Carry(load, unload)));
        }
        script.edits.extend(lifted.filter(|&square| square != mv.to).map(Edit::Take));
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
}
