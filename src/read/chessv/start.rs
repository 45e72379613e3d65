//! A start position.

use crate::board::{Side, file_name};
use crate::source::Span;

/// A file and a rank, from 0.
pub(super) type Square = (usize, usize);

pub(super) struct Start {
    /// The piece type on each square, rank by rank from the first.
    pub ranks: Vec<Vec<Option<(usize, Side)>>>,
    pub turn: String,
    /// The letters of the castling rights; without them, all.
    pub rights: Option<String>,
    pub clocks: String,
    pub span: Span,
}

impl Start {
    pub fn at(&self, (file, rank): Square) -> Option<(usize, Side)> {
        *self.ranks.get(rank)?.get(file)?
    }

    pub fn has(&self, piece: usize) -> bool {
        self.ranks.iter().flatten().flatten().any(|man| man.0 == piece)
    }
}

pub(super) fn square_name((file, rank): Square) -> String {
    format!("{}{}", file_name(file), rank + 1)
}
