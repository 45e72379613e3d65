//! A flat copy of a movement graph with its tests compiled, for the paths that no table holds.

use std::ops::Range;
use std::sync::Arc;

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::block::Block;
use super::path_graph::{self, Onward, bit};
use crate::board::{NOWHERE, Set, Square};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Selector, Variable};
use crate::graph::{self, Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Rules;
use crate::rules::action::{Operation, flatten};
use crate::rules::automaton::Act;
use crate::rules::code::{Code, Op, Reads, slot};
use crate::source::Span;

/// A gate that is further off than this is nearly always open.
const GATE_NODES: usize = 64;
/// Enough for a castling that is written as a path.
const GROUND_NODES: usize = 128;

pub(super) struct Node<S> {
    pub(super) square: Square,
    pub(super) landings: u32,
    pub(super) jump: Option<u32>,
    pub(super) edges: Range<u32>,
    /// The modes of its landings, if these do nothing and ask only `tests`.
    pub(super) plain_modes: Option<Modes>,
    pub(super) tests: u64,
    /// Where the paths from here end, and where they may take a piece.
    pub(super) ends: S,
    pub(super) range: S,
    /// Where a piece may be lost to what they do on this node's square.
    pub(super) harms: S,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) acts: Acts,
    pub(super) next: u32,
    /// Whether a path may go on by it from an empty square, and from an occupied one; and whether that is all it asks.
    pub(super) may_pass: [bool; 2],
    pub(super) is_free: bool,
    /// For an edge that acts: a square just ahead that must be empty, or `NOWHERE`.
    pub(super) gate: Square,
}

/// An expression of a path.
pub(super) struct Test<S> {
    pub(super) value: Scalar<S>,
    pub(super) reads_notes: bool,
    /// Whether only the mover, the path's squares and what stands on the present one decide it.
    pub(super) is_local: bool,
    pub(super) reads_board: bool,
}

/// Where a piece sets out by one movement.
pub struct Entry<S> {
    pub(super) node: u32,
    /// The guard, as a test on setting out or as one on arriving.
    pub(super) guards: [Option<Arc<Scalar<S>>>; 2],
    /// The latter again, if it runs on sets and no path sends its piece on from where it ends.
    pub(super) arrivals: Option<Arc<Selector<S>>>,
    /// Whether the guard on arriving asks only about the mover, the path's ends and what stands on the last.
    pub(super) has_local_guard: bool,
    pub is_lent: bool,
    pub onward: Onward<S>,
    /// The tests of the last square that run on sets, and their bits.
    pub(super) last_tests: Arc<[Selector<S>]>,
    pub(super) tested: u64,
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
    pub(super) nodes: Vec<Node<S>>,
    pub(super) edges: Vec<Edge>,
    pub(super) landings: Vec<Vec<(Acts, Modes)>>,
    pub(super) acts: Vec<Vec<Act>>,
    pub(super) tests: Vec<Test<S>>,
    pub(super) blocks: Vec<Block<S>>,
    /// Each with the node that the path goes on at, by square.
    pub(super) jumps: Vec<(Test<S>, Vec<Option<u32>>)>,
    pub(super) converges: bool,
}

/// Their bits, and the tests.
type LastTests<S> = (u64, Arc<[Selector<S>]>);
type Guard<S> = (Arc<Scalar<S>>, Option<Arc<Selector<S>>>);

/// Makes a walker and its entries.
pub struct Builder<'a, S> {
    graph: &'a MovementGraph,
    compiler: &'a Compiler<S>,
    onward: Vec<Onward<S>>,
    /// Most entries of a movement have the same guard and the same last tests.
    guards: Vec<(&'a Code, Guard<S>)>,
    sends: bool,
    /// By block: whether it acts only on squares of its path. Empty in a game without notes.
    keeping: Vec<bool>,
    last_tests: FxHashMap<u64, LastTests<S>>,
}

fn is_cheap(test: &Code) -> bool {
    !test.has(&|it| matches!(it.op, Op::Exposed(_) | Op::InCheck | Op::CanMove))
}

fn may_pass(acts: &[Act]) -> [bool; 2] {
    let needs_piece =
        |it: &Act| matches!(it, Act::Mark(Mark::Occupied | Mark::Enemy | Mark::Friend | Mark::Take));
    // A square counts as empty once its piece has been taken.
    let mut before_taking = acts.iter().take_while(|&&it| it != Act::Mark(Mark::Take));
    [!acts.iter().any(needs_piece), !before_taking.any(|&it| it == Act::Mark(Mark::Empty))]
}

/// The bits of these acts, if they are all tests that have one.
fn only_tests(acts: &[Act]) -> Option<u64> {
    acts.iter().try_fold(0, |all, act| match act {
        &Act::Test(index) if bit::test(index) != 0 => Some(all | bit::test(index)),
        _ => None,
    })
}

impl<'a, S: Set> Builder<'a, S> {
    pub fn new(graph: &'a MovementGraph, rules: &Rules, compiler: &'a Compiler<S>) -> Builder<'a, S> {
        let onward = path_graph::onward(graph, rules);
        let mut actions = graph.glossary.blocks.iter().flat_map(|it| flatten(it));
        let sends = actions.any(|it| matches!(it.operation, Operation::Send { .. }));
        let blocks = graph.glossary.blocks.iter().filter(|_| rules.notes > 0);
        Builder {
            graph,
            compiler,
            onward,
            sends,
            keeping: blocks.map(|it| path_graph::keeps_to_path(it)).collect(),
            guards: Vec::new(),
            last_tests: FxHashMap::default(),
        }
    }

    pub fn entry(&mut self, entry: &'a graph::Entry) -> Entry<S> {
        let (mut onward, mut guards, mut arrivals) = (self.onward[entry.node.index()], [None, None], None);
        if !self.keeping.is_empty()
            && let Some(ground) = path_graph::ground::<S>(self.graph, &self.keeping, entry.node, GROUND_NODES)
        {
            (onward.takes, onward.captures) = (onward.takes & ground, onward.captures & ground);
        }
        if !entry.guard.is_true() {
            let known =
                self.guards.iter().rev().take(8).find(|it| *it.0 == entry.guard).map(|it| it.1.clone());
            let is_on_arriving = entry.guard.reads.slot(slot::TO);
            let guard = known.unwrap_or_else(|| {
                let selector = (is_on_arriving && !self.sends && is_cheap(&entry.guard))
                    .then(|| self.compiler.selector(&entry.guard, Variable::square(slot::TO)));
                (
                    Arc::new(self.compiler.scalar(&entry.guard)),
                    selector.filter(|it| it.is_setwise).map(Arc::new),
                )
            });
            self.guards.push((&entry.guard, guard.clone()));
            (guards[usize::from(is_on_arriving)], arrivals) = (Some(guard.0), guard.1);
        }
        let last_acts = if onward.ends.is_empty() { 0 } else { onward.last_acts };
        let (tested, last_tests) = self.last_tests.entry(last_acts).or_insert_with(|| {
            let tests =
                self.graph.glossary.tests.iter().enumerate().filter(|it| last_acts & bit::test(it.0) != 0);
            let tests = tests.filter(|it| is_cheap(it.1));
            let (bits, tests): (Vec<u64>, Vec<_>) = tests
                .map(|it| (bit::test(it.0), self.compiler.selector(it.1, Variable::square(slot::HERE))))
                .filter(|it| it.1.is_setwise)
                .unzip();
            (bits.into_iter().sum(), tests.into())
        });
        let gates =
            [Mark::Enemy, Mark::Empty].map(|test| path_graph::gate(self.graph, entry.node, test, GATE_NODES));
        Entry {
            node: entry.node.index() as u32,
            guards,
            arrivals,
            has_local_guard: !self.sends && path_graph::is_local(&entry.guard, slot::TO),
            is_lent: entry.is_lent,
            onward,
            last_tests: last_tests.clone(),
            tested: *tested,
            gates,
            span: entry.span,
        }
    }

    pub fn walker(self) -> Walker<S> {
        let (graph, mut edges) = (self.graph, Vec::new());
        let test = |code: &Code| Test {
            value: self.compiler.scalar(code),
            reads_notes: code.reads.any(Reads::NOTES),
            is_local: path_graph::is_local(code, slot::HERE),
            reads_board: code.reads.any(Reads::BOARD),
        };
        let nodes = graph.graph.node_indices().zip(&self.onward).map(|(index, onward)| {
            let (&graph::Node { square, landings, jump }, start) = (&graph.graph[index], edges.len() as u32);
            let leaving = graph
                .graph
                .edges(index)
                .filter(|it| jump.is_none() && !self.onward[it.target().index()].ends.is_empty());
            edges.extend(leaving.map(|edge| {
                let acts = &graph.acts[*edge.weight() as usize][..];
                let plans =
                    acts.iter().any(|it| matches!(it, Act::Do(_))) && !acts.contains(&Act::Mark(Mark::Take));
                let gate =
                    plans.then(|| path_graph::gate::<S>(graph, edge.target(), Mark::Empty, 2)).flatten();
                Edge {
                    acts: *edge.weight(),
                    next: edge.target().index() as u32,
                    may_pass: may_pass(acts),
                    is_free: acts.iter().all(|it| matches!(it, Act::Mark(Mark::Empty | Mark::Occupied))),
                    gate: gate.filter(|it| it.len() == 1).map_or(NOWHERE, Set::first),
                }
            }));
            let (plain_modes, tests) = match graph.landings_at(index) {
                [] => (Some(Modes::NONE), 0),
                &[(acts, modes)] if let Some(tests) = only_tests(&graph.acts[acts as usize]) => {
                    (Some(modes), tests)
                }
                _ => (None, 0),
            };
            let range = onward.takes | onward.captures;
            Node {
                plain_modes,
                tests,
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
