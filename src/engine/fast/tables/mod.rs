//! Compiles the movement graphs: to masks and tables where a path asks only which squares are occupied, and
//! to a flat graph where it asks more. The same tables, reversed, say who attacks a square.

pub(super) mod attacks;
mod block;
mod borrowing;
mod flat_graph;
mod guarded;
pub(super) mod kind;
pub(super) mod lines;
pub(super) mod lookup;
pub(in crate::engine) mod movements;
mod obstacles;
mod path_graph;
pub(super) mod promotions;
pub(super) mod routes;
pub(super) mod shifts;
pub(super) mod threats;
pub(super) mod walker;
mod watchers;
