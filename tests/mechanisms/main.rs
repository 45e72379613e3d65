//! The mechanisms of the language, each on both engines and through `convert`.

mod boards;
mod kinds;
mod neutral;
mod parameters;
mod paths;
mod queries;
mod selection;
mod sides;
mod support;
mod turns;
mod victims;
