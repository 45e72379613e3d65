//! Seeded play that gets to the corners of a game's rules sooner than moves at random would.

use fastrand::Rng;
use heterodox::{Error, Move, Position};

/// A game is broken off after this many half moves.
pub const MOST_PLIES: usize = 400;

#[derive(Clone, Copy)]
enum Temper {
    /// Gives each piece the same chance, so that pawns and kings get their turn.
    Fair,
    /// Captures, and so comes to the endings.
    Greedy,
    /// Leaves the king at home, and so comes to castling.
    Homely,
    /// Follows up the last move, as a capture en passant or a recapture does.
    Keen,
    /// Moves one piece about without capturing, and so runs out the move count.
    Idle,
    /// Takes its moves back, and so repeats positions.
    Wavering,
}

pub struct Player {
    rng: Rng,
    temper: Temper,
    played: Vec<Move>,
}

impl Player {
    /// The player of both sides in one of a seed's games.
    pub fn new(seed: u64, game: usize) -> Player {
        use Temper::*;
        let tempers = [Fair, Greedy, Homely, Keen, Wavering, Greedy, Fair, Idle];
        let rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ game as u64).fork();
        Player { rng, temper: tempers[game % tempers.len()], played: Vec::new() }
    }

    /// `None` if the game is over, or has gone on long enough.
    pub fn choose(&mut self, position: &Position) -> Result<Option<Move>, Error> {
        if self.played.len() == MOST_PLIES || position.try_outcome()?.is_some() {
            return Ok(None);
        }
        let mut moves = position.try_legal_moves()?;
        // The two engines list moves in different orders.
        moves.sort_unstable();
        let liked: Vec<Move> = moves.iter().copied().filter(|&mv| self.likes(position, mv)).collect();
        let whim = self.rng.u8(..if matches!(self.temper, Temper::Idle) { 200 } else { 5 }) == 0;
        let moves = if liked.is_empty() || whim { moves } else { liked };
        let pieces: Vec<&[Move]> = moves.chunk_by(|a, b| a.departure() == b.departure()).collect();
        let chosen = self.rng.choice(pieces).and_then(|piece| self.rng.choice(piece)).copied();
        self.played.extend(chosen);
        Ok(chosen)
    }

    fn likes(&self, position: &Position, mv: Move) -> bool {
        let earlier = |plies: usize| self.played.len().checked_sub(plies).map(|index| self.played[index]);
        let captures = mv.squares().skip(1).any(|square| position.piece_at(square).is_some());
        match self.temper {
            Temper::Fair => true,
            Temper::Greedy => captures,
            Temper::Homely => {
                let mover = mv.departure().and_then(|square| position.piece_at(square));
                mv.is_castling() || !mover.is_some_and(|piece| piece.is_royal())
            }
            Temper::Keen => {
                mv.is_en_passant() || earlier(1).is_some_and(|last| last.arrival() == mv.arrival())
            }
            Temper::Idle => !captures && earlier(2).is_some_and(|own| own.arrival() == mv.departure()),
            Temper::Wavering => earlier(2)
                .is_some_and(|own| (own.arrival(), own.departure()) == (mv.departure(), mv.arrival())),
        }
    }

    /// At most so many of the items, in their order.
    pub fn sample<T>(&mut self, mut items: Vec<T>, most: usize) -> Vec<T> {
        let (mut left, mut wanted) = (items.len(), most);
        items.retain(|_| {
            let is_kept = self.rng.usize(..left) < wanted;
            (left, wanted) = (left - 1, wanted - usize::from(is_kept));
            is_kept
        });
        items
    }
}

/// Plays a move that is known to be legal, and fails if the position after it passes a limit.
pub fn advance(position: &mut Position, mv: Move) -> Result<(), Error> {
    position.play_unchecked(mv);
    position.validate()
}

/// The perft counts from depth 1, for as long as the next is not expected to exceed `most`.
pub fn counts_within(position: &Position, most: u64) -> Result<Vec<u64>, Error> {
    let mut counts = vec![position.try_perft(1)?];
    let width = counts[0].max(2);
    while let Some(&last) = counts.last().filter(|_| counts.len() < 12) {
        let growth = counts.len().checked_sub(2).map_or(width, |index| last.div_ceil(counts[index].max(1)));
        if last == 0 || last.saturating_mul(growth.max(width)) > most {
            break;
        }
        counts.push(position.try_perft(counts.len() as u8 + 1)?);
    }
    Ok(counts)
}
