//! The moves that led to a position. Clones share all but the latest, so a long game is as cheap to copy
//! as a short one.

use std::sync::Arc;

use crate::engine::Move;
use crate::notation::fen::Clocks;

/// The half moves in one shared stretch.
const STRETCH: usize = 32;
const BUCKETS: usize = 1024;
/// A search goes to and fro among the latest moves, so these are counted only once more follow.
const MOST_UNCOUNTED: usize = 6;

/// A move, and what was so before it.
#[derive(Clone, Copy)]
pub(super) struct Ply {
    pub mv: Move,
    pub clocks: Clocks,
    pub placement: u64,
}

struct Stretch {
    plies: Vec<Ply>,
    before: Option<Arc<Stretch>>,
}

pub(super) struct Past {
    /// Up to two stretches, so that a search which goes to and fro does not share and unshare at each move.
    latest: Vec<Ply>,
    shared: Option<Arc<Stretch>>,
    shared_plies: usize,
    /// How many of the positions have placements with each value of the low bits. Most positions are new,
    /// and this shows so without a look through them all. A count that reaches its top stays there.
    counts: Box<[u8; BUCKETS]>,
    uncounted: usize,
}

impl Past {
    pub fn new() -> Past {
        Past {
            latest: Vec::new(),
            shared: None,
            shared_plies: 0,
            counts: Box::new([0; BUCKETS]),
            uncounted: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.shared_plies + self.latest.len()
    }

    #[inline(always)]
    pub fn push(&mut self, ply: Ply) {
        if self.latest.len() == 2 * STRETCH {
            self.share();
        }
        if self.uncounted == MOST_UNCOUNTED {
            let count = &mut self.counts
                [self.latest[self.latest.len() - MOST_UNCOUNTED].placement as usize % BUCKETS];
            *count = count.saturating_add(1);
        } else {
            self.uncounted += 1;
        }
        self.latest.push(ply);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Ply> {
        if self.latest.is_empty() {
            self.unshare();
        }
        let ply = self.latest.pop()?;
        if self.uncounted == 0 {
            let count = &mut self.counts[ply.placement as usize % BUCKETS];
            *count -= u8::from(*count < u8::MAX);
        } else {
            self.uncounted -= 1;
        }
        Some(ply)
    }

    #[cold]
    fn share(&mut self) {
        let plies = self.latest.drain(..STRETCH).collect();
        self.shared = Some(Arc::new(Stretch { plies, before: self.shared.take() }));
        self.shared_plies += STRETCH;
    }

    #[cold]
    fn unshare(&mut self) {
        let Some(stretch) = self.shared.take() else { return };
        self.latest.extend(&stretch.plies);
        self.shared = stretch.before.clone();
        self.shared_plies -= STRETCH;
    }

    /// The latest first.
    pub fn backwards(&self) -> impl Iterator<Item = &Ply> {
        let stretches = std::iter::successors(self.shared.as_deref(), |it| it.before.as_deref());
        self.latest.iter().rev().chain(stretches.flat_map(|it| it.plies.iter().rev()))
    }

    /// False if the placement has surely not occurred so many times.
    #[inline(always)]
    pub fn may_have(&self, placement: u64, times: u32) -> bool {
        let latest =
            self.latest[self.latest.len() - self.uncounted..].iter().filter(|it| it.placement == placement);
        u32::from(self.counts[placement as usize % BUCKETS]) + latest.count() as u32
            >= times.min(u8::MAX.into())
    }
}

impl Clone for Past {
    fn clone(&self) -> Past {
        // A clone is mostly made to play one more move on.
        let mut latest = Vec::with_capacity(self.latest.len() + 1);
        latest.extend(&self.latest);
        Past { latest, shared: self.shared.clone(), counts: self.counts.clone(), ..*self }
    }
}

/// One by one, since a very long game would overflow the stack.
impl Drop for Stretch {
    fn drop(&mut self) {
        while let Some(mut stretch) = self.before.take().and_then(Arc::into_inner) {
            self.before = stretch.before.take();
        }
    }
}
