//! Facts that follow from a game's rules as a whole.

use crate::board::{BySidedKind, Field, NOWHERE, Piece, Set, Side, Wide};
use crate::ir::{Event, Mark, Phase};
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::automaton::{Act, State};
use crate::rules::code::{Code, Known, Op, Reads, Type, slot};
use crate::rules::{Castler, Castling, CheckBy, Memory, Movement, PASSED_BEFORE, Rules};

pub(super) fn finish(rules: &mut Rules) {
    let (mut check_by, mut revives) = (CheckBy::RoyalCaptures, false);
    let in_trial = Known::nothing(&rules.setting).value(slot::TRIAL, 1);
    let kinds = (0..).zip(&rules.movements);
    rules.droppers = kinds
        .filter(|(_, movements)| movements.iter().any(|movement| movement.drops))
        .map(|it| it.0)
        .collect();
    rules.has_hands = rules.drops.iter().any(|drop| drop.source.is_some()) || !rules.droppers.is_empty();
    rules.has_walls = rules.start.text.contains('*');
    for effect in &rules.effects {
        for Action { operation, .. } in flatten(&effect.actions) {
            rules.has_double_moves |= matches!(operation, Operation::MoveAgain);
            rules.has_hands |= matches!(operation, Operation::Hand { .. });
            rules.has_walls |= matches!(operation, Operation::Place { piece, .. } if piece.value().is_some_and(|it| Piece(it as u32) == Piece::WALL));
            if operation.endangers_royals() && effect.actions.iter().any(|action| in_trial.may_act(action)) {
                check_by = check_by.max(if effect.event == Event::Capture {
                    CheckBy::Captures
                } else {
                    CheckBy::Moves
                });
            }
            revives |= match operation {
                Operation::Change { field, .. } => field.shift < Field::DECLARED,
                _ => matches!(
                    operation,
                    Operation::Place { .. } | Operation::Send { .. } | Operation::Surface { .. }
                ),
            };
        }
    }
    // What an elimination places may be a wall, or unmoved.
    let places = |it: &Action| matches!(it.operation, Operation::Place { .. } | Operation::Send { .. });
    let refills = rules.eliminations.iter().flat_map(|it| flatten(&it.1)).any(places);
    (rules.has_walls, revives) = (rules.has_walls || refills, revives || refills);
    revives |= rules
        .path_actions()
        .any(|action| matches!(action.operation, Operation::Change { field: Field::UNMOVED, .. }));
    (rules.check_by, rules.revives) = (check_by, revives);
    let rewrites = |it: &Action| {
        matches!(it.operation, Operation::Change { .. } | Operation::Place { .. } | Operation::Send { .. })
    };
    let has_mark = |mark| {
        let mut states = rules.movements.iter().flatten().flat_map(|it| &it.automaton.states);
        states.any(|state: &State| {
            let mut acts = state.steps.iter().map(|it| &it.0).chain(state.landings.iter().map(|it| &it.0));
            acts.any(|acts| acts.contains(&Act::Mark(mark)))
        })
    };
    let keeps_trails = (rules.has_double_moves || rules.setting.players.is_some()) && has_mark(Mark::Trail);
    rules.paths_rewrite = rules.path_actions().any(rewrites) || has_mark(Mark::Unload);
    if keeps_trails {
        // A turn seldom has more double steps than the board has files.
        rules.passing_slots =
            rules.setting.players.as_ref().map_or(rules.board().files.min(16), |it| it.0.len()) as u8;
        let slot =
            Memory { name: PASSED_BEFORE.to_owned(), ty: Type::Number, field: None, side: None, initial: 0 };
        rules.memories.extend(std::iter::repeat_n(slot, rules.passing_slots.into()));
    }
    let captures = rules.actions().any(|it| matches!(it.operation, Operation::Capture(_)));
    let asks = |code: &Code| captures && code.reads.slot(slot::VICTIM);
    let late =
        rules.effects.iter().filter(|it| it.phase != Phase::Removal).flat_map(|it| flatten(&it.actions));
    let effects_ask = late
        .flat_map(|it| it.operation.codes())
        .chain(rules.requirements.iter().map(|it| &it.code))
        .chain(rules.promotions.iter().flatten().map(|it| &it.guard))
        .any(asks);
    rules.bans_ask_victims =
        rules.move_bans.iter().any(|it| asks(&it.code)) || (captures && !rules.observation_bans.is_empty());
    (rules.effects_capture, rules.effects_ask_victims) = (captures, effects_ask);
    rules.promotion_changes_royalty = promotion_changes_royalty(rules);
    let codes =
        || general_codes(rules).into_iter().chain(rules.movements.iter().flatten().flat_map(movement_codes));
    let recalls = codes().any(|code| code.reads.any(Reads::LAST_MOVE));
    let observes = codes().any(|code| code.has(&|it| matches!(it.op, Op::Watchers(_) | Op::Watched(_))));
    (rules.recalls, rules.observes) = (recalls, observes);
    let on_any_move = rules.effects.iter().filter(|it| it.event != Event::Capture);
    let waiting = on_any_move.flat_map(|it| flatten(&it.actions)).filter_map(|it| match it.operation {
        Operation::Remember { memory, .. } if rules.memories[memory].ty == Type::Piece => Some(memory),
        _ => None,
    });
    rules.waiting_pieces = waiting.collect();
    rules.initial_squares = initial_squares(rules);
    let by_paths = rules.castlings.iter().all(Vec::is_empty);
    rules.rights =
        if by_paths { Side::BOTH.map(|side| implied_rights(rules, side)) } else { rules.castlings.clone() };
    rules.unmoved_squares = rules.initial_squares.clone();
    for castling in Side::BOTH.iter().flat_map(|&side| &rules.castlings[side as usize]) {
        for castler in [castling.king, castling.partner] {
            rules.unmoved_squares[castler.sided] |= Wide::of(castler.from);
        }
    }
}

fn promotion_changes_royalty(rules: &Rules) -> bool {
    let is_royal = |kind: usize| rules.setting.kinds[kind].royal;
    let mut lines =
        rules.promotions.iter().enumerate().flat_map(|(kind, lines)| lines.iter().map(move |it| (kind, it)));
    lines.any(|(kind, line)| is_royal(kind) || line.choices.iter().any(|&it| is_royal(it.into())))
        || rules.path_actions().any(|it| matches!(it.operation, Operation::Change { field: Field::KIND, .. }))
}

/// A lone piece whose path moves a second one has the look of a king that castles. Its partners are
/// the outermost pieces of its rank, and if possible those of which it matters whether they have moved.
fn implied_rights(rules: &Rules, side: Side) -> Vec<Castling> {
    let (starts, board) = (&rules.setting.starts, rules.board());
    let starters = || starts.iter().filter(move |(sided, _)| sided.side() == side);
    let sends = |movement: &&Movement| {
        movement.actions().any(|action| matches!(action.operation, Operation::Send { .. }))
    };
    let mut kings = starters().filter(|(_, squares)| squares.len() == 1).filter_map(|(sided, squares)| {
        let movement = rules.movements[usize::from(sided.kind())].iter().find(sends)?;
        Some((Castler { sided, from: squares.first(), to: NOWHERE }, movement.span))
    });
    let (Some((king, span)), None) = (kings.next(), kings.next()) else { return Vec::new() };
    let partner = |wing: i64| {
        let all = starters().flat_map(|(sided, squares)| squares.squares().map(move |from| (sided, from)));
        let on_wing =
            all.filter(|&(_, from)| matches!(board.vector(king.from, from), (right, 0) if right * wing > 0));
        let (sided, from) = on_wing.max_by_key(|&(sided, from)| {
            (rules.initial_squares[sided].has(from), from.abs_diff(king.from))
        })?;
        Some(Castling {
            king,
            partner: Castler { sided, from, to: NOWHERE },
            clear: Wide::EMPTY,
            crossed: Vec::new(),
            span,
        })
    };
    [1, -1].into_iter().filter_map(partner).collect()
}

fn movement_codes(movement: &Movement) -> impl Iterator<Item = &Code> {
    let blocks = movement.actions().flat_map(|action| action.operation.codes());
    movement.automaton.glossary.tests.iter().chain([&movement.guard]).chain(blocks)
}

/// Every expression that is not part of a movement.
fn general_codes(rules: &Rules) -> Vec<&Code> {
    let lists = [
        &rules.borrowings,
        &rules.observation_bans,
        &rules.move_bans,
        &rules.requirements,
        &rules.questions,
        &rules.checks,
    ];
    let mut general: Vec<&Code> = lists.into_iter().flatten().map(|rule| &rule.code).collect();
    general.extend(rules.preferences.iter().map(|it| &it.code));
    general.extend(rules.capture_origins.iter().flat_map(|(guard, rule)| [guard, &rule.code]));
    general.extend(rules.continuation.iter().flat_map(|it| [&it.model, &it.arrival]));
    general.extend(rules.actions().flat_map(|action| action.operation.codes()));
    general.extend(rules.endings.goals.iter().map(|(_, rule)| &rule.code).chain([&rules.endings.progress]));
    general.extend(rules.drops.iter().map(|drop| &drop.zone).chain([&rules.pass]));
    general.extend(rules.promotions.iter().flatten().map(|promotion| &promotion.guard));
    general
}

/// The start squares of each kind of which some rule asks whether it has moved.
fn initial_squares(rules: &Rules) -> BySidedKind<Wide> {
    let general = general_codes(rules);
    let movement_codes = |kind: usize| rules.movements[kind].iter().flat_map(movement_codes);

    let kinds = rules.setting.kinds.len();
    let (mut questions, asks) = (Vec::new(), |code: &&Code| code.reads.any(Reads::UNMOVED));
    for code in general.iter().copied().chain((0..kinds).flat_map(movement_codes)).filter(asks) {
        let mut subjects = Vec::new();
        bystanders(code, &mut subjects);
        questions.extend(subjects.into_iter().map(|subject| isolated(code, subject)));
    }
    BySidedKind::new(kinds, |sided| {
        let as_mover = Known::mover(&rules.setting, sided);
        let as_bystander = Known::nothing(&rules.setting).sided_kind(slot::SUBJECT, sided);
        let own = general.iter().copied().chain(movement_codes(sided.kind().into())).filter(asks);
        let asked = own
            .map(|code| as_mover.fold(code))
            .any(|code| asks_about(&code, &[slot::MOVER, slot::DEPARTING]))
            || questions.iter().any(|code| asks_about(&as_bystander.fold(code), &[slot::SUBJECT]));
        if asked { rules.setting.starts[sided] } else { Wide::EMPTY }
    })
}

fn asks_about(code: &Code, slots: &[u8]) -> bool {
    let is_question =
        code.op == Op::Field(Field::UNMOVED) && slots.iter().any(|&slot| code.args[0].is_slot(slot));
    is_question || code.args.iter().any(|arg| asks_about(arg, slots))
}

/// The pieces other than the mover of which an expression asks whether they have moved.
fn bystanders<'a>(code: &'a Code, found: &mut Vec<&'a Code>) {
    if code.op == Op::Field(Field::UNMOVED) {
        let piece = &code.args[0];
        found.extend(
            (!piece.is_slot(slot::MOVER) && !piece.is_slot(slot::DEPARTING) && !found.contains(&piece))
                .then_some(piece),
        );
    }
    code.args.iter().for_each(|arg| bystanders(arg, found));
}

/// The expression with one piece in a slot of its own, so that its kind can be taken as known.
fn isolated(code: &Code, piece: &Code) -> Code {
    if code == piece {
        return Code::slot(slot::SUBJECT, piece.ty);
    }
    Code::new(code.op.clone(), code.ty, code.args.iter().map(|arg| isolated(arg, piece)).collect::<Vec<_>>())
}
