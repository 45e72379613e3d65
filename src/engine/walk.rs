//! Step 1: where a piece can go, by walking its movement graph.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::referee::Referee;
use crate::board::{Form, Kind, NOWHERE, Piece, Set, Square};
use crate::graph::{Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::automaton::Act;
use crate::rules::code::{Frame, NO_KIND, Type, slot};

/// A square that a path ends on, whatever stands there.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub to: Square,
    pub modes: Modes,
    pub origin: Square,
    pub spoils: Spoils,
}

pub(super) type Landings = SmallVec<[Landing; 32]>;

/// What a path has done on its way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spoils {
    pub taken: [Square; 2],
    /// The first and the last square of its trail.
    pub trail: [Square; 2],
    /// Where it puts down the piece that it takes.
    pub unload: Square,
}

impl Spoils {
    pub const NONE: Spoils = Spoils { taken: [NOWHERE; 2], trail: [NOWHERE; 2], unload: NOWHERE };

    pub fn trailing(self, square: Square) -> Spoils {
        Spoils { trail: [if self.trail[0] == NOWHERE { square } else { self.trail[0] }, square], ..self }
    }
}

/// A question to the movement graph.
#[derive(Clone, Copy)]
pub(super) struct Walk<S> {
    pub mover: Piece,
    pub origin: Square,
    /// The squares that count as occupied, which the mover's own does not.
    pub occupied: S,
    pub wanted: Modes,
    /// A hint: landings elsewhere may be left out, unless they take something on the way.
    pub targets: S,
}

impl<S: Set> Referee<'_, S> {
    pub fn setting_out(&self, from: Square, wanted: Modes, targets: S) -> Walk<S> {
        Walk {
            mover: self.state.at(from),
            origin: from,
            occupied: self.state.occupied() & !S::of(from),
            wanted,
            targets,
        }
    }

    /// By the movement that the piece has here, which rules may have lent it or moved elsewhere.
    pub fn reach(&mut self, walk: Walk<S>, out: &mut Landings) {
        if self.rules.borrowings.is_empty() && self.rules.remote_captures.is_empty() {
            return self.walk(walk.mover.form(), walk, out);
        }
        let mut frame = Frame::of(walk.mover, walk.origin);
        let mut remote = walk.origin;
        for (guard, rule) in &self.game.remote_captures {
            if walk.wanted.has(Modes::TAKING) && guard.holds(self, &mut frame) {
                remote = rule.square(self, &mut frame);
            }
        }
        for kind in self.models(walk.mover, &mut frame) {
            let form = Form::new(kind, walk.mover.side());
            if remote == walk.origin {
                self.walk(form, walk, out);
                continue;
            }
            if walk.wanted.has(Modes::QUIET) {
                self.walk(form, Walk { wanted: Modes::QUIET, ..walk }, out);
            }
            if remote != NOWHERE && !walk.occupied.has(remote) {
                self.walk(form, Walk { origin: remote, wanted: walk.wanted.and(Modes::TAKING), ..walk }, out);
            }
        }
    }

    /// The kinds whose movement a piece has.
    fn models(&mut self, mover: Piece, frame: &mut Frame) -> SmallVec<[Kind; 8]> {
        let mut kinds = SmallVec::new();
        for code in &self.game.borrowings {
            if code.ty == Type::Kind {
                kinds.extend(
                    Some(code.eval(self, frame)).filter(|&kind| kind != NO_KIND).map(|kind| kind as Kind),
                );
            } else {
                let models = code.set(self, frame) & self.state.men();
                kinds.extend(models.squares().map(|square| self.state.at(square).kind()));
            }
        }
        if kinds.is_empty() { smallvec![mover.kind()] } else { kinds }
    }

    /// By the movement of `form`.
    pub fn walk(&mut self, form: Form, mut walk: Walk<S>, out: &mut Landings) {
        if let Some(tables) = self.tables {
            walk.wanted = tables.look_up(form, &walk, self.passant_squares(walk.mover.side()), out);
        }
        if walk.wanted != Modes::NONE {
            self.walk_graph(&self.game.graphs[form], &walk, out);
        }
    }

    fn walk_graph(&mut self, graph: &MovementGraph, walk: &Walk<S>, out: &mut Landings) {
        let mut frame = Frame::of(walk.mover, walk.origin);
        for entry in &graph.entries[usize::from(walk.origin)] {
            let guards_arrival = entry.guard.reads.slot(slot::TO);
            if !guards_arrival && !entry.guard.holds(self, &mut frame) {
                continue;
            }
            let mut seen = FxHashSet::default();
            let mut open: SmallVec<[(NodeIndex, Spoils); 16]> = smallvec![(entry.node, Spoils::NONE)];
            while let Some((node, spoils)) = open.pop() {
                if graph.converges && !seen.insert((node, spoils)) {
                    continue;
                }
                let here = graph.graph[node].square;
                (frame[slot::HERE], frame[slot::TO]) = (here.into(), here.into());
                for &(acts, modes) in graph.landings_at(node) {
                    if modes.has(walk.wanted)
                        && let Some(spoils) = self.act(graph, acts, walk, spoils, &mut frame)
                        && (!guards_arrival || entry.guard.holds(self, &mut frame))
                    {
                        out.push(Landing {
                            to: here,
                            modes: modes.and(walk.wanted),
                            origin: walk.origin,
                            spoils,
                        });
                    }
                }
                for edge in graph.graph.edges(node) {
                    if let Some(spoils) = self.act(graph, *edge.weight(), walk, spoils, &mut frame) {
                        open.push((edge.target(), spoils));
                    }
                }
            }
        }
    }

    /// Does what a path does on the square `here`; `None` if it cannot go on.
    #[inline(always)]
    fn act(
        &mut self,
        graph: &MovementGraph,
        acts: Acts,
        walk: &Walk<S>,
        mut spoils: Spoils,
        frame: &mut Frame,
    ) -> Option<Spoils> {
        let here = frame[slot::HERE] as Square;
        for act in &graph.acts[acts as usize] {
            let occupied = walk.occupied.has(here) && !spoils.taken.contains(&here);
            let friendly = || self.state.of_side(walk.mover.side()).has(here);
            let passes = match *act {
                Act::Mark(Mark::Empty) => !occupied,
                Act::Mark(Mark::Occupied) => occupied,
                Act::Mark(Mark::Enemy) => occupied && !friendly() && !self.state.walls.has(here),
                Act::Mark(Mark::Friend) => occupied && friendly(),
                Act::Mark(Mark::Take) => {
                    spoils.taken[usize::from(spoils.taken[0] != NOWHERE)] = here;
                    occupied
                }
                Act::Mark(Mark::Trail) => {
                    spoils = spoils.trailing(here);
                    true
                }
                Act::Mark(Mark::Unload) => {
                    spoils.unload = here;
                    true
                }
                Act::Test(index) => graph.tests[index].holds(self, frame),
            };
            if !passes {
                return None;
            }
        }
        Some(spoils)
    }
}
