//! Facts that follow from a game's rules as a whole.

use crate::board::{ByForm, Field, Piece, Set, Side, Wide};
use crate::ir::Event;
use crate::rules::action::{Action, Deed, flatten};
use crate::rules::code::{Code, Known, Reads, slot};
use crate::rules::{Peril, Rules};

pub(super) fn finish(rules: &mut Rules) {
    let (mut peril, mut revives) = (Peril::RoyalCaptures, false);
    let in_trial = Known::nothing(&rules.setting).value(slot::TRIAL, 1);
    rules.has_hands = rules.drops.iter().any(|drop| drop.source.is_some());
    rules.has_walls = rules.start.text.contains('*');
    for effect in &rules.effects {
        for Action { deed, .. } in flatten(&effect.actions) {
            rules.has_double_moves |= matches!(deed, Deed::MoveAgain);
            rules.has_hands |= matches!(deed, Deed::Hand { .. });
            rules.has_walls |= matches!(deed, Deed::Place { piece, .. } if piece.value().is_some_and(|it| Piece(it as u32) == Piece::WALL));
            if deed.endangers_royals() && effect.actions.iter().any(|action| in_trial.may_act(action)) {
                peril =
                    peril.max(if effect.event == Event::Capture { Peril::Captures } else { Peril::Moves });
            }
            revives |= matches!(
                deed,
                Deed::Place { .. } | Deed::Send { .. } | Deed::Surface(_) | Deed::Change { .. }
            );
        }
    }
    (rules.peril, rules.revives) = (peril, revives);
    rules.initial_squares = initial_squares(rules);
    rules.unmoved_squares = rules.initial_squares.clone();
    for castling in Side::BOTH.iter().flat_map(|&side| &rules.castlings[side as usize]) {
        for castler in [castling.king, castling.partner] {
            rules.unmoved_squares[castler.form] |= Wide::of(castler.from);
        }
    }
}

/// The start squares of each kind of which some rule asks whether it has moved.
fn initial_squares(rules: &Rules) -> ByForm<Wide> {
    let lists = [
        &rules.borrowings,
        &rules.observation_bans,
        &rules.move_bans,
        &rules.requirements,
        &rules.preferences,
    ];
    let mut general: Vec<&Code> = lists.into_iter().flatten().map(|rule| &rule.code).collect();
    general.extend(rules.remote_captures.iter().flat_map(|(guard, rule)| [guard, &rule.code]));
    general.extend(rules.continuation.iter().flat_map(|it| [&it.model, &it.arrival]));
    general.extend(rules.actions().flat_map(|action| action.deed.codes()));
    general.extend(rules.endings.goals.iter().map(|(_, rule)| &rule.code).chain([&rules.endings.progress]));
    general.extend(rules.drops.iter().map(|drop| &drop.zone).chain(&rules.checks).chain([&rules.pass]));
    general.extend(rules.promotions.iter().flatten().map(|promotion| &promotion.guard));
    let gait_codes = |kind: usize| {
        rules.gaits[kind].iter().flat_map(|gait| gait.automaton.tests.iter().chain([&gait.guard]))
    };

    // A rule that asks about some piece other than the mover may be asking about any.
    let settled = Known::nothing(&rules.setting).field(slot::MOVER, Field::UNMOVED, 1).field(
        slot::DEPARTING,
        Field::UNMOVED,
        1,
    );
    let asks = |known: &Known, code: &Code| {
        code.reads.any(Reads::UNMOVED) && known.fold(code).reads.any(Reads::UNMOVED)
    };
    let kinds = rules.setting.kinds.len();
    let about_any =
        general.iter().copied().chain((0..kinds).flat_map(gait_codes)).any(|code| asks(&settled, code));
    ByForm::new(kinds, |form| {
        let known = Known::mover(&rules.setting, form);
        let asked = about_any
            || general.iter().copied().chain(gait_codes(form.kind().into())).any(|code| asks(&known, code));
        if asked { rules.setting.starts[form] } else { Wide::EMPTY }
    })
}
