//! The limits that only a position can pass. Passing one spoils the call that did it, and nothing else.

use super::moves::Move;
use crate::diagnostic::Fault;
use crate::rules::Rules;
use crate::rules::code::MAX_WORK;
use crate::source::Span;

/// Steps of one walk, past which a path is taken to run for ever.
pub const MAX_STEPS: u32 = 100_000;
pub const MAX_MOVES: usize = 100_000;
/// How deep `can-move` follows checks that are answered by checks.
pub const MAX_SEARCHES: u8 = 6;
/// What it costs, in terms, to try one more way of making a move, and to run an action in a loop.
pub const OPTION: usize = MAX_WORK / MAX_MOVES / 2;
pub const ACTION: usize = 30;
/// Likewise to look one move further into a turn. It also bounds how deep that goes.
pub const TURN: usize = MAX_WORK / 2500;

#[derive(Clone, Copy)]
pub enum Overrun {
    Walk(Span),
    /// A move has no room for this action's choice.
    Choices(Span),
    Work,
    Moves,
}

impl Overrun {
    pub fn fault(self, rules: &Rules) -> Fault {
        let costliest = rules.costliest.unwrap_or(rules.start.span);
        match self {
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
        }
    }
}

#[derive(Clone, Default)]
pub struct Budget {
    /// The terms that loops and choices have cost in this position.
    work: usize,
    /// The first limit that was passed. From then on all loops are left out, so that the call ends soon.
    pub overrun: Option<Overrun>,
}

impl Budget {
    /// Begins the count for another position.
    #[inline(always)]
    pub fn renew(&mut self) {
        self.work = 0;
    }

    #[cold]
    pub fn run_over(&mut self, overrun: Overrun) {
        self.overrun.get_or_insert(overrun);
    }

    /// Counts work. False if it is to be left undone.
    #[inline(always)]
    pub fn afford(&mut self, terms: usize) -> bool {
        self.work += terms;
        if self.work > MAX_WORK {
            self.run_over(Overrun::Work);
        }
        self.overrun.is_none()
    }

    /// A count of moves, or 0 if it is too high or an overrun has spoilt it.
    #[inline(always)]
    pub fn limit_count(&mut self, count: u64) -> u64 {
        if count > MAX_MOVES as u64 || self.overrun.is_some() {
            self.run_over(Overrun::Moves);
            return 0;
        }
        count
    }

    /// Likewise for the moves of a list from `start` on.
    #[inline(always)]
    pub fn limit(&mut self, moves: &mut Vec<Move>, start: usize) {
        moves.truncate(start + self.limit_count((moves.len() - start) as u64) as usize);
    }
}
