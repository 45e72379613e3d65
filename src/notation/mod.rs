//! Positions and moves as text.

pub(crate) mod attempt;
pub(crate) mod coordinates;
pub(crate) mod fen;
pub(crate) mod long;
mod pgn;
pub(crate) mod san;
mod zillions;
mod zsg;

pub use pgn::Pgn;
