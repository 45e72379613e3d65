//! Perft: on one thread, or divided by first move and spread over threads.

use rayon::prelude::*;

use crate::diagnostic::Fault;
use crate::{Error, Move, Position};

impl Position {
    /// The number of sequences of exactly `depth` legal moves, counted on this thread.
    ///
    /// # Panics
    /// With the diagnostic, if a position on the way passes a [limit](Position#limits).
    pub fn perft(&self, depth: u8) -> u64 {
        self.insist(self.count(depth))
    }

    /// As [`perft`](Position::perft).
    ///
    /// # Errors
    /// If a position on the way passes a [limit](Position#limits).
    pub fn try_perft(&self, depth: u8) -> Result<u64, Error> {
        self.reported(self.count(depth))
    }

    /// [`perft`](Position::perft) for each legal move, on the threads of the current rayon pool.
    /// `done` is called as each move is finished.
    ///
    /// ```
    /// let position = heterodox::Variant::load("chess")?.start();
    /// let counts = position.divide(3, |_| ());
    /// assert_eq!(counts.iter().map(|(_, leaves)| leaves).sum::<u64>(), 8902);
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    ///
    /// # Panics
    /// As [`perft`](Position::perft).
    pub fn divide(&self, depth: u8, done: impl Fn(Move) + Sync) -> Vec<(Move, u64)> {
        self.insist(self.count_by_move(depth, done))
    }

    /// As [`divide`](Position::divide).
    ///
    /// # Errors
    /// As [`try_perft`](Position::try_perft).
    pub fn try_divide(&self, depth: u8, done: impl Fn(Move) + Sync) -> Result<Vec<(Move, u64)>, Error> {
        self.reported(self.count_by_move(depth, done))
    }

    fn count(&self, depth: u8) -> Result<u64, Fault> {
        self.ask(|core| core.perft(depth.into()))
    }

    fn count_by_move(&self, depth: u8, done: impl Fn(Move) + Sync) -> Result<Vec<(Move, u64)>, Fault> {
        let after = |position: &Position, mv| {
            let mut next = position.clone();
            next.play_unchecked(mv);
            next
        };
        let count = |mv| {
            let next = after(self, mv);
            // Sharing out the replies too keeps all threads busy to the end.
            let leaves = match depth {
                0..=3 => next.count(depth - 1),
                _ => next.list()?.into_par_iter().map(|reply| after(&next, reply).count(depth - 2)).sum(),
            }?;
            done(mv);
            Ok((mv, leaves))
        };
        if depth == 0 { Ok(Vec::new()) } else { self.list()?.into_par_iter().map(count).collect() }
    }
}
