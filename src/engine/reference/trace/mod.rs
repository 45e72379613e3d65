//! Explains a move, legal or not, by the referee's own steps.

mod path;
mod special;
pub(in crate::engine) mod steps;
mod words;
