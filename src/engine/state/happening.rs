//! What a move does, as the notation and the explanations tell it.

use crate::board::{Piece, Square};

/// One elementary effect, for the notation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// Of the piece that has just arrived or been placed.
    Promoted(Piece),
    Placed(Piece, Square),
    Removed(Piece, Square),
    Sent {
        piece: Piece,
        from: Square,
        to: Square,
    },
    Changed {
        old: Piece,
        new: Piece,
        square: Square,
        is_mover: bool,
    },
    Buried(Piece, Square),
    Surfaced(Piece, Square),
    /// Into the hand, or out of it.
    Held(Piece, i16),
    /// A memory, by its index.
    Remembered(usize),
}
