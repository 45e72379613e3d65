//! The limits that only a position can pass. Once one has, the game says so from then on.

use std::sync::atomic::Ordering::Relaxed;

use super::referee::Referee;
use super::{Compiled, Move};
use crate::board::Set;
use crate::diagnostic::Fault;
use crate::rules::code::MAX_WORK;
use crate::source::Span;

/// Steps of one walk, past which a path is taken to run for ever.
pub(super) const MAX_STEPS: u32 = 100_000;
pub(super) const MAX_MOVES: usize = 100_000;
/// What it costs, in terms, to try one more way of making a move, and to run an action in a loop.
pub(super) const OPTION: usize = MAX_WORK / MAX_MOVES / 2;
pub(super) const ACTION: usize = 30;
/// What a position may still cost after an overrun, so that a search comes to its end.
const TRIFLE: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Overrun {
    Walk(Span),
    /// A move has no room for this action's choice.
    Choices(Span),
    Work,
    Moves,
}

impl Compiled {
    pub fn overrun(&self) -> Option<Fault> {
        let is_unprepared = self.rules.setting.work.load(Relaxed) > MAX_WORK;
        let costliest = self.rules.costliest.unwrap_or(self.rules.start.span);
        Some(match self.overrun.get().copied().or(is_unprepared.then_some(Overrun::Work))? {
            Overrun::Walk(span) => {
                Fault::new(span, "this movement runs past its limits in a position").help(format!(
                    "a walk may take {MAX_STEPS} steps, and give {} different moves to one square",
                    Move::MAX_SCRIPTS
                ))
            }
            Overrun::Choices(span) => Fault::new(span, "this is one choice too many in a position")
                .help("a move can carry two choices besides its promotion"),
            Overrun::Work => Fault::new(costliest, "the rules take too long for one position").help(format!(
                "their loops may go through {MAX_WORK} terms, and their choices give {} ways to move",
                MAX_WORK / OPTION
            )),
            Overrun::Moves => Fault::new(costliest, format!("a position has more than {MAX_MOVES} moves")),
        })
    }
}

impl<S: Set> Referee<'_, S> {
    #[cold]
    pub fn run_over(&self, overrun: Overrun) {
        self.game.overrun.get_or_init(|| overrun);
    }

    /// Counts work on this position. False if it is to be left undone.
    #[inline(always)]
    pub fn afford(&mut self, terms: usize) -> bool {
        self.work += terms;
        !self.is_spent()
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.work > TRIFLE && self.must_stop()
    }

    #[cold]
    fn must_stop(&self) -> bool {
        if self.work > MAX_WORK {
            self.run_over(Overrun::Work);
        }
        self.game.overrun.get().is_some()
    }
}
