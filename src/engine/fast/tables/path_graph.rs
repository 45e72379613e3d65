//! What can be said of a movement graph's paths without a position: where they end, whom they may take, and
//! what must be so for any of them to get through. A walk uses it to leave out most of the graph.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Field, Set, Square};
use crate::graph::{Acts, Jump, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Rules;
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::automaton::Act;
use crate::rules::code::{Code, Known, Op, Reads, Type, slot};

/// Acts as the bits of a word.
pub mod bit {
    pub const ENEMY: u64 = 1;
    pub const FRIEND: u64 = 2;
    pub const OCCUPIED: u64 = 4;
    /// The piece on the square is sent away, so to end there takes nothing.
    pub const LIFTS: u64 = 8;

    /// 0 for a test that has no bit.
    pub fn test(index: usize) -> u64 {
        if index < 60 { 16 << index } else { 0 }
    }
}

/// All the paths that go on from one node.
#[derive(Clone, Copy)]
pub struct Onward<S> {
    pub ends: S,
    /// The ends where they may capture.
    pub captures: S,
    /// Where a piece may be lost to what they do on the way.
    pub takes: S,
    /// Those of these that are lost to what is done at the node itself.
    pub harms: S,
    /// What every one of them does on its last square.
    pub last_acts: u64,
    /// Whether one may capture en passant.
    pub passant: bool,
    /// Whether none of them leaves the node's square.
    stays: bool,
}

struct Finder<'a, S> {
    graph: &'a MovementGraph,
    rules: &'a Rules,
    /// Whether a piece that a path sends could then be overwritten or removed.
    may_lose_load: bool,
    /// By block and square: the squares that it overwrites, and those that it sends pieces from.
    blocks: FxHashMap<(usize, Square), [S; 2]>,
}

/// By node.
pub fn onward<S: Set>(graph: &MovementGraph, rules: &Rules) -> Vec<Onward<S>> {
    let writes = |it: &Operation| {
        matches!(it, Operation::Send { .. } | Operation::Place { .. } | Operation::Change { .. })
    };
    let writers = graph
        .glossary
        .blocks
        .iter()
        .flat_map(|it| flatten(it))
        .filter(|it| writes(&it.operation) || matches!(it.operation, Operation::Each { .. }));
    let may_lose_load = writers.count() > 1
        || rules.actions().any(|it| matches!(it.operation, Operation::Remove(_)))
        || graph.acts.iter().flatten().any(|act| matches!(act, Act::Mark(Mark::Unload | Mark::Forget)));
    let mut finder = Finder { graph, rules, may_lose_load, blocks: FxHashMap::default() };
    let none = Onward {
        ends: S::EMPTY,
        captures: S::EMPTY,
        takes: S::EMPTY,
        harms: S::EMPTY,
        last_acts: !0,
        passant: false,
        stays: true,
    };
    let mut all = vec![none; graph.graph.node_count()];
    // Each component comes after those that it leads to, and its nodes all have the same paths ahead.
    for nodes in kosaraju_scc(&graph.graph) {
        let is_cycle = nodes.len() > 1 || graph.graph.contains_edge(nodes[0], nodes[0]);
        let mut found = Onward { stays: !is_cycle, ..none };
        nodes.iter().for_each(|node| all[node.index()] = found);
        for &node in &nodes {
            let here = graph.graph[node].square;
            found.stays &= graph.graph[node].jump.is_none();
            for &(acts, modes) in graph.landings_at(node) {
                found.ends |= S::of(here);
                found.passant |= modes.has(Modes::EN_PASSANT);
                found.captures |= S::of(here).only_if(modes.has(Modes::TAKING) && !needs_empty(graph, acts));
                found.harms |= finder.takes(acts, here, true);
                found.last_acts &= finder.bits(acts);
            }
            for edge in graph.graph.edges(node) {
                let next = all[edge.target().index()];
                let stays = next.stays && graph.graph[edge.target()].square == here;
                // A path takes nothing by ending on a square that it has found empty, or on its own.
                let returns = graph.graph[node]
                    .jump
                    .is_some_and(|it| graph.jumps[it as usize].square.is_slot(slot::FROM));
                let is_quiet = if returns { next.stays } else { stays && needs_empty(graph, *edge.weight()) };
                (found.ends, found.captures) =
                    (found.ends | next.ends, found.captures | next.captures.only_if(!is_quiet));

                found.takes |= next.takes;
                found.passant |= next.passant;
                found.harms |= finder.takes(*edge.weight(), here, stays);
                found.last_acts &= next.last_acts | if stays { finder.bits(*edge.weight()) } else { 0 };
                found.stays &= stays;
            }
        }
        found.takes |= found.harms;
        nodes.iter().for_each(|node| all[node.index()] = found);
    }
    all
}

fn needs_empty(graph: &MovementGraph, acts: Acts) -> bool {
    graph.acts[acts as usize].contains(&Act::Mark(Mark::Empty))
}

impl<S: Set> Finder<'_, S> {
    fn bits(&self, acts: Acts) -> u64 {
        let glossary = &self.graph.glossary;
        let lifts = |it: &Operation| matches!(it, Operation::Send { piece, .. } if piece.is_slot(slot::HERE));
        self.graph.acts[acts as usize].iter().fold(0, |all, act| match *act {
            Act::Mark(Mark::Enemy) => all | bit::ENEMY,
            Act::Mark(Mark::Friend) => all | bit::FRIEND,
            Act::Mark(Mark::Occupied) => all | bit::OCCUPIED,
            Act::Test(index) if !glossary.tests[index].reads.any(Reads::NOTES) => all | bit::test(index),
            Act::Do(index)
                if !self.may_lose_load && glossary.blocks[index].iter().any(|it| lifts(&it.operation)) =>
            {
                all | bit::LIFTS
            }
            _ => all,
        })
    }

    /// `is_last` if no path goes on to another square.
    fn takes(&mut self, acts: Acts, here: Square, is_last: bool) -> S {
        self.graph.acts[acts as usize].iter().fold(S::EMPTY, |all, act| match *act {
            Act::Mark(Mark::Take) => all | S::of(here),
            Act::Do(index) => {
                let [written, sent] = self.block(index, here);
                all | written | sent.only_if(self.may_lose_load || !is_last)
            }
            _ => all,
        })
    }

    fn block(&mut self, index: usize, here: Square) -> [S; 2] {
        let (actions, setting) = (&self.graph.glossary.blocks[index], &self.rules.setting);
        let squares = |code: &Code| match Known::nothing(setting).square(slot::HERE, here).fold(code).op {
            // The mover has left it, so there is no one there to lose.
            Op::Slot(slot::FROM) => S::EMPTY,
            Op::Const(square) => S::of_any(square as Square),
            Op::Squares(squares) => S::narrowed(&squares),
            _ => S::narrowed(&setting.board.squares),
        };
        *self.blocks.entry((index, here)).or_insert_with(|| {
            flatten(actions).iter().fold([S::EMPTY; 2], |[written, sent], action| match &action.operation {
                Operation::Send { piece, square, .. } => [written | squares(square), sent | squares(piece)],
                Operation::Remove(target) | Operation::Place { square: target, .. } => {
                    [written | squares(target), sent]
                }
                Operation::Change { piece, field: Field::KIND | Field::SIDE | Field::ROYAL, .. }
                    if !piece.is_slot(slot::MOVER) =>
                {
                    [written | squares(piece), sent]
                }
                _ => [written, sent],
            })
        })
    }
}

/// Whether it names the present square, the first, or one that a note holds.
fn is_on_path(code: &Code) -> bool {
    match code.op {
        Op::Slot(slot::HERE | slot::FROM) => true,
        Op::Note(_) => code.ty == Type::Square,
        Op::PieceOn | Op::SquareOf | Op::Single => is_on_path(&code.args[0]),
        _ => false,
    }
}

pub fn keeps_to_path(block: &[Action]) -> bool {
    let is_ours = |piece: &Code| piece.is_slot(slot::MOVER) || is_on_path(piece);
    flatten(block).iter().all(|action| match &action.operation {
        Operation::Note { value, .. } => value.ty != Type::Square || is_on_path(value),
        Operation::Send { piece, square, .. } => is_ours(piece) && is_on_path(square),
        Operation::Remove(square) | Operation::Place { square, .. } => is_on_path(square),
        Operation::Change { piece, .. } => is_ours(piece),
        operation => matches!(operation, Operation::If { .. } | Operation::Remember { .. } | Operation::Veto),
    })
}

/// The squares that the paths from a node come to, if they act on no others and this shows within so many nodes.
///
/// The graph lets a jump to a noted square lead anywhere. If the notes hold only squares of the path, it leads back
/// to one of those. `keeping` says of each block whether it keeps to the path.
pub fn ground<S: Set>(
    graph: &MovementGraph,
    keeping: &[bool],
    start: NodeIndex,
    most_nodes: usize,
) -> Option<S> {
    let (mut ground, mut open, mut seen) = (S::EMPTY, vec![start], FxHashSet::from_iter([start]));
    let mut jumps: Vec<&Jump> = Vec::new();
    while let Some(node) = open.pop() {
        if let Some(jump) = graph.graph[node].jump.map(|it| &graph.jumps[it as usize]) {
            jumps.push(is_on_path(&jump.square).then_some(jump)?);
        } else {
            ground |= S::of(graph.graph[node].square);
            let acts = graph
                .landings_at(node)
                .iter()
                .map(|it| it.0)
                .chain(graph.graph.edges(node).map(|it| *it.weight()));
            let strays = |act: &Act| matches!(*act, Act::Do(it) if !keeping[it]);
            (!acts.flat_map(|it| &graph.acts[it as usize]).any(strays)).then_some(())?;
            open.extend(graph.graph.neighbors(node).filter(|&it| seen.insert(it)));
        }
        if open.is_empty() {
            let ends =
                jumps.iter().flat_map(|jump| ground.squares().filter_map(|it| jump.nodes[usize::from(it)]));
            open.extend(ends.filter(|&it| seen.insert(it)));
        }
        (seen.len() <= most_nodes).then_some(())?;
    }
    Some(ground)
}

/// Squares of which one must pass this test for any path from a node to give a move, if there are such
/// within so many nodes.
pub fn gate<S: Set>(graph: &MovementGraph, start: NodeIndex, test: Mark, most_nodes: usize) -> Option<S> {
    let (mut gate, mut open, mut seen) = (S::EMPTY, vec![start], FxHashSet::default());
    while let Some(node) = open.pop() {
        let landings = graph.landings_at(node).iter().map(|it| (it.0, None));
        for (acts, next) in
            landings.chain(graph.graph.edges(node).map(|it| (*it.weight(), Some(it.target()))))
        {
            // A square counts as empty once its piece has been taken.
            let mut acts = graph.acts[acts as usize].iter();
            match acts
                .find(|&&act| act == Act::Mark(test) || (act, test) == (Act::Mark(Mark::Take), Mark::Empty))
            {
                Some(Act::Mark(Mark::Take)) => return None,
                Some(_) => gate |= S::of(graph.graph[node].square),
                None if seen.insert(next?) => open.extend(next),
                None => {}
            }
        }
        if seen.len() > most_nodes {
            return None;
        }
    }
    Some(gate)
}

/// Whether a test asks only about the mover, the path's squares and what stands on the one in this slot.
pub fn is_local(test: &Code, square: u8) -> bool {
    fn is_pointwise(set: &Code, square: u8) -> bool {
        match set.op {
            Op::Union | Op::Intersection | Op::Difference => {
                set.args.iter().all(|it| is_pointwise(it, square))
            }
            Op::Occupied | Op::Royals | Op::Walls | Op::OfSidedKind(_) | Op::OfSide | Op::OfKind => {
                set.args.iter().all(|it| is_local(it, square))
            }
            _ => is_local(set, square),
        }
    }
    match test.op {
        Op::PieceOn => test.args[0].is_slot(square),
        Op::Contains if test.args[1].is_slot(square) => is_pointwise(&test.args[0], square),
        _ => {
            !test.op.reads().any(Reads::POSITION.and(Reads::NOTES))
                && test.args.iter().all(|it| is_local(it, square))
        }
    }
}
