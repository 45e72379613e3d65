//! Which pieces see, reach or observe a square.

use super::Move;
use super::referee::Referee;
use super::script::Script;
use super::walk::{Landing, Landings, Walk};
use crate::board::{NOWHERE, Set, Square};
use crate::ir::Modes;
use crate::rules::code::{Frame, Layer, slot};

impl<S: Set> Referee<'_, S> {
    pub fn find_watchers(&mut self, layer: Layer, among: S, target: Square) -> S {
        let mut among = among & self.state.men() & !S::of(target);
        let mut found = S::EMPTY;
        if let Some(tables) = self.tables.filter(|it| it.show(layer)) {
            (found, among) = tables.watchers(self.state, self.rules.board(), among, target);
        }
        for from in among.squares() {
            if self.bears_on(layer, from, target) {
                found |= S::of(from);
            }
        }
        if layer == Layer::Observes && !self.rules.observation_bans.is_empty() {
            found = S::gather(found.squares().filter(|&from| !self.is_blind(from, target)));
        }
        found
    }

    pub fn find_watched(&mut self, layer: Layer, mut targets: S, by: S) -> S {
        let mut found = S::EMPTY;
        let unbanned = layer != Layer::Observes || self.rules.observation_bans.is_empty();
        if let Some(tables) = self.tables.filter(|it| unbanned && it.show(layer))
            && let Some(covered) = tables.covered(self.state, by, targets)
        {
            (found, targets) = (covered, targets & !covered & S::of_any(self.state.passing.passer));
        }
        found
            | S::gather(targets.squares().filter(|&target| !self.find_watchers(layer, by, target).is_empty()))
    }

    /// Whether the piece on `from` could take a piece on `target`, were that an enemy's.
    fn bears_on(&mut self, layer: Layer, from: Square, target: Square) -> bool {
        let walk = self.setting_out(from, Modes::ALL, S::of(target));
        let walk = Walk { occupied: walk.occupied | S::of(target), ..walk };
        let mut landings = Landings::default();
        if layer == Layer::Sees {
            self.walk(walk.mover.sided_kind(), walk, &mut landings)
        } else {
            self.reach(walk, &mut landings)
        }
        let mode = if self.state.at(target).is_royal() { Modes::ROYAL } else { Modes::COMMONER };
        let passant = if target == self.state.passing.passer {
            self.passant_squares(walk.mover.side())
        } else {
            S::EMPTY
        };
        landings.iter().any(|landing: &Landing| {
            let on_the_way = landing.spoils.taken[0] != NOWHERE && landing.spoils.taken.contains(&target);
            let overwrites =
                |it: &Script| !it.lifts(target) && it.overwritten().any(|square| square == target);
            let by_script = landing.to != target && landings.script(landing).is_some_and(overwrites);
            (landing.to == target && landing.modes.has(mode))
                || (landing.modes.has(Modes::EN_PASSANT) && passant.has(landing.to))
                || ((on_the_way || by_script)
                    && self.as_move(Move::new(from, from), landing, landings.script(landing)).is_some())
        })
    }

    fn is_blind(&mut self, from: Square, target: Square) -> bool {
        let mut frame = Frame::of(self.state.at(from), from);
        (frame[slot::TO], frame[slot::VICTIM]) = (target.into(), self.state.at(target).on(target));
        self.rules.observation_bans.iter().any(|ban| ban.code.holds(self, &mut frame))
    }
}
