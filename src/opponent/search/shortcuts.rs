//! Which of the search's shortcuts a game's rules leave sound.

use crate::board::Field;
use crate::ir::Verdict;
use crate::opponent::evaluation::model::Model;
use crate::rules::action::{Action, Operation};
use crate::rules::code::Op;

#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    /// Having the move is seldom a burden, and a turn is one move, so passing shows the least that a side can get.
    pub null_move: bool,
    /// A side may decline to capture, so the evaluation is near what it can get.
    pub standing: bool,
    /// A quiet move changes the evaluation little, so it can be left out where the score is far from a bound.
    pub futility: bool,
    /// A capture takes one piece and leaves the captor in its place, so exchanges can be counted.
    pub exchanges: bool,
    /// A quiet move may take pieces by its effects, so only making it tells whether it is quiet.
    pub hidden_captures: bool,
    /// A quiet move may win at once, so fewer of them are left out.
    pub quiet_wins: bool,
}

impl Shortcuts {
    pub fn of(model: &Model) -> Shortcuts {
        let rules = model.variant.rules();
        let standing = rules.preferences.is_empty() && !model.is_giveaway();
        let futility = standing && !model.converts;
        let removes =
            |action: &Action| matches!(&action.operation, Operation::Remove(it) if it.op != Op::Walls);
        let keeps_pieces = |action: &Action| match &action.operation {
            Operation::Change { field, .. } => ![Field::KIND, Field::SIDE].contains(field),
            Operation::Remember { .. } | Operation::Note { .. } | Operation::If { .. } => true,
            Operation::Hand { .. } => true,
            _ => false,
        };
        Shortcuts {
            null_move: futility
                && rules.setting.players.is_none()
                && !rules.has_double_moves
                && rules.endings.checkmate == Verdict::Lose,
            standing,
            futility,
            exchanges: standing
                && rules.actions().all(keeps_pieces)
                && rules.setting.neutral.is_none()
                && !rules.effects_capture
                && rules.continuation.is_none()
                && rules.borrowings.is_empty()
                && rules.capture_origins.is_empty()
                && rules.observation_bans.is_empty(),
            hidden_captures: rules.effects_capture || rules.quiet_actions().any(removes),
            quiet_wins: !rules.endings.goals.is_empty()
                || rules.endings.rulings.iter().any(|it| {
                    it.ending.is_none() && matches!(it.verdict, Some(Verdict::Win | Verdict::Lose))
                }),
        }
    }
}
