//! Step 1: where a piece can go, by walking its movement graph.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::errand::Errands;
use super::overrun::{MAX_STEPS, Overrun};
use super::referee::Referee;
use super::script::Script;
use crate::board::{Kind, NOWHERE, Piece, Set, SidedKind, Square};
use crate::graph::{Acts, Entry, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::automaton::{Act, Glossary};
use crate::rules::code::{Code, Frame, NO_KIND, Reads, Type, slot};

/// A square that a path ends on, whatever stands there.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub to: Square,
    pub modes: Modes,
    pub origin: Square,
    pub spoils: Spoils,
}

#[derive(Default)]
pub(super) struct Landings {
    list: SmallVec<[Landing; 32]>,
    scripts: Vec<Script>,
}

impl Landings {
    #[inline(always)]
    pub fn push(&mut self, landing: Landing) {
        self.list.push(landing);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Landing> {
        self.list.iter()
    }

    #[inline(always)]
    pub fn script(&self, landing: &Landing) -> Option<&Script> {
        self.scripts.get((landing.spoils.errand as usize).wrapping_sub(1))
    }
}

/// What a path has done on its way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spoils {
    pub taken: [Square; 2],
    /// The first and the last square of its trail.
    pub trail: [Square; 2],
    /// Where it puts down the piece that it takes.
    pub unload: Square,
    /// The number of its errand while it is walked, and in a landing that of its script.
    pub errand: u32,
}

impl Spoils {
    pub const NONE: Spoils = Spoils { taken: [NOWHERE; 2], trail: [NOWHERE; 2], unload: NOWHERE, errand: 0 };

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

    pub fn landings(&mut self, from: Square, wanted: Modes, targets: S) -> Landings {
        let mut landings = Landings::default();
        self.reach(self.setting_out(from, wanted, targets), &mut landings);
        landings
    }

    /// Of the paths by which a kind is dropped, if one is in hand.
    pub fn drop_landings(&mut self, kind: Kind) -> Landings {
        let (sided, mut landings) = (SidedKind::new(kind, self.state.turn), Landings::default());
        let (mover, graph) = (self.rules.setting.new_piece(sided), &self.game.graphs[sided]);
        for (origin, entries) in (0..).zip(&graph.drops) {
            if self.state.hands[sided.index()] > 0 {
                let occupied = self.state.occupied();
                let walk = Walk { mover, origin, occupied, wanted: Modes::ALL, targets: !S::EMPTY };
                self.walk_graph(graph, entries, &walk, NOWHERE, &mut landings);
            }
        }
        landings
    }

    /// By the movement that the piece has here, which rules may have lent it or moved elsewhere.
    pub fn reach(&mut self, walk: Walk<S>, out: &mut Landings) {
        if self.rules.borrowings.is_empty() && self.rules.capture_origins.is_empty() {
            return self.walk(walk.mover.sided_kind(), walk, out);
        }
        let mut frame = Frame::of(walk.mover, walk.origin);
        let mut remote = walk.origin;
        for (guard, rule) in &self.game.capture_origins {
            if walk.wanted.has(Modes::TAKING) && guard.holds(self, &mut frame) {
                remote = rule.square(self, &mut frame);
            }
        }
        for kind in self.models(walk.mover, &mut frame) {
            let sided = SidedKind::new(kind, walk.mover.side());
            if remote == walk.origin {
                self.walk(sided, walk, out);
                continue;
            }
            if walk.wanted.has(Modes::QUIET) {
                self.walk(sided, Walk { wanted: Modes::QUIET, ..walk }, out);
            }
            if remote != NOWHERE && !walk.occupied.has(remote) {
                self.walk(
                    sided,
                    Walk { origin: remote, wanted: walk.wanted.and(Modes::TAKING), ..walk },
                    out,
                );
            }
        }
    }

    /// The kinds whose movement a piece has.
    pub fn models(&mut self, mover: Piece, frame: &mut Frame) -> SmallVec<[Kind; 8]> {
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
    pub fn walk(&mut self, sided: SidedKind, mut walk: Walk<S>, out: &mut Landings) {
        if let Some(tables) = self.tables {
            walk.wanted = tables.look_up(sided, &walk, self.passant_squares(walk.mover.side()), out);
        }
        if walk.wanted != Modes::NONE {
            let graph = &self.game.graphs[sided];
            self.walk_graph(graph, &graph.entries[usize::from(walk.origin)], &walk, walk.origin, out);
        }
    }

    /// `from` is where the mover stands, which for a drop is `NOWHERE`.
    pub fn walk_graph<'g>(
        &mut self,
        graph: &MovementGraph,
        entries: impl IntoIterator<Item = &'g Entry>,
        walk: &Walk<S>,
        from: Square,
        out: &mut Landings,
    ) {
        let mut frame = Frame::of(walk.mover, walk.origin);
        frame[slot::MOVER] = walk.mover.on(from);
        let mut errands = Errands::new();
        for entry in entries {
            let guards_arrival = entry.guard.reads.slot(slot::TO);
            if !guards_arrival && !entry.guard.holds(self, &mut frame) {
                continue;
            }
            let (mut seen, mut steps) = (FxHashSet::default(), 0);
            let mut open: SmallVec<[(NodeIndex, Spoils); 16]> = smallvec![(entry.node, Spoils::NONE)];
            while let Some((node, spoils)) = open.pop() {
                if graph.converges && !seen.insert((node, spoils)) {
                    continue;
                }
                // The graph's size bounds a walk, but for the paths that have done something.
                steps += u32::from(spoils != Spoils::NONE);
                if steps > MAX_STEPS || (steps > 0 && self.game.overrun.get().is_some()) {
                    out.list.clear();
                    return self.run_over(Overrun::Walk(entry.span));
                }
                let here = graph.graph[node].square;
                (frame[slot::HERE], frame[slot::TO]) = (here.into(), here.into());
                for &(acts, modes) in graph.landings_at(node).iter().filter(|it| it.1.has(walk.wanted)) {
                    let Some(mut spoils) = self.acts(graph, acts, walk, spoils, &mut errands, &mut frame)
                    else {
                        continue;
                    };
                    let mut to = here;
                    if spoils.errand != 0 {
                        let script = errands.script(spoils.errand, &self.rules.labels, entry.span);
                        let Some(script) = self.settle(script, walk.mover, from, here) else { continue };
                        to = script.arrival;
                        out.scripts.push(script);
                        spoils.errand = out.scripts.len() as u32;
                    }
                    frame[slot::TO] = to.into();
                    if !guards_arrival || entry.guard.holds(self, &mut frame) {
                        out.push(Landing { to, modes: modes.and(walk.wanted), origin: walk.origin, spoils });
                    }
                }
                for edge in graph.graph.edges(node) {
                    let Some(spoils) =
                        self.acts(graph, *edge.weight(), walk, spoils, &mut errands, &mut frame)
                    else {
                        continue;
                    };
                    let next = match graph.graph[edge.target()].jump.map(|it| &graph.jumps[it as usize]) {
                        None => Some(edge.target()),
                        Some(jump) => {
                            let to = self.on_the_way(&jump.square, spoils, &errands, &mut frame);
                            jump.nodes.get(to as usize).copied().flatten()
                        }
                    };
                    open.extend(next.map(|next| (next, spoils)));
                }
            }
        }
    }

    /// The value of an expression of a path.
    #[inline(always)]
    pub fn on_the_way(
        &mut self,
        code: &Code,
        spoils: Spoils,
        errands: &Errands<S>,
        frame: &mut Frame,
    ) -> i64 {
        if code.reads.any(Reads::NOTES) {
            self.state.notes = errands.notes(spoils.errand);
        }
        code.eval(self, frame)
    }

    #[inline(always)]
    fn acts(
        &mut self,
        graph: &MovementGraph,
        acts: Acts,
        walk: &Walk<S>,
        spoils: Spoils,
        errands: &mut Errands<S>,
        frame: &mut Frame,
    ) -> Option<Spoils> {
        let mut acts = graph.acts[acts as usize].iter();
        acts.try_fold(spoils, |spoils, &act| self.act(&graph.glossary, act, walk, spoils, errands, frame))
    }

    /// Does one thing that a path does on the square `here`; `None` if it cannot go on.
    #[inline(always)]
    pub fn act(
        &mut self,
        glossary: &Glossary,
        act: Act,
        walk: &Walk<S>,
        mut spoils: Spoils,
        errands: &mut Errands<S>,
        frame: &mut Frame,
    ) -> Option<Spoils> {
        let here = frame[slot::HERE] as Square;
        let occupied = walk.occupied.has(here) && !spoils.taken.contains(&here);
        let friendly = || self.state.of_side(walk.mover.side()).has(here);
        let mut passes = true;
        match act {
            Act::Mark(Mark::Empty) => passes = !occupied,
            Act::Mark(Mark::Occupied) => passes = occupied,
            Act::Mark(Mark::Enemy) => passes = occupied && !friendly() && !self.state.walls.has(here),
            Act::Mark(Mark::Friend) => passes = occupied && friendly(),
            Act::Mark(Mark::Take) => {
                spoils.taken[usize::from(spoils.taken[0] != NOWHERE)] = here;
                passes = occupied;
            }
            Act::Mark(Mark::Trail) => spoils = spoils.trailing(here),
            Act::Mark(Mark::Unload) => spoils.unload = here,
            Act::Mark(Mark::Forget) if spoils.errand == 0 => {}
            Act::Mark(Mark::Forget) => spoils.errand = errands.forgetting(spoils.errand),
            Act::Test(index) => passes = self.on_the_way(&glossary.tests[index], spoils, errands, frame) != 0,
            Act::Do(index) => {
                spoils.errand = self.run_errand(&glossary.blocks[index], spoils.errand, errands, frame)?
            }
        }
        passes.then_some(spoils)
    }
}
