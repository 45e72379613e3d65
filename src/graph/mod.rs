//! Stage 3: the movement graphs. Each is the product of a kind's automata with the board, for one side.
//!
//! A node is a square together with how far a piece has got in its movement. An edge is a step, and
//! carries the tests of the square that it leaves. What depends only on kind, side and square is
//! decided here, so such tests are gone from the graph.

mod dot;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeRef, Walker};
use rustc_hash::FxHashMap;

use crate::board::{ByForm, Form, NOWHERE, Set, Side, Square};
use crate::diagnostic::Fault;
use crate::ir::{Mark, Modes};
use crate::rules::automaton::{Act, Stride};
use crate::rules::code::{Code, Known, slot};
use crate::rules::{Gait, Rules};

pub(crate) use dot::dot;

/// Nodes and edges in all the graphs of a game.
const MAX_SIZE: usize = 5_000_000;

pub(crate) struct Node {
    pub square: Square,
    /// An index into `MovementGraph::landings`.
    pub landings: u32,
}

/// An index into `MovementGraph::acts`.
pub(crate) type Acts = u32;

/// Where a piece sets out by one gait, if the guard allows.
pub(crate) struct Entry {
    pub node: NodeIndex,
    pub guard: Code,
}

#[derive(Default)]
pub(crate) struct MovementGraph {
    pub graph: DiGraph<Node, Acts>,
    /// By square.
    pub entries: Vec<Vec<Entry>>,
    pub acts: Vec<Vec<Act>>,
    pub landings: Vec<Vec<(Acts, Modes)>>,
    pub tests: Vec<Code>,
    /// Whether two paths from one entry can meet, in which case a walk must remember where it was.
    pub converges: bool,
}

pub(crate) fn build(rules: &Rules) -> Result<ByForm<MovementGraph>, Fault> {
    let mut room = MAX_SIZE;
    ByForm::try_new(rules.setting.kinds.len(), |form| {
        let mut builder = Builder {
            rules,
            form,
            built: MovementGraph::default(),
            room: &mut room,
            acts: FxHashMap::default(),
            landings: FxHashMap::default(),
        };
        builder.built.entries.resize_with(rules.board().size(), Vec::new);
        rules.gaits[usize::from(form.kind())].iter().try_for_each(|gait| builder.gait(gait))?;
        let mut built = builder.built;
        built.converges = built.paths_meet();
        Ok(built)
    })
}

/// Warns of each piece that has no move on this board, unless it is a stone that is only dropped.
pub(crate) fn warnings(rules: &Rules, graphs: &ByForm<MovementGraph>) -> Vec<Fault> {
    let lands = |it: &MovementGraph| {
        it.graph.node_weights().any(|node| !it.landings[node.landings as usize].is_empty())
    };
    let stuck = |kind: usize| {
        rules.borrowings.is_empty()
            && rules.drops.iter().all(|drop| usize::from(drop.face) != kind || !rules.gaits[kind].is_empty())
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
        for (index, entry) in self.entries.iter().flatten().enumerate() {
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
    form: Form,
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
    fn gait(&mut self, gait: &Gait) -> Result<(), Fault> {
        let board = self.rules.board();
        // Where a piece may borrow this movement, the mover's kind is not known.
        let known = match self.rules.borrowings[..] {
            [] => Known::mover(&self.rules.setting, self.form),
            _ => Known::nothing(&self.rules.setting).value(slot::US, self.form.side() as i64),
        };
        let guard = known.fold(&gait.guard);
        let mut nodes: FxHashMap<(usize, Square), NodeIndex> = FxHashMap::default();
        let mut open = Vec::new();
        let mut node = |built: &mut MovementGraph, open: &mut Vec<_>, state, square| {
            *nodes.entry((state, square)).or_insert_with(|| {
                let node = built.graph.add_node(Node { square, landings: 0 });
                open.push((node, state, square));
                node
            })
        };
        for from in board.squares.squares() {
            let guard = known.clone().square(slot::FROM, from).fold(&guard);
            if !guard.is_false() {
                let node = node(&mut self.built, &mut open, 0, from);
                self.built.entries[usize::from(from)].push(Entry { node, guard });
            }
        }
        let facing = if self.form.side() == Side::White { 1 } else { -1 };
        while let Some((source, state, square)) = open.pop() {
            let (state, tests) = (&gait.automaton.states[state], &gait.automaton.tests);
            let landings = state
                .landings
                .iter()
                .filter_map(|(acts, modes)| Some((self.acts(acts, tests, &known, square)?, *modes)));
            let landings = landings.collect();
            self.built.graph[source].landings =
                intern(landings, &mut self.built.landings, &mut self.landings);
            for (acts, stride, next) in &state.steps {
                let to = match *stride {
                    Stride::Leap((right, up)) => {
                        board.offset(square, (i64::from(right) * facing, i64::from(up) * facing))
                    }
                    Stride::Wrapping((right, up), ranks) => board.wrapped(
                        square,
                        (i64::from(right) * facing, i64::from(up) * facing),
                        [true, ranks],
                    ),
                    Stride::Link(link) => board.links[link].1[usize::from(square)],
                };
                if let Some(acts) = (to != NOWHERE).then(|| self.acts(acts, tests, &known, square)).flatten()
                {
                    let target = node(&mut self.built, &mut open, *next, to);
                    self.built.graph.add_edge(source, target, acts);
                }
            }
            *self.room = self.room.checked_sub(1 + state.steps.len()).ok_or_else(|| {
                Fault::new(
                    gait.span,
                    format!("the movement graphs grow past the limit of {MAX_SIZE} nodes and edges here"),
                )
            })?;
        }
        Ok(())
    }

    /// What is left to do on a square; `None` if a test fails there in every position.
    fn acts(&mut self, acts: &[Act], tests: &[Code], known: &Known, square: Square) -> Option<Acts> {
        if let Some(&found) = self.acts.get(acts).filter(|_| tests.is_empty()) {
            return Some(found);
        }
        let mut left = Vec::new();
        for &act in acts {
            let Act::Test(index) = act else {
                left.push(act);
                continue;
            };
            let test = known.clone().square(slot::HERE, square).fold(&tests[index]);
            match test.value() {
                Some(0) => return None,
                Some(_) => {}
                None => {
                    // Keeping `here` as it was lets all squares share one test.
                    let (test, all) = (known.fold(&tests[index]), &mut self.built.tests);
                    let index = all.iter().position(|it| *it == test).unwrap_or(all.len());
                    all.extend((index == all.len()).then_some(test));
                    left.push(Act::Test(index));
                }
            }
        }
        Some(intern(left, &mut self.built.acts, &mut self.acts))
    }
}
