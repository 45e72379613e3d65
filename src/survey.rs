//! What the movement graph says of a piece without a position: everywhere that it might go.
//!
//! A test that the squares alone do not settle counts as passed, so no possible move is missed.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

use crate::board::{Field, NOBODY, Set, SidedKind, Square};
use crate::engine::Compiled;
use crate::graph::{Acts, MovementGraph};
use crate::ir::{Mark, Modes};
use crate::rules::automaton::Act;
use crate::rules::code::{Code, Known, MAX_WORK, slot};
use crate::rules::{Rule, Rules, Setting};

/// The terms that loops may go through for one question.
const MOST_WORK: usize = 1_000_000;

/// What a path asks of the squares on its way, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Way {
    Direct,
    Clear,
    Hurdle,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub to: Square,
    pub modes: Modes,
    pub way: Way,
}

/// Everywhere that a piece might go from a square by its own movement. A square can come up twice.
pub(crate) fn reach(game: &Compiled, sided: SidedKind, from: Square) -> Vec<Reach> {
    let (rules, graph) = (&game.rules, &game.graphs[sided]);
    let setting = own_setting(rules);
    let known = setting_out(&setting, sided, from).not_castling();
    let may_be_unmoved = (rules.setting.starts[sided] | rules.unmoved_squares[sided]).has(from);
    let known = if may_be_unmoved { known } else { known.field(slot::MOVER, Field::UNMOVED, 0) };
    let after = |way: Way, acts: Acts| {
        graph.acts[acts as usize].iter().try_fold(way, |way, act| match *act {
            Act::Mark(Mark::Empty) => Some(way.max(Way::Clear)),
            Act::Mark(Mark::Occupied | Mark::Enemy | Mark::Friend | Mark::Take) => Some(Way::Hurdle),
            Act::Test(index) if !may_be_unmoved && graph.glossary.tests[index].is_unmoved_test() => None,
            _ => Some(way),
        })
    };
    // A ban sees a capture on the way as a capture, though the path may end on an empty square.
    let heeds_bans = graph.glossary.blocks.is_empty() && !marks(graph, |mark| mark == Mark::Take);
    let mut found = Vec::new();
    for entry in &graph.entries[usize::from(from)] {
        let guard = folded(&known, &entry.guard);
        let (mut open, mut seen) = (vec![(entry.node, Way::Direct)], FxHashSet::default());
        while let Some((node, way)) = open.pop() {
            if !seen.insert((node, way)) {
                continue;
            }
            let to = graph.graph[node].square;
            let arriving = known.clone().square(slot::TO, to);
            for &(acts, modes) in graph.landings_at(node) {
                let modes = if heeds_bans { modes.and(allowed(rules, &arriving)) } else { modes };
                let way = after(way, acts)
                    .filter(|_| modes != Modes::NONE && !folded(&arriving, &guard).is_false());
                found.extend(way.map(|way| Reach { to, modes, way }));
            }
            let steps = graph.graph.edges(node);
            open.extend(steps.filter_map(|edge| Some((edge.target(), after(way, *edge.weight())?))));
        }
    }
    found
}

/// With a budget of its own, so that looking at a game never uses up what its tables may spend.
pub(crate) fn own_setting(rules: &Rules) -> Cow<'_, Setting> {
    match rules.costliest {
        Some(_) => {
            Cow::Owned(Setting { work: Arc::new((MAX_WORK - MOST_WORK).into()), ..rules.setting.clone() })
        }
        None => Cow::Borrowed(&rules.setting),
    }
}

/// Once the budget is spent, folding leaves loops out, so the code stays as it is.
pub(crate) fn folded(known: &Known, code: &Code) -> Code {
    let folded = known.fold(code);
    if known.setting.work.load(Relaxed) > MAX_WORK { code.clone() } else { folded }
}

/// What rules may assume of a move of this piece from this square.
pub(crate) fn setting_out(setting: &Setting, sided: SidedKind, from: Square) -> Known<'_> {
    Known::mover(setting, sided).square(slot::FROM, from)
}

/// Whether some path has a mark of which `test` holds.
pub(crate) fn marks(graph: &MovementGraph, test: impl Fn(Mark) -> bool) -> bool {
    graph.acts.iter().flatten().any(|act| matches!(*act, Act::Mark(mark) if test(mark)))
}

/// The modes of a move that no ban surely forbids.
fn allowed(rules: &Rules, known: &Known) -> Modes {
    let unless_banned = |known: Known, bans: &[Rule], modes| {
        if bans.iter().any(|ban| folded(&known, &ban.code).is_true()) { Modes::NONE } else { modes }
    };
    let quiet = unless_banned(known.clone().value(slot::VICTIM, NOBODY), &rules.move_bans, Modes::QUIET);
    let capture = known.clone().field(slot::VICTIM, Field::PRESENT, 1);
    let taking = unless_banned(capture.clone(), &rules.move_bans, Modes::TAKING);
    quiet.or(unless_banned(capture, &rules.observation_bans, taking))
}
