//! Squares and pieces as the library's users see them.

use super::{KindName, Side};

/// A square of one variant's board. [`Variant::square`](crate::Variant::square) finds one by name.
///
/// ```
/// let chess = heterodox::Variant::load("chess")?;
/// assert_eq!(chess.square("e4"), chess.square_at(4, 3));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(crate) super::Square);

/// A piece on the board.
///
/// ```
/// let chess = heterodox::Variant::load("chess")?;
/// let start = chess.start();
/// let piece = start.piece_at(chess.square("b8").unwrap()).unwrap();
/// assert_eq!((piece.kind(), piece.letter(), piece.side()), ("knight", "N", heterodox::Side::Black));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub(crate) kind: &'a KindName,
    pub(crate) piece: super::Piece,
}

impl<'a> Piece<'a> {
    /// The name of its kind, such as `rook`.
    pub fn kind(self) -> &'a str {
        &self.kind.name
    }

    /// The letter or letters of its kind, in capitals.
    pub fn letter(self) -> &'a str {
        &self.kind.letter
    }

    /// Whose piece it is.
    pub fn side(self) -> Side {
        self.piece.side()
    }

    /// Whether it may not be left in check.
    pub fn is_royal(self) -> bool {
        self.piece.is_royal()
    }
}
