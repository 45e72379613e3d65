//! A game as the earlier stages leave it.

use crate::board::BySidedKind;
use crate::graph::MovementGraph;
use crate::rules::Rules;

/// A game's rules and graphs, as both engines use them.
pub(crate) struct Compiled {
    pub rules: Rules,
    pub graphs: BySidedKind<MovementGraph>,
}
