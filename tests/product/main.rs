//! The product as its users meet it: the library, the command and the docs.

mod chessv;
mod cli;
mod diagram;
mod docs;
mod ini;
mod language;
mod mutations;
mod notation;
mod properties;
mod snapshots;
mod suites;
mod support;
mod why;
mod zrf;
