//! Which moves some thread is looking into, so that another thread in the same position tries the rest first.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

use crate::engine::Move;

const SLOTS: usize = 1 << 12;

/// A claim that is lost or mistaken changes only the order of the work.
pub(super) struct Claims(Vec<AtomicU64>);

pub(super) struct Claim<'a> {
    slot: &'a AtomicU64,
    mark: u64,
}

impl Claims {
    pub fn new() -> Claims {
        Claims((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn on(&self, key: u64, mv: Move, level: usize) -> Claim<'_> {
        let mark = FxBuildHasher.hash_one((key, mv, level));
        Claim { slot: &self.0[mark as usize % SLOTS], mark }
    }
}

impl Claim<'_> {
    /// False if another thread has it.
    pub fn take(&self) -> bool {
        self.slot.swap(self.mark, Relaxed) != self.mark
    }

    pub fn release(&self) {
        self.slot.store(0, Relaxed);
    }
}
