//! Reads a movement graph as routes: a destination, and which squares must be empty or occupied.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::range::range;
use crate::board::{NOWHERE, Set, Side, Square};
use crate::engine::walk::Spoils;
use crate::graph::{Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Setting;
use crate::rules::automaton::{Act, Glossary};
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

/// What the graph says of a piece on one square.
#[derive(Clone)]
pub(super) struct Survey<S> {
    pub routes: Vec<Route<S>>,
    /// Where it may capture en passant.
    pub passant: S,
    /// The entries whose moves only a walk can give, and why.
    pub loose: Vec<(usize, Snag)>,
    /// Where those might take a piece, beyond what the routes say.
    pub uncharted: S,
    /// Where it captures from.
    pub origin: Square,
}

/// Why a movement is not in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Snag {
    Guard,
    Test,
    Takes,
    Errand,
    Promotes,
    Landing,
    Length,
    Rivals,
}

pub(super) fn survey<S: Set>(graph: &MovementGraph, from: Square, setting: &Setting) -> Survey<S> {
    let entries = &graph.entries[usize::from(from)];
    let mut found = Survey {
        routes: Vec::new(),
        passant: S::EMPTY,
        loose: Vec::new(),
        uncharted: S::EMPTY,
        origin: from,
    };
    for (index, entry) in entries.iter().enumerate() {
        let (initial, guard): (Vec<&Code>, Vec<&Code>) =
            entry.guard.parts(&Op::And).into_iter().partition(|it| it.is_unmoved_test());
        let is_fixed = guard.iter().all(|test| test.reads.only(Reads::slots(&[slot::TO])));
        let (path, routes) = (Vec::new(), Vec::new());
        let mut finder = Finder {
            graph,
            setting,
            from,
            guard,
            path,
            routes,
            passant: S::EMPTY,
            steps: 0,
            promotes: false,
        };
        let (clear, hurdles, trail) = (S::EMPTY, S::EMPTY, [NOWHERE; 2]);
        let start =
            Route { to: from, clear, hurdles, modes: Modes::NONE, initial: !initial.is_empty(), trail };
        match if is_fixed { finder.visit(entry.node, start) } else { Err(Snag::Guard) } {
            Ok(()) => {
                found.routes.append(&mut finder.routes);
                found.passant |= finder.passant;
                found.loose.extend(finder.promotes.then_some((index, Snag::Promotes)));
            }
            Err(snag) => {
                found.loose.push((index, snag));
                found.uncharted |= range::<S>(graph, entry, from, setting);
            }
        }
    }
    match distinct(found.routes, found.passant) {
        Some(routes) => Survey { routes, ..found },
        None => Survey {
            origin: from,
            routes: Vec::new(),
            passant: S::EMPTY,
            loose: (0..entries.len()).map(|index| (index, Snag::Rivals)).collect(),
            uncharted: entries
                .iter()
                .fold(S::EMPTY, |all, entry| all | range::<S>(graph, entry, from, setting)),
        },
    }
}

/// The routes by destination, without those that others cover.
fn distinct<S: Set>(mut routes: Vec<Route<S>>, passant: S) -> Option<Vec<Route<S>>> {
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
    Some(kept)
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
    /// Whether some path changes the mover's kind.
    promotes: bool,
}

impl<S: Set> Finder<'_, S> {
    fn visit(&mut self, node: NodeIndex, so_far: Route<S>) -> Result<(), Snag> {
        if self.graph.graph[node].jump.is_some() {
            return Err(Snag::Errand);
        }
        // Going round a cycle again only adds conditions.
        if self.graph.converges && self.path.contains(&node) {
            return if so_far.trail[0] == NOWHERE { Ok(()) } else { Err(Snag::Length) };
        }
        self.steps += 1;
        if self.steps > MAX_STEPS || self.path.len() > 500 {
            return Err(Snag::Length);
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
        Ok(())
    }

    /// `None` is for a path that no position opens.
    fn after(&mut self, acts: Acts, mut route: Route<S>) -> Result<Option<Route<S>>, Snag> {
        let Glossary { tests, blocks } = &self.graph.glossary;
        for act in &self.graph.acts[acts as usize] {
            match *act {
                Act::Mark(Mark::Empty) => route.clear |= S::of(route.to),
                Act::Mark(Mark::Occupied) => route.hurdles |= S::of(route.to),
                Act::Mark(Mark::Trail) => {
                    route.trail = Spoils { trail: route.trail, ..Spoils::NONE }.trailing(route.to).trail
                }
                Act::Mark(Mark::Forget) => {}
                Act::Mark(Mark::Take | Mark::Unload) => return Err(Snag::Takes),
                Act::Test(index) if tests[index].is_unmoved_test() => route.initial = true,
                Act::Test(index) if tests[index].reads.only(Reads::slots(&[slot::FROM, slot::HERE])) => {
                    let mut frame = Frame::new(Side::White);
                    (frame[slot::FROM], frame[slot::HERE]) = (self.from.into(), route.to.into());
                    if !tests[index].holds(&mut Blank(self.setting), &mut frame) {
                        return Ok(None);
                    }
                }
                Act::Mark(Mark::Enemy | Mark::Friend) | Act::Test(_) => return Err(Snag::Test),
                Act::Do(index) if blocks[index].iter().all(|it| it.operation.promotes_mover()) => {
                    self.promotes = true
                }
                Act::Do(_) => return Err(Snag::Errand),
            }
        }
        route.clear &= !S::of(self.from);
        Ok((!route.hurdles.meets(route.clear | S::of(self.from))).then_some(route))
    }

    fn land(&mut self, mut route: Route<S>, modes: Modes) -> Result<(), Snag> {
        let mut frame = Frame::new(Side::White);
        frame[slot::TO] = route.to.into();
        if !self.guard.iter().all(|test| test.holds(&mut Blank(self.setting), &mut frame)) {
            return Ok(());
        }
        let (arrival, capture) = (S::of(route.to), modes.and(Modes::CAPTURE));
        let partial = capture != Modes::NONE && (capture != Modes::CAPTURE || route.initial);
        if partial || modes.has(Modes::FRIEND) || (route.to == self.from && modes.has(Modes::QUIET)) {
            return Err(Snag::Landing);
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
        Ok(())
    }
}
