//! How a game ended.

use std::fmt;

use crate::board::Side;
use crate::diagnostic::Fault;
use crate::ir::{Ending, Statement, Verdict};
use crate::{Diagnostic, Position};

/// The result of a finished game. It prints as `1-0`, `0-1` or `1/2-1/2`.
///
/// ```
/// let position = heterodox::Variant::load("chess")?.position("k7/2Q5/8/8/8/8/8/K7 b")?;
/// let outcome = position.outcome().unwrap();
/// assert_eq!((outcome.winner(), outcome.reason()), (None, heterodox::Reason::Stalemate));
/// # Ok::<(), heterodox::Error>(())
/// ```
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

impl Position {
    /// Points at the rule that has ended the game. `None` if it goes on, or if the definition leaves
    /// this ending to the default.
    ///
    /// ```
    /// let variant = heterodox::Variant::parse("variant mine extends chess { win on stalemate }")?;
    /// let rule = variant.position("7k/5Q2/6K1/8/8/8/8/8 b")?.deciding_rule().unwrap();
    /// assert_eq!(rule.place(), Some(("definition", 1, 30)));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    ///
    /// # Panics
    /// As [`outcome`](Position::outcome).
    pub fn deciding_rule(&self) -> Option<Diagnostic> {
        let (outcome, goal) = (self.outcome()?, self.insist(self.ask(|core| core.goal())));
        let wanted = match outcome.reason {
            Reason::Checkmate => Some(Ending::Checkmate),
            Reason::Stalemate => Some(Ending::Stalemate),
            Reason::Repetition => Some(Ending::Repetition),
            Reason::MoveCount => Some(Ending::MoveCount),
            Reason::PerpetualCheck => Some(Ending::PerpetualCheck),
            Reason::Goal => None,
        };
        let items = self.variant().ir().items.iter().filter(|item| match item.statement {
            Statement::Ending { ending, .. } => Some(ending) == wanted,
            Statement::Goal { verdict, .. } => goal.is_some_and(|goal| goal.1 == verdict),
            _ => false,
        });
        let spans: Vec<_> = items.map(|item| item.span).collect();
        let subject = if spans.len() > 1 { "one of these rules" } else { "this rule" };
        let fault = Fault::new(*spans.first()?, format!("{subject} ends the game: {outcome}"));
        let fault = spans[1..].iter().fold(fault, |fault, &span| fault.label(span, "or this"));
        Some(fault.advice(&self.variant().rules().sources))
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
