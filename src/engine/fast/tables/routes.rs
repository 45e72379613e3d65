//! Reads a movement graph as routes: a destination, and which squares must be empty or occupied.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

use super::path_graph::is_local;
use crate::board::{NOWHERE, Set, Side, Square};
use crate::engine::state::landing::Marks;
use crate::graph::{Acts, Entry, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Setting;
use crate::rules::automaton::Act;
use crate::rules::code::{Blank, Code, Frame, Op, Reads, slot};

/// Steps from one square, past which walking the graph is the better way.
const MAX_STEPS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route<S> {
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

/// What a path asks of some squares, besides whether they are occupied.
#[derive(Clone, Copy, PartialEq)]
pub enum Question<'a> {
    Enemy,
    Friend,
    Test(&'a Code),
}

/// Where some routes ask one question, and what depends on the answers.
pub struct Asked<S> {
    pub all: S,
    /// Those where it matters while they are empty, and while they are occupied.
    pub squares: [S; 2],
    /// For each of them in turn, and likewise: the arrivals that are lost if the answer is no.
    pub lost: Vec<[S; 2]>,
}

impl<S: Set> Asked<S> {
    /// Each route comes with the squares that it asks about. `None` if a square's answer could close one way to an
    /// arrival and leave another open.
    fn new(routes: &[Route<S>], asks: &[S]) -> Option<Asked<S>> {
        let all = asks.iter().fold(S::EMPTY, |all, &it| all | it);
        let mut found = Asked { all, squares: [S::EMPTY; 2], lost: Vec::new() };
        for square in all.squares() {
            let mut lost = [S::EMPTY; 2];
            for (is_occupied, lost) in lost.iter_mut().enumerate() {
                let mut kept = S::EMPTY;
                for (route, asks) in
                    routes.iter().zip(asks).filter(|it| ![it.0.hurdles, it.0.clear][is_occupied].has(square))
                {
                    *(if asks.has(square) { &mut *lost } else { &mut kept }) |= S::of(route.to);
                }
                (!lost.meets(kept)).then_some(())?;
                found.squares[is_occupied].add_if(square, !lost.is_empty());
            }
            found.lost.push(lost);
        }
        Some(found)
    }
}

/// Routes that count only as far as their guard and their question allow.
pub struct Conditional<'a, S> {
    pub entry: usize,
    pub guard: Code,
    pub asked: Option<(Question<'a>, Asked<S>)>,
    pub routes: Vec<Route<S>>,
}

/// What the graph says of a piece on one square.
pub struct Departure<'a, S> {
    pub routes: Vec<Route<S>>,
    /// The routes on which it may capture en passant.
    pub passant: Vec<Route<S>>,
    pub guarded: Vec<Conditional<'a, S>>,
    /// The entries whose moves only a walk can give, and why.
    pub walked: Vec<(usize, Reason)>,
}

/// Why a movement is not in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Guard,
    Test,
    Takes,
    Acts,
    Landing,
    Length,
    EnPassant,
}

impl<'a, S: Set> Departure<'a, S> {
    pub fn new(graph: &'a MovementGraph, from: Square, setting: &'a Setting) -> Departure<'a, S> {
        let entries = &graph.entries[usize::from(from)];
        let mut found =
            Departure { routes: Vec::new(), passant: Vec::new(), guarded: Vec::new(), walked: Vec::new() };
        for (index, entry) in entries.iter().enumerate() {
            if let Err(reason) = found.add(graph, index, entry, from, setting) {
                found.walked.push((index, reason));
            }
        }
        match distinct(found.routes, S::gather(found.passant.iter().map(|route| route.to))) {
            Some(routes) => Departure { routes, ..found },
            None => {
                let walked = (0..entries.len()).map(|index| (index, Reason::EnPassant)).collect();
                Departure { routes: Vec::new(), passant: Vec::new(), guarded: Vec::new(), walked }
            }
        }
    }

    fn add(
        &mut self,
        graph: &'a MovementGraph,
        index: usize,
        entry: &'a Entry,
        from: Square,
        setting: &'a Setting,
    ) -> Result<(), Reason> {
        let (initial, guard): (Vec<&Code>, Vec<&Code>) =
            entry.guard.parts(&Op::And).into_iter().partition(|it| it.is_unmoved_test());
        let (guard, varying): (Vec<&Code>, _) =
            guard.into_iter().partition(|it| it.reads.only(Reads::slots(&[slot::TO])));
        let (path, free, routes, passant, question, asks) = Default::default();
        let mut finder =
            Finder { graph, setting, from, guard, path, free, routes, passant, question, asks, steps: 0 };
        let (clear, hurdles, trail) = (S::EMPTY, S::EMPTY, [NOWHERE; 2]);
        finder.visit(
            entry.node,
            Route { to: from, clear, hurdles, modes: Modes::NONE, initial: !initial.is_empty(), trail },
            S::EMPTY,
        )?;
        if varying.is_empty() && finder.question.is_none() {
            self.routes.append(&mut finder.routes);
            self.passant.append(&mut finder.passant);
        } else if finder.passant.is_empty() && finder.routes.iter().all(|it| it.trail == trail && !it.initial)
        {
            let asked = finder.question.map(|it| {
                Asked::new(&finder.routes, &finder.asks).map(|asked| (it, asked)).ok_or(Reason::Test)
            });
            let guard = varying.into_iter().cloned().fold(Code::truth(true), Code::and);
            self.guarded.push(Conditional {
                entry: index,
                guard,
                asked: asked.transpose()?,
                routes: finder.routes,
            });
        } else {
            return Err(if varying.is_empty() { Reason::Test } else { Reason::Guard });
        }
        Ok(())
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
    /// The nodes that a path has reached without asking anything.
    free: FxHashSet<NodeIndex>,
    routes: Vec<Route<S>>,
    passant: Vec<Route<S>>,
    /// The one thing that its paths may ask besides, and by route, the squares that it is asked of.
    question: Option<Question<'a>>,
    asks: Vec<S>,
    steps: usize,
}

impl<'a, S: Set> Finder<'a, S> {
    fn visit(&mut self, node: NodeIndex, so_far: Route<S>, asks: S) -> Result<(), Reason> {
        // Going round a cycle again only adds conditions.
        if self.graph.converges && self.path.contains(&node) {
            return if so_far.trail[0] == NOWHERE { Ok(()) } else { Err(Reason::Length) };
        }
        // So does a second way to a node that can be reached in any position.
        if self.graph.converges && so_far.trail[0] == NOWHERE {
            let is_free = (so_far.conditions() | asks).is_empty() && !so_far.initial;
            if if is_free { !self.free.insert(node) } else { self.free.contains(&node) } {
                return Ok(());
            }
        }
        self.steps += 1;
        if self.steps > MAX_STEPS || self.path.len() > 500 {
            return Err(Reason::Length);
        }
        let so_far = Route { to: self.graph.graph[node].square, ..so_far };
        for &(acts, modes) in self.graph.landings_at(node) {
            if let Some((route, asks)) = self.after(acts, so_far, asks)? {
                self.land(route, modes)?;
                self.asks.resize(self.routes.len(), asks);
            }
        }
        self.path.push(node);
        for edge in self.graph.graph.edges(node) {
            if let Some((route, asks)) = self.after(*edge.weight(), so_far, asks)? {
                let next = match self.graph.graph[edge.target()].jump.map(|it| &self.graph.jumps[it as usize])
                {
                    None => Some(edge.target()),
                    Some(jump) => {
                        let to = self.fixed_value(&jump.square, route.to).ok_or(Reason::Acts)?;
                        jump.nodes.get(to as usize).copied().flatten()
                    }
                };
                next.map_or(Ok(()), |next| self.visit(next, route, asks))?;
            }
        }
        self.path.pop();
        Ok(())
    }

    /// The value of an expression of the path, if that follows from its squares.
    fn fixed_value(&self, code: &Code, here: Square) -> Option<i64> {
        let mut frame = Frame::new(Side::White);
        (frame[slot::FROM], frame[slot::HERE]) = (self.from.into(), here.into());
        code.reads
            .only(Reads::slots(&[slot::FROM, slot::HERE]))
            .then(|| code.eval(&mut Blank(self.setting), &mut frame))
    }

    /// `None` is for a path that no position opens.
    fn after(
        &mut self,
        acts: Acts,
        mut route: Route<S>,
        mut asks: S,
    ) -> Result<Option<(Route<S>, S)>, Reason> {
        let tests = &self.graph.glossary.tests;
        for act in &self.graph.acts[acts as usize] {
            match *act {
                Act::Mark(Mark::Empty) => route.clear |= S::of(route.to),
                Act::Mark(Mark::Occupied) => route.hurdles |= S::of(route.to),
                Act::Mark(Mark::Trail) => {
                    route.trail = Marks { trail: route.trail, ..Marks::NONE }.trailing(route.to).trail
                }
                Act::Mark(Mark::Forget) => {}
                Act::Mark(Mark::Take | Mark::Unload) => return Err(Reason::Takes),
                Act::Test(index) if tests[index].is_unmoved_test() => route.initial = true,
                Act::Test(index) => match self.fixed_value(&tests[index], route.to) {
                    Some(0) => return Ok(None),
                    Some(_) => {}
                    None if is_local(&tests[index], slot::HERE) => {
                        asks |= self.ask(Question::Test(&tests[index]), route.to)?
                    }
                    None => return Err(Reason::Test),
                },
                Act::Mark(mark @ (Mark::Enemy | Mark::Friend)) => {
                    route.hurdles |= S::of(route.to);
                    asks |= self.ask(
                        if mark == Mark::Enemy { Question::Enemy } else { Question::Friend },
                        route.to,
                    )?;
                }
                Act::Do(_) => return Err(Reason::Acts),
            }
        }
        route.clear &= !S::of(self.from);
        Ok((!route.hurdles.meets(route.clear | S::of(self.from))).then_some((route, asks)))
    }

    fn ask(&mut self, question: Question<'a>, square: Square) -> Result<S, Reason> {
        if *self.question.get_or_insert(question) == question { Ok(S::of(square)) } else { Err(Reason::Test) }
    }

    fn land(&mut self, mut route: Route<S>, modes: Modes) -> Result<(), Reason> {
        let mut frame = Frame::new(Side::White);
        frame[slot::TO] = route.to.into();
        if !self.guard.iter().all(|test| test.holds(&mut Blank(self.setting), &mut frame)) {
            return Ok(());
        }
        let (arrival, capture) = (S::of(route.to), modes.and(Modes::CAPTURE));
        let partial = capture != Modes::NONE && (capture != Modes::CAPTURE || route.initial);
        if partial || modes.has(Modes::FRIEND) || (route.to == self.from && route.trail[0] != NOWHERE) {
            return Err(Reason::Landing);
        }
        if modes.has(Modes::EN_PASSANT) {
            self.passant.push(route);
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
