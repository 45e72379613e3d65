//! Perft, divided by first move and spread over threads.

use rayon::prelude::*;

use crate::{Move, Position};

impl Position {
    /// [`perft`](Position::perft) for each legal move, on the threads of the current rayon pool.
    /// `done` is called as each move is finished.
    ///
    /// ```
    /// let position = heterodox::Variant::load("chess")?.start();
    /// let counts = position.divide(3, |_| ());
    /// assert_eq!(counts.iter().map(|(_, leaves)| leaves).sum::<u64>(), 8902);
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn divide(&self, depth: u8, done: impl Fn(Move) + Sync) -> Vec<(Move, u64)> {
        let after = |position: &Position, mv| {
            let mut next = position.clone();
            next.play_unchecked(mv);
            next
        };
        let count = |mv| {
            let next = after(self, mv);
            // Sharing out the replies too keeps all threads busy to the end.
            let leaves = match depth {
                0..=3 => next.perft(depth - 1),
                _ => {
                    next.legal_moves().into_par_iter().map(|reply| after(&next, reply).perft(depth - 2)).sum()
                }
            };
            done(mv);
            (mv, leaves)
        };
        if depth == 0 { Vec::new() } else { self.legal_moves().into_par_iter().map(count).collect() }
    }
}
