//! Reads a movement graph as routes: a destination, and which squares must be empty or occupied.

use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, EdgeRef, Walker};

use crate::board::{NOWHERE, Set, Side, Square};
use crate::engine::walk::Spoils;
use crate::graph::{Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Setting;
use crate::rules::automaton::Act;
use crate::rules::code::{Blank, Code, Frame, Op, Reads, slot};

/// Steps from one square, past which walking the graph is the better way.
const MAX_STEPS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Route<S> {
    pub to: Square,
    pub clear: S,
    pub hurdles: S,
    /// `QUIET`, `CAPTURE` or both.
    pub modes: Modes,
    /// Only for a piece that has not moved.
    pub initial: bool,
    pub trail: [Square; 2],
}

impl<S: Set> Route<S> {
    #[inline(always)]
    pub fn is_open(&self, occupied: S) -> bool {
        occupied & self.conditions() == self.hurdles
    }

    #[inline(always)]
    pub fn conditions(&self) -> S {
        self.clear | self.hurdles
    }

    /// Whether this is open, with the same result, whenever `other` is.
    fn covers(&self, other: &Route<S>) -> bool {
        let within = |a: S, b: S| !a.meets(!b);
        (self.to, self.trail) == (other.to, other.trail)
            && self.modes.and(other.modes) == other.modes
            && self.initial <= other.initial
            && within(self.clear, other.clear)
            && within(self.hurdles, other.hurdles)
    }
}

/// The routes from a square, and the squares where one may capture en passant.
/// `None` if the movement asks more of the position than which squares are occupied.
pub(super) fn routes<S: Set>(
    graph: &MovementGraph,
    from: Square,
    setting: &Setting,
) -> Option<(Vec<Route<S>>, S)> {
    let mut finder = Finder {
        graph,
        setting,
        from,
        guard: Vec::new(),
        path: Vec::new(),
        routes: Vec::new(),
        passant: S::EMPTY,
        steps: 0,
    };
    for entry in &graph.entries[usize::from(from)] {
        let (initial, guard): (Vec<&Code>, Vec<&Code>) =
            entry.guard.parts(&Op::And).into_iter().partition(|it| it.is_unmoved_test());
        if !guard.iter().all(|test| test.reads.only(Reads::slots(&[slot::TO]))) {
            return None;
        }
        finder.guard = guard;
        let (clear, hurdles, trail) = (S::EMPTY, S::EMPTY, [NOWHERE; 2]);
        finder.visit(
            entry.node,
            Route { to: from, clear, hurdles, modes: Modes::NONE, initial: !initial.is_empty(), trail },
        )?;
    }
    let Finder { mut routes, passant, .. } = finder;
    routes.sort_by_key(|route| (route.to, route.conditions().len(), route.initial));
    let mut kept: Vec<Route<S>> = Vec::new();
    for route in routes {
        let mut rivals = kept.iter().rev().take_while(|it| it.to == route.to);
        // A table has one answer for each destination, so it cannot tell such ways apart.
        let quiet = route.modes.has(Modes::QUIET);
        if quiet
            && (passant.has(route.to)
                || rivals.clone().any(|it| it.modes.has(Modes::QUIET) && it.trail != route.trail))
        {
            return None;
        }
        if !rivals.any(|it| it.covers(&route)) {
            kept.push(route);
        }
    }
    Some((kept, passant))
}

/// Every square on which a piece from `from` might take something, in any position.
pub(super) fn range<S: Set>(graph: &MovementGraph, from: Square) -> S {
    let takes = |acts: Acts| graph.acts[acts as usize].contains(&Act::Mark(Mark::Take));
    let takes_at = |&node: &NodeIndex| {
        graph.landings_at(node).iter().any(|&(acts, modes)| modes.has(Modes::TAKING) || takes(acts))
            || graph.graph.edges(node).any(|edge| takes(*edge.weight()))
    };
    let nodes = graph.entries[usize::from(from)]
        .iter()
        .flat_map(|entry| Dfs::new(&graph.graph, entry.node).iter(&graph.graph));
    S::gather(nodes.filter(takes_at).map(|node| graph.graph[node].square))
}

struct Finder<'a, S> {
    graph: &'a MovementGraph,
    setting: &'a Setting,
    from: Square,
    guard: Vec<&'a Code>,
    path: Vec<NodeIndex>,
    routes: Vec<Route<S>>,
    passant: S,
    steps: usize,
}

impl<S: Set> Finder<'_, S> {
    fn visit(&mut self, node: NodeIndex, so_far: Route<S>) -> Option<()> {
        // Going round a cycle again only adds conditions.
        if self.graph.converges && self.path.contains(&node) {
            return (so_far.trail[0] == NOWHERE).then_some(());
        }
        self.steps += 1;
        if self.steps > MAX_STEPS || self.path.len() > 500 {
            return None;
        }
        let so_far = Route { to: self.graph.graph[node].square, ..so_far };
        for &(acts, modes) in self.graph.landings_at(node) {
            if let Some(route) = self.after(acts, so_far)? {
                self.land(route, modes)?;
            }
        }
        self.path.push(node);
        for edge in self.graph.graph.edges(node) {
            if let Some(route) = self.after(*edge.weight(), so_far)? {
                self.visit(edge.target(), route)?;
            }
        }
        self.path.pop();
        Some(())
    }

    /// The inner `None` is for a path that no position opens.
    fn after(&self, acts: Acts, mut route: Route<S>) -> Option<Option<Route<S>>> {
        for act in &self.graph.acts[acts as usize] {
            match *act {
                Act::Mark(Mark::Empty) => route.clear |= S::of(route.to),
                Act::Mark(Mark::Occupied) => route.hurdles |= S::of(route.to),
                Act::Mark(Mark::Trail) => {
                    route.trail = Spoils { trail: route.trail, ..Spoils::NONE }.trailing(route.to).trail
                }
                Act::Test(index) if self.graph.tests[index].is_unmoved_test() => route.initial = true,
                _ => return None,
            }
        }
        route.clear &= !S::of(self.from);
        Some((!route.hurdles.meets(route.clear | S::of(self.from))).then_some(route))
    }

    fn land(&mut self, mut route: Route<S>, modes: Modes) -> Option<()> {
        let mut frame = Frame::new(Side::White);
        frame[slot::TO] = route.to.into();
        if !self.guard.iter().all(|test| test.holds(&mut Blank(self.setting), &mut frame)) {
            return Some(());
        }
        let (arrival, capture) = (S::of(route.to), modes.and(Modes::CAPTURE));
        let partial = capture != Modes::NONE && (capture != Modes::CAPTURE || route.initial);
        if partial || modes.has(Modes::FRIEND) || (route.to == self.from && modes.has(Modes::QUIET)) {
            return None;
        }
        if modes.has(Modes::EN_PASSANT) {
            self.passant |= arrival;
        }
        // A test of the destination itself only decides between moving and capturing.
        let quiet = if route.hurdles.meets(arrival) { Modes::NONE } else { modes.and(Modes::QUIET) };
        route.modes =
            quiet.or(if route.clear.meets(arrival) || route.to == self.from { Modes::NONE } else { capture });
        (route.clear, route.hurdles) = (route.clear & !arrival, route.hurdles & !arrival);
        self.routes.extend((route.modes != Modes::NONE).then_some(route));
        Some(())
    }
}
