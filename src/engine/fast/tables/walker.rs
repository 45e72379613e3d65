//! Walks the paths that no table holds, on a flat copy of the movement graph with compiled tests.

use std::ops::Range;
use std::sync::Arc;

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::block::Block;
use super::path_graph::{self, Onward, bit};
use crate::board::{NOWHERE, Piece, Set, Square};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Selector, Variable};
use crate::engine::fast::code::context::{Context, Paths};
use crate::engine::state::budget::{MAX_STEPS, Overrun};
use crate::engine::state::landing::{Landing, Marks};
use crate::engine::state::script::Draft;
use crate::graph::{self, Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Rules;
use crate::rules::automaton::Act;
use crate::rules::code::{Code, Frame, Op, Reads, slot};
use crate::source::Span;

/// After so many steps with something done, a walk begins to look out for paths that meet or go round.
const UNWATCHED_STEPS: u32 = 100;

/// A question to a piece's movement.
#[derive(Clone, Copy)]
pub struct Walk<S> {
    pub mover: Piece,
    /// Where it stands, which for a drop is `NOWHERE`, and where its paths begin.
    pub from: Square,
    pub origin: Square,
    /// The squares that count as occupied, which the mover's own does not.
    pub occupied: S,
    /// Where it may capture en passant.
    pub passant: S,
    pub wanted: Modes,
    /// Unless this is `NOWHERE`, paths that cannot take a piece there may be left out.
    pub target: Square,
}

impl<S> Walk<S> {
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::of(self.mover, self.origin);
        frame[slot::MOVER] = self.mover.on(self.from);
        frame
    }
}

/// The ends of the paths that have done nothing on their way, whatever stands there.
#[derive(Clone, Copy)]
pub struct Ends<S> {
    pub quiet: S,
    pub capture: S,
}

impl<S: Set> Ends<S> {
    pub const NONE: Ends<S> = Ends { quiet: S::EMPTY, capture: S::EMPTY };
}

struct Node<S> {
    square: Square,
    landings: u32,
    jump: Option<u32>,
    edges: Range<u32>,
    /// Where the paths from here end, and where they may take a piece.
    ends: S,
    range: S,
    /// Where a piece may be lost to what they do on this node's square.
    harms: S,
}

/// An expression of a path.
struct Test<S> {
    value: Scalar<S>,
    reads_notes: bool,
    /// Whether only the mover, the path's squares and what stands on the present one decide it.
    is_local: bool,
    reads_board: bool,
}

/// Where a piece sets out by one movement.
pub struct Entry<S> {
    node: u32,
    /// The guard, as a test on setting out or as one on arriving.
    guards: [Option<Arc<Scalar<S>>>; 2],
    pub onward: Onward<S>,
    /// The tests of the last square that run on sets.
    last_tests: Arc<[Selector<S>]>,
    /// Squares of which one must hold an enemy, and of which one must be empty.
    pub gates: [Option<S>; 2],
    pub span: Span,
}

impl<S: Set> Entry<S> {
    /// Where its moves may cost a piece.
    pub fn strikes(&self) -> S {
        self.onward.takes | self.onward.captures.only_if(self.onward.last_acts & bit::LIFTS == 0)
    }
}

pub struct Walker<S> {
    nodes: Vec<Node<S>>,
    edges: Vec<(Acts, u32)>,
    landings: Vec<Vec<(Acts, Modes)>>,
    acts: Vec<Vec<Act>>,
    tests: Vec<Test<S>>,
    blocks: Vec<Block<S>>,
    /// Each with the node that the path goes on at, by square.
    jumps: Vec<(Test<S>, Vec<Option<u32>>)>,
    converges: bool,
}

/// Makes a walker and its entries.
pub struct Builder<'a, S> {
    graph: &'a MovementGraph,
    compiler: &'a Compiler<S>,
    onward: Vec<Onward<S>>,
    /// Most entries of a movement have the same guard and the same last tests.
    guards: Vec<(&'a Code, Arc<Scalar<S>>)>,
    last_tests: FxHashMap<u64, Arc<[Selector<S>]>>,
}

impl<'a, S: Set> Builder<'a, S> {
    pub fn new(graph: &'a MovementGraph, rules: &Rules, compiler: &'a Compiler<S>) -> Builder<'a, S> {
        let onward = path_graph::onward(graph, rules);
        Builder { graph, compiler, onward, guards: Vec::new(), last_tests: FxHashMap::default() }
    }

    pub fn entry(&mut self, entry: &'a graph::Entry) -> Entry<S> {
        let (onward, mut guards) = (self.onward[entry.node.index()], [None, None]);
        if !entry.guard.is_true() {
            let known =
                self.guards.iter().rev().take(8).find(|it| *it.0 == entry.guard).map(|it| it.1.clone());
            let guard = known.unwrap_or_else(|| Arc::new(self.compiler.scalar(&entry.guard)));
            self.guards.push((&entry.guard, guard.clone()));
            guards[usize::from(entry.guard.reads.slot(slot::TO))] = Some(guard);
        }
        let last_acts = if onward.ends.is_empty() { 0 } else { onward.last_acts };
        let last_tests = self.last_tests.entry(last_acts).or_insert_with(|| {
            let tests =
                self.graph.glossary.tests.iter().enumerate().filter(|it| last_acts & bit::test(it.0) != 0);
            let is_cheap =
                |test: &Code| !test.has(&|it| matches!(it.op, Op::Exposed(_) | Op::InCheck | Op::CanMove));
            let tests = tests.filter(|it| is_cheap(it.1));
            tests
                .map(|it| self.compiler.selector(it.1, Variable::square(slot::HERE)))
                .filter(|it| it.is_setwise)
                .collect()
        });
        let gates = [Mark::Enemy, Mark::Empty].map(|test| path_graph::gate(self.graph, entry.node, test));
        Entry {
            node: entry.node.index() as u32,
            guards,
            onward,
            last_tests: last_tests.clone(),
            gates,
            span: entry.span,
        }
    }

    pub fn walker(self) -> Walker<S> {
        let (graph, mut edges) = (self.graph, Vec::new());
        let test = |code: &Code| Test {
            value: self.compiler.scalar(code),
            reads_notes: code.reads.any(Reads::NOTES),
            is_local: path_graph::is_local(code),
            reads_board: code.reads.any(Reads::BOARD),
        };
        let nodes = graph.graph.node_indices().zip(&self.onward).map(|(index, onward)| {
            let (&graph::Node { square, landings, jump }, start) = (&graph.graph[index], edges.len() as u32);
            let leaving = graph
                .graph
                .edges(index)
                .filter(|it| jump.is_none() && !self.onward[it.target().index()].ends.is_empty());
            edges.extend(leaving.map(|edge| (*edge.weight(), edge.target().index() as u32)));
            let range = onward.takes | onward.captures;
            Node {
                square,
                landings,
                jump,
                edges: start..edges.len() as u32,
                ends: onward.ends,
                range,
                harms: onward.harms,
            }
        });
        let jump = |it: &graph::Jump| {
            (test(&it.square), it.nodes.iter().map(|it| Some(it.as_ref()?.index() as u32)).collect())
        };
        Walker {
            nodes: nodes.collect(),
            edges,
            landings: graph.landings.clone(),
            acts: graph.acts.clone(),
            tests: graph.glossary.tests.iter().map(test).collect(),
            blocks: graph.glossary.blocks.iter().map(|it| Block::new(it, self.compiler)).collect(),
            jumps: graph.jumps.iter().map(jump).collect(),
            converges: graph.converges,
        }
    }
}

impl<S: Set> Test<S> {
    #[inline(always)]
    fn get(&self, cx: &mut Context<S>, frame: &mut Frame, marks: &Marks, paths: &Paths<S>) -> i64 {
        if self.reads_notes {
            cx.state
                .recall(paths.drafts.get((marks.draft as usize).wrapping_sub(1)).map_or(&[], |it| &it.notes));
        }
        self.value.get(cx, frame)
    }
}

impl<S: Set> Walker<S> {
    fn edges(&self, node: &Node<S>) -> &[(Acts, u32)] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }

    fn begin(&self, paths: &mut Paths<S>, node: u32) {
        paths.walk += 1;
        if paths.visits.len() < self.nodes.len() {
            paths.visits.resize(self.nodes.len(), 0);
        }
        paths.open.clear();
        paths.open.push((node, Marks::NONE));
    }

    /// The squares on which a path of this entry can end in this position, and perhaps more.
    #[inline(always)]
    fn goals(&self, cx: &mut Context<S>, entry: &Entry<S>, walk: &Walk<S>, frame: &mut Frame) -> S {
        let (Onward { mut ends, takes, last_acts, .. }, friends) =
            (entry.onward, cx.state.of_side(walk.mover.side()));
        let [enemies, vacant] = [walk.occupied & !friends, !walk.occupied];
        if entry.gates[0].is_some_and(|it| !it.meets(enemies))
            || entry.gates[1].is_some_and(|it| !it.meets(vacant))
        {
            return S::EMPTY;
        }
        if walk.target != NOWHERE && !takes.has(walk.target) {
            ends = entry.onward.captures & S::of(walk.target);
        }
        for (act, squares) in [(bit::ENEMY, enemies), (bit::FRIEND, friends), (bit::OCCUPIED, walk.occupied)]
        {
            ends &= if last_acts & act == 0 { !S::EMPTY } else { squares };
        }
        entry.last_tests.iter().fold(ends, |ends, test| test.select(cx, frame, ends))
    }

    /// Adds the ends of an entry's paths to `ends`, or to the landings if there is more to say of them.
    #[inline]
    pub fn walk(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        let goals = self.goals(cx, entry, walk, frame);
        if !goals.is_empty() && entry.guards[0].as_ref().is_none_or(|guard| guard.holds(cx, frame)) {
            self.search(cx, entry, walk, goals, frame, paths, ends);
        }
    }

    #[allow(clippy::too_many_arguments)]
    fn search(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        goals: S,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        self.begin(paths, entry.node);
        paths.drafts.clear();
        let mut steps = 0;
        while let Some((index, marks)) = paths.open.pop() {
            if marks == Marks::NONE {
                if self.converges
                    && std::mem::replace(&mut paths.visits[index as usize], paths.walk) == paths.walk
                {
                    continue;
                }
            } else if steps >= UNWATCHED_STEPS && self.is_repeated(index, marks, steps, paths) {
                continue;
            } else {
                // The graph's size bounds a walk, but for the paths that have done something.
                steps += 1;
                if steps > MAX_STEPS || cx.state.budget.overrun.is_some() {
                    paths.landings.list.clear();
                    return cx.state.budget.run_over(Overrun::Walk(entry.span));
                }
            }
            let node = &self.nodes[index as usize];
            let here = node.square;
            frame[slot::HERE] = here.into();
            if goals.has(here) {
                for &(acts, modes) in
                    self.landings[node.landings as usize].iter().filter(|it| it.1.has(walk.wanted))
                {
                    if let Some(marks) = self.acts(cx, acts, walk, marks, frame, paths) {
                        let landing =
                            Landing { to: here, modes: modes.and(walk.wanted), origin: walk.origin, marks };
                        Self::land(cx, landing, entry, walk, frame, paths, ends);
                    }
                }
            }
            for &(acts, mut next) in self.edges(node) {
                let ahead = &self.nodes[next as usize];
                if !ahead.ends.meets(goals) {
                    continue;
                }
                let Some(marks) = self.acts(cx, acts, walk, marks, frame, paths) else { continue };
                let has_acted = marks.draft != 0 || marks.taken[0] != NOWHERE;
                if walk.target != NOWHERE && !has_acted && !ahead.range.has(walk.target) {
                    continue;
                }
                if let Some((square, nodes)) = ahead.jump.map(|it| &self.jumps[it as usize]) {
                    let Some(&Some(node)) = nodes.get(square.get(cx, frame, &marks, paths) as usize) else {
                        continue;
                    };
                    next = node;
                }
                paths.open.push((next, marks));
            }
        }
    }

    #[cold]
    fn is_repeated(&self, node: u32, marks: Marks, steps: u32, paths: &mut Paths<S>) -> bool {
        if steps == UNWATCHED_STEPS {
            paths.seen.clear();
        }
        let draft = paths.drafts.get((marks.draft as usize).wrapping_sub(1)).cloned().unwrap_or_default();
        self.converges && !paths.seen.insert((node, Marks { draft: 0, ..marks }, draft))
    }

    #[inline(always)]
    fn land(
        cx: &mut Context<S>,
        mut landing: Landing,
        entry: &Entry<S>,
        walk: &Walk<S>,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        if let Some(draft) = paths.drafts.get((landing.marks.draft as usize).wrapping_sub(1)) {
            landing.marks.draft = 0;
            // A path that has only kept notes gives a move like any other.
            if !draft.edits.is_empty()
                || draft.labels(&cx.rules.labels) != 0
                || cx.state.walls.has(landing.to)
            {
                let script = draft.script(&cx.rules.labels, entry.span);
                let Some(script) = script.settled(cx.state, walk.mover, walk.from, landing.to) else {
                    return;
                };
                landing.to = script.arrival;
                paths.landings.scripts.push(script);
                landing.marks.draft = paths.landings.scripts.len() as u32;
            }
        }
        let Landing { to, modes, .. } = landing;
        frame[slot::TO] = to.into();
        if entry.guards[1].as_ref().is_some_and(|guard| !guard.holds(cx, frame)) {
            return;
        }
        let takes_any_enemy = modes.and(Modes::CAPTURE.or(Modes::FRIEND)) == Modes::CAPTURE;
        let is_special = match walk.occupied.has(to) {
            true => !takes_any_enemy && modes.has(Modes::TAKING),
            false => modes.has(Modes::EN_PASSANT) && walk.passant.has(to),
        };
        if is_special || landing.marks != Marks::NONE || walk.from == NOWHERE {
            paths.landings.list.push(landing);
        } else {
            ends.quiet.add_if(to, modes.has(Modes::QUIET));
            ends.capture.add_if(to, takes_any_enemy);
        }
    }

    /// Does what a path does on the square `here`; `None` if it cannot go on.
    #[inline(always)]
    fn acts(
        &self,
        cx: &mut Context<S>,
        acts: Acts,
        walk: &Walk<S>,
        mut marks: Marks,
        frame: &mut Frame,
        paths: &mut Paths<S>,
    ) -> Option<Marks> {
        let here = frame[slot::HERE] as Square;
        for &act in &self.acts[acts as usize] {
            let occupied = walk.occupied.has(here) && !marks.taken.contains(&here);
            match act {
                Act::Mark(Mark::Take) if occupied => {
                    marks.taken[usize::from(marks.taken[0] != NOWHERE)] = here
                }
                Act::Mark(Mark::Trail) => marks = marks.trailing(here),
                Act::Mark(Mark::Unload) => marks.unload = here,
                Act::Mark(Mark::Forget) if marks.draft == 0 => {}
                Act::Mark(Mark::Forget) => marks.draft = self.redraft(cx, None, marks.draft, frame, paths)?,
                Act::Mark(test) => passes(cx, test, here, occupied, walk).then_some(())?,
                Act::Test(index) => (self.tests[index].get(cx, frame, &marks, paths) != 0).then_some(())?,
                Act::Do(index) => marks.draft = self.redraft(cx, Some(index), marks.draft, frame, paths)?,
            }
        }
        Some(marks)
    }

    /// The number of the draft that a block makes of another. Without a block, its plans are dropped.
    #[inline(never)]
    fn redraft(
        &self,
        cx: &mut Context<S>,
        block: Option<usize>,
        number: u32,
        frame: &mut Frame,
        paths: &mut Paths<S>,
    ) -> Option<u32> {
        let mut draft = Draft::default();
        match paths.drafts.get((number as usize).wrapping_sub(1)) {
            Some(earlier) => {
                draft.notes.extend_from_slice(&earlier.notes);
                draft.edits.extend_from_slice(if block.is_some() { &earlier.edits } else { &[] });
            }
            None => draft.notes.resize(cx.rules.notes, S::EMPTY),
        }
        block.map_or(Some(()), |it| self.blocks[it].run(cx, frame, &mut draft))?;
        paths.drafts.push(draft);
        Some(paths.drafts.len() as u32)
    }

    /// Whether a path may take the piece on the target, if its guard and every test that is not local were
    /// to pass. If not, that stays so until the mover, the target or a square added to `obstacles` changes.
    pub fn may_strike(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        paths: &mut Paths<S>,
        obstacles: &mut S,
    ) -> bool {
        let (target, frame) = (walk.target, &mut walk.frame());
        frame[slot::HERE] = target.into();
        let takes_on_the_way = entry.onward.takes.has(target);
        let is_last = |index: usize| entry.onward.last_acts & bit::test(index) != 0 && !takes_on_the_way;
        let mut last_tests =
            self.tests.iter().enumerate().filter(|(index, test)| is_last(*index) && test.is_local);
        if !entry.strikes().has(target) || last_tests.any(|it| !it.1.value.holds(cx, frame)) {
            return false;
        }
        self.begin(paths, entry.node);
        while let Some((index, _)) = paths.open.pop() {
            if std::mem::replace(&mut paths.visits[index as usize], paths.walk) == paths.walk {
                continue;
            }
            let node = &self.nodes[index as usize];
            let (here, occupied) = (node.square, walk.occupied.has(node.square));
            frame[slot::HERE] = here.into();
            let landings = self.landings[node.landings as usize].iter().map(|it| (it.0, None));
            let edges = self.edges(node).iter().map(|it| (it.0, Some(it.1)));
            'ways: for (acts, next) in landings.chain(edges) {
                let ahead = next.map(|next| &self.nodes[next as usize]);
                let (leads_there, harms) =
                    (ahead.map_or(here == target, |it| it.range.has(target)), node.harms.has(target));
                for &act in self.acts[acts as usize].iter().filter(|_| leads_there || harms) {
                    let (is_open, is_obstacle) = match act {
                        // A square whose piece is taken counts as empty, which this walk cannot follow.
                        Act::Mark(Mark::Take) if occupied => return true,
                        Act::Do(_) if harms => return true,
                        Act::Mark(test) => (passes(cx, test, here, occupied, walk), true),
                        Act::Test(index) if self.tests[index].is_local => {
                            (self.tests[index].value.holds(cx, frame), self.tests[index].reads_board)
                        }
                        _ => continue,
                    };
                    if !is_open {
                        obstacles.add_if(here, is_obstacle);
                        continue 'ways;
                    }
                }
                match (next, ahead.and_then(|it| it.jump)) {
                    _ if !leads_there => {}
                    (Some(next), None) => paths.open.push((next, Marks::NONE)),
                    _ => return true,
                }
            }
        }
        false
    }
}

/// Marks that test nothing pass.
#[inline(always)]
fn passes<S: Set>(cx: &Context<S>, test: Mark, here: Square, occupied: bool, walk: &Walk<S>) -> bool {
    let is_friend = || cx.state.of_side(walk.mover.side()).has(here);
    match test {
        Mark::Empty => !occupied,
        Mark::Occupied | Mark::Take => occupied,
        Mark::Enemy => occupied && !is_friend() && !cx.state.walls.has(here),
        Mark::Friend => occupied && is_friend(),
        Mark::Trail | Mark::Unload | Mark::Forget => true,
    }
}
