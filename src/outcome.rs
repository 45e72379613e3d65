//! How a game ended.

use std::fmt;

use crate::board::Side;
use crate::ir::Verdict;

/// The result of a finished game. It prints as `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner: Option<Side>,
    reason: Reason,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move has no move.
    Stalemate,
    /// A goal of the game was reached.
    Goal,
    /// The position has occurred often enough.
    Repetition,
    /// There have been too many moves without progress.
    MoveCount,
    /// The position has occurred often enough, and one side checked all the while.
    PerpetualCheck,
}

impl Outcome {
    pub(crate) fn new(side: Side, verdict: Verdict, reason: Reason) -> Outcome {
        let winner = match verdict {
            Verdict::Win => Some(side),
            Verdict::Lose => Some(side.opponent()),
            Verdict::Draw => None,
        };
        Outcome { winner, reason }
    }

    /// `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        self.winner
    }

    /// Why the game ended.
    pub fn reason(self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side as usize]))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["checkmate", "stalemate", "goal", "repetition", "move count", "perpetual check"][*self as usize],
        )
    }
}
