//! How far a comparison looks, and what it finds.

use heterodox::Position;

/// How much to try.
#[derive(Clone, Copy)]
pub struct Effort {
    pub depth: u8,
    pub games: usize,
    pub seed: u64,
}

/// One way in which the two disagree about a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Quarrel {
    /// They do not start from the same one.
    Start,
    /// Only the one with this index has the move.
    Move(usize, String),
    /// The move leads to different positions.
    Effect(String),
    Check,
    Result,
    /// An engine's count at this depth differs, and those of the next position do not.
    Count(u8),
}

pub struct Difference {
    /// The position in each game. An engine has none.
    pub positions: Vec<Position>,
    pub quarrel: Quarrel,
    /// The moves by which the search came to it.
    pub line: Vec<String>,
    /// Whether it also shows without those moves, in which case needless pieces were taken off.
    pub is_shrunk: bool,
}

/// The difference, or else how many positions were compared.
pub type Finding = Result<u64, Box<Difference>>;
