//! The transposition table that all threads share. It starts small, and grows up to its limit.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Two lengths, whose meaning the kind of play gives. The second says how much work the entry saves.
pub(super) type Entry = [u8; 2];

/// An entry takes the place of a key's low bits. They are part of the bucket's index, so all 64 count.
const ENTRY_BITS: u32 = 16;
const ENTRY_MASK: u64 = (1 << ENTRY_BITS) - 1;
const WAYS: usize = 4;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

pub(super) struct Slots {
    buckets: Vec<Bucket>,
    filled: AtomicUsize,
}

pub(super) struct Table {
    current: Mutex<Arc<Slots>>,
    most_buckets: usize,
}

impl Table {
    /// `None` if even the smallest table is too large.
    pub fn new(bytes: usize) -> Option<Table> {
        let most_buckets = bytes / size_of::<Bucket>();
        let slots = (most_buckets >= 1 << ENTRY_BITS).then(|| Slots::new(1 << ENTRY_BITS))??;
        Some(Table { current: Mutex::new(Arc::new(slots)), most_buckets })
    }

    /// The slots to use from now on, for a thread that has added some entries since it last asked.
    pub fn slots(&self, added: usize) -> Arc<Slots> {
        self.grown(&mut self.current.lock().unwrap_or_else(PoisonError::into_inner), added)
    }

    /// Likewise, or `None` while another thread has them. To go on with the old ones loses a few entries,
    /// which costs less than waiting for the table to grow.
    pub fn slots_if_ready(&self, added: usize) -> Option<Arc<Slots>> {
        Some(self.grown(&mut *self.current.try_lock().ok()?, added))
    }

    fn grown(&self, current: &mut Arc<Slots>, added: usize) -> Arc<Slots> {
        let size = current.buckets.len();
        if current.filled.fetch_add(added, Relaxed) > size * WAYS / 2 {
            // The old slots and the new are both alive while the entries move.
            let larger = [4 * size, 2 * size].into_iter().filter(|larger| larger + size <= self.most_buckets);
            if let Some(larger) = larger.filter_map(Slots::new).next() {
                current.copy_to(&larger);
                *current = Arc::new(larger);
            }
        }
        current.clone()
    }
}

impl Slots {
    fn new(size: usize) -> Option<Slots> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(size).ok()?;
        buckets.resize_with(size, Bucket::default);
        Some(Slots { buckets, filled: AtomicUsize::new(0) })
    }

    fn copy_to(&self, other: &Slots) {
        let mut filled = 0;
        for (index, bucket) in (0..).zip(&self.buckets) {
            for word in bucket.0.iter().map(|slot| slot.load(Relaxed)).filter(|&word| word != 0) {
                filled += usize::from(other.put(word & !ENTRY_MASK | index & ENTRY_MASK, entry(word)));
            }
        }
        other.filled.store(filled, Relaxed);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        &self.buckets[key as usize & (self.buckets.len() - 1)].0
    }

    /// Zeros for a position that is not there.
    #[inline]
    pub fn get(&self, key: u64) -> Entry {
        let mut words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        words.find(|word| (word ^ key) & !ENTRY_MASK == 0).map_or([0; 2], entry)
    }

    /// Reads each key's bucket without a branch, so that the reads go on side by side.
    #[inline]
    pub fn touch(&self, keys: &[u64]) {
        std::hint::black_box(keys.iter().fold(0, |all, &key| all ^ self.bucket(key)[0].load(Relaxed)));
    }

    /// Returns whether it took an empty slot.
    #[inline]
    pub fn put(&self, key: u64, new: Entry) -> bool {
        let worth = |word: u64| if (word ^ key) & !ENTRY_MASK == 0 { 0 } else { 1 + (word & ENTRY_MASK) };
        let bucket = self.bucket(key);
        let slot = bucket.iter().min_by_key(|slot| worth(slot.load(Relaxed))).unwrap_or(&bucket[0]);
        let was_empty = slot.load(Relaxed) == 0;
        slot.store(key & !ENTRY_MASK | u64::from(u16::from_le_bytes(new)), Relaxed);
        was_empty
    }
}

fn entry(word: u64) -> Entry {
    (word as u16).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grows_within_its_limit_and_keeps_its_entries() {
        let table = Table::new(12 << 20).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let (precious, mut slots) = (random.u64(..), table.slots(0));
        slots.put(precious, [3, 200]);
        for _ in 0..2000 {
            let added = (0..1000).filter(|_| slots.put(random.u64(..), [1, 1])).count();
            slots = table.slots(added);
        }
        assert_eq!(slots.buckets.len() * size_of::<Bucket>(), 8 << 20);
        assert_eq!(slots.get(precious), [3, 200]);
        assert_eq!(slots.get(precious ^ 1), [0, 0]);
        assert!(Table::new(1 << 20).is_none());
    }
}
