//! Compiles expressions to closures over one width of set. What is decided once is not decided again for
//! each move: operations are picked, tests run on whole sets, and sums over squares are remembered.

mod classes;
pub(super) mod compiler;
pub(super) mod context;
mod meeting;
mod memo;
mod scalar;
mod select;
mod squares;
