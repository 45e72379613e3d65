//! Where a movement that is not in the tables might take a piece, in any position.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

use crate::board::{Field, Set, Square};
use crate::graph::{Acts, Entry, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::Setting;
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::automaton::Act;
use crate::rules::code::{Code, Known, Op, Type, slot};

/// Steps with known notes, past which a movement is taken to reach everywhere.
const MAX_STEPS: usize = 2000;

/// The squares that a path is known to remember.
type Notes = Vec<Option<Square>>;

struct Scout<'a, S> {
    graph: &'a MovementGraph,
    setting: &'a Setting,
    from: Square,
    found: S,
}

/// Follows every path as if all its tests passed.
pub(super) fn range<S: Set>(graph: &MovementGraph, entry: &Entry, from: Square, setting: &Setting) -> S {
    let mut scout = Scout { graph, setting, from, found: S::EMPTY };
    scout.explore(entry.node).map_or(S::narrowed(&setting.board.squares), |()| scout.found)
}

impl<S: Set> Scout<'_, S> {
    /// `None` if nothing can be ruled out.
    fn explore(&mut self, start: NodeIndex) -> Option<()> {
        let graph = self.graph;
        let (mut seen, mut open, mut steps) = (FxHashSet::default(), vec![(start, Notes::new())], 0);
        while let Some((node, notes)) = open.pop() {
            if !seen.insert((node, notes.clone())) {
                continue;
            }
            steps += usize::from(!notes.is_empty());
            if steps > MAX_STEPS {
                return None;
            }
            let here = graph.graph[node].square;
            for &(acts, modes) in graph.landings_at(node) {
                self.acts(acts, here, notes.clone())?;
                self.found |= if modes.has(Modes::TAKING) { S::of(here) } else { S::EMPTY };
            }
            for edge in graph.graph.edges(node) {
                let notes = self.acts(*edge.weight(), here, notes.clone())?;
                let next = match graph.graph[edge.target()].jump.map(|it| &graph.jumps[it as usize]) {
                    None => Some(edge.target()),
                    Some(jump) => {
                        let to = self.folded(&jump.square, here, &notes).value()?;
                        jump.nodes.get(to as usize).copied().flatten()
                    }
                };
                open.extend(next.map(|next| (next, notes)));
            }
        }
        Some(())
    }

    fn folded(&self, code: &Code, here: Square, notes: &Notes) -> Code {
        let mut known = Known::nothing(self.setting).square(slot::FROM, self.from).square(slot::HERE, here);
        known.notes = notes;
        known.fold(code)
    }

    fn acts(&mut self, acts: Acts, here: Square, mut notes: Notes) -> Option<Notes> {
        for act in &self.graph.acts[acts as usize] {
            match *act {
                Act::Mark(Mark::Take) => self.found |= S::of(here),
                Act::Do(index) => self.errand(&self.graph.glossary.blocks[index], here, &mut notes)?,
                _ => {}
            }
        }
        Some(notes)
    }

    fn errand(&mut self, actions: &[Action], here: Square, notes: &mut Notes) -> Option<()> {
        for action in flatten(actions) {
            let harmed = match &action.operation {
                Operation::Note { note, value } if value.ty == Type::Square => {
                    let is_sure = actions.iter().any(|it| std::ptr::eq(it, action));
                    let square = self.folded(value, here, notes).value().filter(|_| is_sure);
                    notes.resize(notes.len().max(note + 1), None);
                    notes[*note] = square.map(|square| square as Square);
                    continue;
                }
                Operation::Remove(squares) => squares,
                Operation::Send { square, .. } | Operation::Place { square, .. } => square,
                Operation::Change { piece, field: Field::KIND | Field::SIDE | Field::ROYAL, .. }
                    if !piece.is_slot(slot::MOVER) =>
                {
                    piece
                }
                _ => continue,
            };
            self.found |= match self.folded(harmed, here, notes).op {
                Op::Const(square) => S::of_any(square as Square),
                Op::Squares(squares) => S::narrowed(&squares),
                _ => return None,
            };
        }
        Some(())
    }
}
