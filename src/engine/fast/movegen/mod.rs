//! Compiles effects, and finds checks, legal moves and mates.
//!
//! A move is settled at the first of these levels that can tell: with all the moves of its kind (`bulk`),
//! with those of its piece (`legal`), or by making it (`making`).

mod bulk;
mod check;
mod class;
pub(in crate::engine) mod generator;
mod groups;
mod legal;
mod listing;
mod making;
mod mate;
mod movers;
mod neutral;
mod preference;
mod program;
mod queries;
mod replies;
mod report;
mod risk;
mod safety;
mod side;
mod sink;
mod summary;
