//! What a game's effects can do to the board, as far as a bound on the moves must know.

use super::routes::{Routes, Stand};
use crate::board::{Field, NOWHERE, Set, Side, SidedKind, Square};
use crate::ir::{Event, Mark, Modes};
use crate::rules::Rules;
use crate::rules::action::{Action, Operation};
use crate::rules::automaton::{Act, Automaton, State};
use crate::rules::code::{Code, Known, slot};

/// A path that fills more squares is taken to go round in a loop.
const MOST_FILLED: u32 = 8;

/// The most squares, other than the mover's last, on which these actions can bring a piece about.
fn fills(actions: &[Action]) -> Option<u32> {
    let one = |action: &Action| match &action.operation {
        Operation::Place { otherwise, .. } => Some(fills(otherwise)?.max(1)),
        Operation::Send { piece, otherwise, .. } => {
            Some(fills(otherwise)?.max((!piece.is_slot(slot::MOVER)).into()))
        }
        Operation::Change { piece, .. } => Some((!piece.is_slot(slot::MOVER)).into()),
        Operation::If { then, otherwise, .. } => Some(fills(then)?.max(fills(otherwise)?)),
        Operation::Choose { body, .. } => fills(body),
        Operation::ChooseKind { options, .. } => {
            options.iter().try_fold(0, |most, it| Some(fills(&it.body)?.max(most)))
        }
        Operation::Each { body, .. } => fills(body).filter(|&it| it == 0),
        Operation::Remove(_) | Operation::Capture(_) | Operation::Bury { .. } | Operation::Hand { .. } => {
            Some(0)
        }
        operation => is_idle(operation).then_some(0),
    };
    actions.iter().map(one).sum()
}

/// Whether it leaves the board alone, apart from the actions within it.
fn is_idle(operation: &Operation) -> bool {
    matches!(
        operation,
        Operation::Remember { .. } | Operation::Note { .. } | Operation::If { .. } | Operation::Veto
    )
}

fn has_mark(rules: &Rules, mark: Mark) -> bool {
    let states = rules.movements.iter().flatten().flat_map(|it| &it.automaton.states);
    let acts =
        states.flat_map(|it| it.steps.iter().map(|it| &it.0).chain(it.landings.iter().map(|it| &it.0)));
    acts.flatten().any(|&act| act == Act::Mark(mark))
}

/// The most squares that the actions along any one path fill. `None` if a loop of the path fills some.
fn path_fills(automaton: &Automaton) -> Option<u32> {
    let blocks: Vec<u32> = automaton.glossary.blocks.iter().map(|it| fills(it)).collect::<Option<_>>()?;
    let along = |acts: &[Act]| {
        acts.iter().map(|act| if let Act::Do(it) = act { blocks[*it] } else { 0 }).sum::<u32>()
    };
    let (mut on_arrival, mut open, mut most) = (vec![None; automaton.states.len()], vec![(0, 0)], 0);
    while let Some((state, filled)) = open.pop() {
        (filled <= MOST_FILLED).then_some(())?;
        if on_arrival[state] < Some(filled) {
            on_arrival[state] = Some(filled);
            let State { steps, landings } = &automaton.states[state];
            open.extend(steps.iter().map(|(acts, _, next)| (*next, filled + along(acts))));
            most = landings.iter().map(|(acts, _)| filled + along(acts)).fold(most, u32::max);
        }
    }
    Some(most)
}

/// The most squares that any move but a castling fills; `None` if there is no limit.
pub(super) fn most_filled(rules: &Rules) -> Option<u32> {
    let mut movements = rules.movements.iter().flatten();
    let by_paths = movements.try_fold(0, |most, it| Some(path_fills(&it.automaton)?.max(most)))?;
    let without = |event: Event| {
        rules.effects.iter().filter(|it| it.event != event).map(|it| fills(&it.actions)).sum::<Option<u32>>()
    };
    let by_effects = without(Event::Quiet)?.max(without(Event::Capture)?);
    // Effects run for each victim, and a move that goes on walks several paths.
    let repeats =
        by_effects > 0 && !has_one_victim_at_most(rules) || by_paths > 0 && rules.continuation.is_some();
    (!repeats).then(|| 1 + by_paths + by_effects + u32::from(has_mark(rules, Mark::Unload)))
}

/// A path that puts or sends a piece may take what stood there.
fn has_one_victim_at_most(rules: &Rules) -> bool {
    !rules.effects_capture
        && rules.continuation.is_none()
        && !has_mark(rules, Mark::Take)
        && rules.path_actions().all(|it| is_idle(&it.operation))
}

/// What a move can do to the number of pieces on the board.
pub(super) struct Turnover {
    pub takes_one_at_most: bool,
    pub adds: bool,
    /// Whether a side's pieces stay its own, and only the other side takes them.
    pub is_by_side: bool,
}

impl Turnover {
    pub fn new(rules: &Rules) -> Turnover {
        let actions = || rules.actions().chain(rules.path_actions());
        let states = rules.movements.iter().flatten().flat_map(|it| &it.automaton.states);
        let takes_friends = states.flat_map(|it| &it.landings).any(|it| it.1.has(Modes::FRIEND));
        let places =
            |it: &Action| matches!(it.operation, Operation::Place { .. } | Operation::Surface { .. });
        let removes = |it: &Action| matches!(it.operation, Operation::Remove(_) | Operation::Bury { .. });
        Turnover {
            takes_one_at_most: has_one_victim_at_most(rules) && !actions().any(removes),
            adds: actions().any(places) || !rules.drops.is_empty() || !rules.droppers.is_empty(),
            is_by_side: rules.turns_are_plain() && !takes_friends && !converts(rules),
        }
    }
}

pub(super) fn converts(rules: &Rules) -> bool {
    rules.actions().chain(rules.path_actions()).any(Action::converts)
}

/// Effects that at most remove pieces, and carry the mover or its victim to a square that follows from
/// its kind and where it is.
#[derive(Default)]
pub(super) struct Transports {
    /// By side: from where to where.
    pub steps: [Vec<(Stand, Stand)>; 2],
    pub removes: bool,
}

impl Transports {
    /// `None` if the effects can do more.
    pub fn new(rules: &Rules, routes: &Routes) -> Option<Transports> {
        let (mut all, mut carried) = (Transports::default(), None);
        for Action { operation, .. } in rules.actions() {
            match operation {
                Operation::Remove(_) => all.removes = true,
                Operation::Each { .. } => {}
                Operation::Change { field, .. } if field.shift >= Field::ROYAL.shift => {}
                Operation::Place { piece, square, .. }
                    if piece.is_slot(slot::VICTIM) && carried.is_none() =>
                {
                    carried = Some((slot::VICTIM, square));
                }
                Operation::Send { piece, square, .. } if piece.is_slot(slot::MOVER) && carried.is_none() => {
                    carried = Some((slot::MOVER, square));
                }
                operation => is_idle(operation).then_some(())?,
            }
        }
        let Some((slot, square)) = carried else { return Some(all) };
        let stands = routes.stands().filter(|it| rules.board().squares.has(it.square()));
        for (stand, side) in stands.flat_map(|stand| Side::BOTH.map(|side| (stand, side))) {
            for to in destinations(rules, (slot, square), side, stand)? {
                let kinds = routes
                    .arrivals(side, stand.kind(), to)
                    .iter()
                    .copied()
                    .chain([Stand::new(stand.kind(), to)]);
                all.steps[side as usize].extend(kinds.map(|to| (stand, to)));
            }
        }
        Some(all)
    }
}

/// Where `square` is for such a piece in `slot`, whether or not it is royal or has moved.
fn destinations(rules: &Rules, (slot, square): (u8, &Code), side: Side, stand: Stand) -> Option<Vec<Square>> {
    let piece =
        rules.attributes.is_empty().then(|| rules.setting.new_piece(SidedKind::new(stand.kind(), side)))?;
    let mut all = Vec::new();
    for flags in 0..4 {
        let piece = piece.with(Field::ROYAL, flags & 1).with(Field::UNMOVED, flags >> 1);
        let mut known = Known::nothing(&rules.setting).value(slot, piece.on(stand.square()));
        if slot == slot::MOVER {
            known = known.value(slot::US, side as i64).square(slot::TO, stand.square());
        }
        let to = known.fold(square).value()? as Square;
        all.extend((to != NOWHERE && !all.contains(&to)).then_some(to));
    }
    Some(all)
}
