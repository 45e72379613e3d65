//! Stage 3: the movement graphs. Each is the product of a kind's automata with the board, for one side.
//!
//! A node is a square together with how far a piece has got in its movement. An edge is a step, and
//! carries the tests of the square that it leaves. What depends only on kind, side and square is
//! decided here, so such tests are gone from the graph.

mod dot;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeRef, Walker};
use rustc_hash::FxHashMap;

use crate::board::{BySidedKind, NOWHERE, Set, Side, SidedKind, Square};
use crate::diagnostic::Fault;
use crate::ir::{Mark, Modes};
use crate::rules::automaton::{Act, Glossary, Step};
use crate::rules::code::{Code, Known, Op, slot};
use crate::rules::{Movement, Rules};
use crate::source::Span;

pub(crate) use dot::dot;

/// Nodes and edges in all the graphs of a game.
const MAX_SIZE: usize = 3_000_000;

pub(crate) struct Node {
    pub square: Square,
    /// An index into `MovementGraph::landings`.
    pub landings: u32,
    /// For a node that only passes a path on: an index into `MovementGraph::jumps`.
    pub jump: Option<u32>,
}

/// A step to a square that is worked out on the way. Its node has an edge to each square.
pub(crate) struct Jump {
    pub square: Code,
    /// Where the path goes on, by square.
    pub nodes: Vec<Option<NodeIndex>>,
}

/// An index into `MovementGraph::acts`.
pub(crate) type Acts = u32;

/// Where a piece sets out by one movement, if the guard allows.
pub(crate) struct Entry {
    pub node: NodeIndex,
    pub guard: Code,
    /// Whether the guard asks what some piece sees. Then it is no part of the piece's own movement.
    pub is_lent: bool,
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct MovementGraph {
    pub graph: DiGraph<Node, Acts>,
    /// By square.
    pub entries: Vec<Vec<Entry>>,
    /// Likewise for a piece from the hand.
    pub drops: Vec<Vec<Entry>>,
    pub jumps: Vec<Jump>,
    pub acts: Vec<Vec<Act>>,
    pub landings: Vec<Vec<(Acts, Modes)>>,
    pub glossary: Glossary,
    /// Whether two paths from one entry can meet, in which case a walk must remember where it was.
    pub converges: bool,
}

pub(crate) fn build(rules: &Rules) -> Result<BySidedKind<MovementGraph>, Fault> {
    let mut room = MAX_SIZE;
    BySidedKind::try_new(rules.setting.kinds.len(), |sided| {
        let mut builder = Builder {
            rules,
            sided,
            built: MovementGraph::default(),
            room: &mut room,
            acts: FxHashMap::default(),
            landings: FxHashMap::default(),
        };
        builder.built.entries.resize_with(rules.board().size(), Vec::new);
        builder.built.drops.resize_with(rules.board().size(), Vec::new);
        rules.movements[usize::from(sided.kind())]
            .iter()
            .try_for_each(|movement| builder.movement(movement))?;
        let mut built = builder.built;
        built.converges = built.paths_meet();
        Ok(built)
    })
}

/// Warns of each piece that has no move on this board, unless it is a stone that is only dropped.
pub(crate) fn warnings(rules: &Rules, graphs: &BySidedKind<MovementGraph>) -> Vec<Fault> {
    let lands = |it: &MovementGraph| {
        it.graph.node_weights().any(|node| !it.landings[node.landings as usize].is_empty())
    };
    let stuck = |kind: usize| {
        rules.borrowings.is_empty()
            && rules
                .drops
                .iter()
                .all(|drop| usize::from(drop.face) != kind || !rules.movements[kind].is_empty())
            && Side::BOTH.iter().all(|&side| !lands(&graphs.of(side)[kind]))
    };
    let kinds = rules.setting.kinds.iter().enumerate().filter(|&(kind, _)| stuck(kind));
    kinds
        .map(|(kind, it)| Fault::warning(rules.piece_spans[kind], format!("`{}` can never move", it.name)))
        .collect()
}

impl MovementGraph {
    pub fn landings_at(&self, node: NodeIndex) -> &[(Acts, Modes)] {
        &self.landings[self.graph[node].landings as usize]
    }

    pub fn trails_on(&self, square: Square) -> bool {
        let trails = |acts: Acts| self.acts[acts as usize].contains(&Act::Mark(Mark::Trail));
        self.graph
            .edge_references()
            .any(|edge| self.graph[edge.source()].square == square && trails(*edge.weight()))
    }

    /// Whether some path from one square can end on the other without capturing.
    pub fn connects(&self, from: Square, to: Square) -> bool {
        let mut nodes = self.entries[usize::from(from)]
            .iter()
            .flat_map(|entry| Dfs::new(&self.graph, entry.node).iter(&self.graph));
        nodes.any(|node| {
            self.graph[node].square == to
                && self.landings_at(node).iter().any(|(_, modes)| modes.has(Modes::QUIET))
        })
    }

    fn paths_meet(&self) -> bool {
        let mut seen_from = vec![usize::MAX; self.graph.node_count()];
        for (index, entry) in self.entries.iter().chain(&self.drops).flatten().enumerate() {
            let mut open = vec![entry.node];
            while let Some(node) = open.pop() {
                if std::mem::replace(&mut seen_from[node.index()], index) == index {
                    return true;
                }
                open.extend(self.graph.neighbors(node));
            }
        }
        false
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    sided: SidedKind,
    built: MovementGraph,
    room: &'a mut usize,
    acts: FxHashMap<Vec<Act>, Acts>,
    landings: FxHashMap<Vec<(Acts, Modes)>, u32>,
}

fn intern<T: Clone + Eq + std::hash::Hash>(value: T, all: &mut Vec<T>, known: &mut FxHashMap<T, u32>) -> u32 {
    *known.entry(value).or_insert_with_key(|value| {
        all.push(value.clone());
        all.len() as u32 - 1
    })
}

impl Builder<'_> {
    fn movement(&mut self, movement: &Movement) -> Result<(), Fault> {
        let board = self.rules.board();
        // Where a piece may borrow this movement, the mover's kind is not known.
        let known = match self.rules.borrowings[..] {
            [] => Known::mover(&self.rules.setting, self.sided),
            _ => Known::nothing(&self.rules.setting).value(slot::US, self.sided.side() as i64),
        };
        let guard = known.fold(&movement.guard);
        let mut nodes: FxHashMap<(usize, Square), NodeIndex> = FxHashMap::default();
        let mut open = Vec::new();
        let mut hubs: FxHashMap<(usize, usize), NodeIndex> = FxHashMap::default();
        let first_block = self.built.glossary.blocks.len();
        self.built.glossary.blocks.extend(movement.automaton.glossary.blocks.iter().cloned());
        let context = (&movement.automaton.glossary, first_block, &known);
        let mut node = |built: &mut MovementGraph, open: &mut Vec<_>, state, square| {
            *nodes.entry((state, square)).or_insert_with(|| {
                let node = built.graph.add_node(Node { square, landings: 0, jump: None });
                open.push((node, state, square));
                node
            })
        };
        for from in board.squares.squares() {
            let guard = known.clone().square(slot::FROM, from).fold(&guard);
            if !guard.is_false() {
                let node = node(&mut self.built, &mut open, 0, from);
                let entries = if movement.drops { &mut self.built.drops } else { &mut self.built.entries };
                let is_lent = guard.has(&|it| matches!(it.op, Op::Watchers(_) | Op::Watched(_)));
                entries[usize::from(from)].push(Entry { node, guard, is_lent, span: movement.span });
            }
        }

        while let Some((source, state, square)) = open.pop() {
            let state = &movement.automaton.states[state];
            let landings = state
                .landings
                .iter()
                .filter_map(|(acts, modes)| Some((self.acts(acts, context, square)?, *modes)));
            let landings = landings.collect();
            self.built.graph[source].landings =
                intern(landings, &mut self.built.landings, &mut self.landings);
            for (acts, step, next) in &state.steps {
                let mut to = step.target(board, square, self.sided.side());
                let mut unsettled = None;
                if let Step::Jump(index) = *step {
                    match known.clone().square(slot::HERE, square).fold(&context.0.tests[index]).value() {
                        Some(fixed) => to = fixed as Square,
                        None => unsettled = Some(index),
                    }
                }
                let leads_on = to != NOWHERE || unsettled.is_some();
                let Some(acts) = leads_on.then(|| self.acts(acts, context, square)).flatten() else {
                    continue;
                };
                let target = match unsettled {
                    None => node(&mut self.built, &mut open, *next, to),
                    Some(index) => *hubs.entry((index, *next)).or_insert_with(|| {
                        let onward =
                            |to| board.squares.has(to).then(|| node(&mut self.built, &mut open, *next, to));
                        let nodes = (0..board.size() as Square).map(onward).collect();
                        self.hub(square, Jump { square: known.fold(&context.0.tests[index]), nodes })
                    }),
                };
                self.built.graph.add_edge(source, target, acts);
            }
            *self.room = self.room.checked_sub(1 + state.steps.len()).ok_or_else(|| {
                Fault::new(
                    movement.span,
                    format!("the movement graphs grow past the limit of {MAX_SIZE} nodes and edges here"),
                )
            })?;
        }
        Ok(())
    }

    fn hub(&mut self, square: Square, jump: Jump) -> NodeIndex {
        let landings = intern(Vec::new(), &mut self.built.landings, &mut self.landings);
        let nothing = intern(Vec::new(), &mut self.built.acts, &mut self.acts);
        let hub =
            self.built.graph.add_node(Node { square, landings, jump: Some(self.built.jumps.len() as u32) });
        for &node in jump.nodes.iter().flatten() {
            self.built.graph.add_edge(hub, node, nothing);
        }
        self.built.jumps.push(jump);
        hub
    }

    /// What is left to do on a square; `None` if a test fails there in every position. The number is
    /// the place of the movement's first block of actions among the graph's.
    fn acts(&mut self, acts: &[Act], context: (&Glossary, usize, &Known), square: Square) -> Option<Acts> {
        let (Glossary { tests, blocks }, first_block, known) = context;
        if let Some(&found) = self.acts.get(acts).filter(|_| tests.is_empty() && blocks.is_empty()) {
            return Some(found);
        }
        let mut left = Vec::new();
        for &act in acts {
            let Act::Test(index) = act else {
                left.push(if let Act::Do(index) = act { Act::Do(first_block + index) } else { act });
                continue;
            };
            let test = known.clone().square(slot::HERE, square).fold(&tests[index]);
            match test.value() {
                Some(0) => return None,
                Some(_) => {}
                None => {
                    // Keeping `here` as it was lets all squares share one test.
                    let (test, all) = (known.fold(&tests[index]), &mut self.built.glossary.tests);
                    let index = all.iter().position(|it| *it == test).unwrap_or(all.len());
                    all.extend((index == all.len()).then_some(test));
                    left.push(Act::Test(index));
                }
            }
        }
        Some(intern(left, &mut self.built.acts, &mut self.acts))
    }
}
