//! The reference engine. It walks the movement graphs, runs the rules as they are written, and makes and
//! undoes every move. It consults no table and takes no shortcut, so that it can be read and trusted.

mod check;
mod draft;
mod effects;
mod legal;
mod listing;
pub(super) mod machine;
mod referee;
pub(super) mod trace;
mod walk;
mod watch;
mod world;
