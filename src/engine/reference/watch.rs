//! Which pieces see, reach or observe a square.

use super::referee::Referee;
use super::walk::Walk;
use crate::board::{Set, Square};
use crate::engine::state::landing::Landings;
use crate::ir::Modes;
use crate::rules::code::{Frame, Layer, slot};

impl<S: Set> Referee<'_, S> {
    pub fn find_watchers(&mut self, layer: Layer, among: S, target: Square) -> S {
        let among = among & self.state.men() & !S::of(target);
        S::gather(among.squares().filter(|&from| {
            self.bears_on(layer, from, target) && (layer != Layer::Observes || !self.is_blind(from, target))
        }))
    }

    /// Whether the piece on `from` could take a piece on `target`, were that an enemy's.
    fn bears_on(&mut self, layer: Layer, from: Square, target: Square) -> bool {
        let walk = self.setting_out(from, Modes::ALL);
        let walk = Walk { occupied: walk.occupied | S::of(target), ..walk };
        let mut landings = Landings::default();
        if layer == Layer::Sees {
            let graph = &self.game.graphs[walk.mover.sided_kind()];
            let own = graph.entries[usize::from(from)].iter().filter(|it| !it.is_lent);
            self.walk_graph(graph, own, &walk, from, &mut landings)
        } else {
            self.reach(walk, &mut landings)
        }
        landings.bear_on(target, from, self.state, self.rules)
    }

    fn is_blind(&mut self, from: Square, target: Square) -> bool {
        let mut frame = Frame::of(self.state.at(from), from);
        (frame[slot::TO], frame[slot::VICTIM]) = (target.into(), self.state.at(target).on(target));
        self.rules.observation_bans.iter().any(|ban| ban.code.holds(self, &mut frame))
    }
}
