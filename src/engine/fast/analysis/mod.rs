//! What the rules can do to a class of moves. It works on expressions alone, and needs no position.

pub(super) mod changes;
pub(super) mod footprint;
pub(super) mod plan;
pub(super) mod risk;
