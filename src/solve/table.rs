//! The transposition table that all threads share. It starts small, and doubles in place up to its limit.

use std::iter::successors;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use zerocopy::FromBytes;

use super::memory::Memory;

/// Two lengths, whose meaning the kind of play gives. The second says how much work the entry saves.
pub(super) type Entry = [u8; 2];

/// An entry takes the place of a key's low bits. They are part of the bucket's index, so all 64 count.
const ENTRY_BITS: u32 = 16;
const ENTRY_MASK: u64 = (1 << ENTRY_BITS) - 1;
const WAYS: usize = 4;
/// The buckets of the smallest table, and so many are added at a time.
const STEP: usize = 1 << ENTRY_BITS;

type Bucket = [AtomicU64; WAYS];

/// Memory for the largest table.
pub(super) struct Room(Memory);

/// Threads race freely. Whatever a slot holds is true of its key, so a race can only lose an entry.
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    /// How many buckets are in use.
    size: AtomicUsize,
    /// The first bucket that no thread has begun to fill from its twin in the lower half.
    unfilled: AtomicUsize,
    entries: AtomicUsize,
}

/// The buckets in use, as a thread last saw them.
#[derive(Clone, Copy)]
pub(super) struct Slots<'a>(&'a [Bucket]);

impl Room {
    /// As much of `bytes` as the system grants. `None` if even the smallest table is too large.
    pub fn new(bytes: usize) -> Option<Room> {
        let most = 1usize << bytes.checked_ilog2()?;
        let sizes = successors(Some(most), |size| Some(size / 2));
        sizes.take_while(|&size| size >= STEP * size_of::<Bucket>()).find_map(Memory::zeroed).map(Room)
    }

    pub fn table(&mut self) -> Option<Table<'_>> {
        let buckets = <[Bucket]>::mut_from_bytes(self.0.bytes()).ok()?;
        Some(Table { buckets, size: STEP.into(), unfilled: STEP.into(), entries: 0.into() })
    }
}

impl<'a> Table<'a> {
    /// The slots to use from now on, for a thread that has added some entries since it last asked. If
    /// the table is growing, each thread that asks takes a share of that work.
    pub fn slots(&self, added: usize) -> Slots<'a> {
        let (size, entries) = (self.size.load(Relaxed), self.entries.fetch_add(added, Relaxed));
        if entries > size * WAYS / 2 && size < self.buckets.len() {
            self.size.fetch_max(2 * size, Relaxed);
        }
        let size = self.size.load(Relaxed);
        let next = |first: usize| (first < size).then_some(first + STEP);
        while let Ok(first) = self.unfilled.fetch_update(Relaxed, Relaxed, next) {
            self.fill(first);
        }
        Slots(&self.buckets[..size])
    }

    /// Moves up the entries whose keys have the bit that the index has gained.
    fn fill(&self, first: usize) {
        let half = 1 << first.ilog2();
        for (upper, lower) in self.buckets[first..first + STEP].iter().zip(&self.buckets[first - half..]) {
            for (upper, lower) in upper.iter().zip(lower) {
                let word = lower.load(Relaxed);
                let moved = if word & half as u64 == 0 { 0 } else { word };
                upper.store(moved, Relaxed);
                lower.store(word ^ moved, Relaxed);
            }
        }
    }
}

impl Slots<'_> {
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    /// Whether it has grown, and so no longer fits in a near cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.0.len() > STEP
    }

    /// Zeros for a position that is not there.
    #[inline]
    pub fn get(&self, key: u64) -> Entry {
        let mut words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        words.find(|word| (word ^ key) & !ENTRY_MASK == 0).map_or([0; 2], |word| (word as u16).to_le_bytes())
    }

    /// Reads each key's bucket without a branch, so that the reads go on side by side.
    #[inline]
    pub fn touch(&self, keys: impl Iterator<Item = u64>) {
        std::hint::black_box(keys.fold(0, |all, key| all ^ self.bucket(key)[0].load(Relaxed)));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grows_within_its_limit_and_keeps_its_entries() {
        let mut room = Room::new(12 << 20).unwrap();
        let (table, mut random) = (room.table().unwrap(), fastrand::Rng::with_seed(1));
        let (precious, mut slots) = ([(); 100].map(|()| random.u64(..)), table.slots(0));
        assert!(precious.iter().all(|&key| slots.put(key, [3, 200])));
        for _ in 0..2000 {
            let added = (0..1000).filter(|_| slots.put(random.u64(..), [1, 1])).count();
            slots = table.slots(added);
        }
        assert_eq!(size_of_val(slots.0), 8 << 20);
        for key in precious {
            assert_eq!(slots.get(key), [3, 200]);
            assert!((0..64).all(|bit| slots.get(key ^ 1 << bit) == [0, 0]));
        }
    }

    #[test]
    fn threads_that_race_with_its_growth_read_only_what_was_written() {
        let mut room = Room::new(32 << 20).unwrap();
        let table = &room.table().unwrap();
        let entry = |key: u64| [key as u8, (key >> 16) as u8 | 1];
        let keys = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            (0..400_000).map(|_| random.u64(..)).collect::<Vec<_>>()
        };
        let shares = [1, 2, 3, 4].map(keys);
        std::thread::scope(|scope| {
            for share in &shares {
                scope.spawn(move || {
                    share.chunks(1000).fold(table.slots(0), |slots, keys| {
                        table.slots(keys.iter().filter(|&&key| slots.put(key, entry(key))).count())
                    })
                });
            }
        });
        let (slots, mut found) = (table.slots(0), shares.concat());
        found.retain(|&key| slots.get(key) != [0, 0]);
        assert!(found.len() > 1_000_000, "{}", found.len());
        assert!(found.iter().all(|&key| slots.get(key) == entry(key)));
    }

    #[test]
    fn takes_what_the_system_grants() {
        assert!(Room::new(0).is_none() && Room::new((2 << 20) - 1).is_none());
        assert_eq!(Room::new(2 << 20).unwrap().0.bytes().len(), 2 << 20);
        assert!(Room::new(usize::MAX).is_some());
    }
}
