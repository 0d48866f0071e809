//! The transposition table: what has been proven about the positions beyond the tablebase. It can't give a false hit: a
//! key numbers its position exactly, and an entry's bucket and tag together hold all of the key.
//!
//! ```text
//!   entry   tag 41 | busy 1 | work 4 | lane 4 | conceded 7 | secured 7
//! ```
//!
//! An entry is one atomic word, so threads need no lock: a race can lose knowledge, but never mix it up.

use std::hint::select_unpredictable as select;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sower_rules::Side;

use sower_platform::memory::{SharedWords, prefetch};
use sower_tablebase::RANK_BITS;

const KEY_BITS: u32 = 2 * RANK_BITS;
const TAG_SHIFT: u32 = 23;
const TAG_MASK: u64 = u64::MAX >> TAG_SHIFT;
const WAYS: usize = 4;
/// A walk over a whole table can be cancelled this often.
const BUCKETS_AT_ONCE: usize = 4096;
/// A greater share is recorded as this, which is still a true bound.
const MAX_SHARE: i32 = 127;

/// With this many bytes or more, no two keys in one bucket have the same tag.
pub(crate) const MIN_BYTES: usize = (WAYS * size_of::<u64>()) << (KEY_BITS + TAG_SHIFT - u64::BITS);

/// A position's number, scrambled one to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    /// For a position too big to number. Nothing is ever recorded under it.
    pub(crate) const NONE: Self = Self(0);

    /// From the serial numbers of the two rows.
    #[inline]
    pub(crate) fn new(mover: u64, opponent: u64) -> Self {
        const ODD_SCRAMBLER: u64 = 0x009E_3779_B97F_4A7D;
        if (mover | opponent) >> RANK_BITS != 0 {
            return Self::NONE;
        }
        Self((mover << RANK_BITS | opponent).wrapping_mul(ODD_SCRAMBLER) & ((1 << KEY_BITS) - 1))
    }

    /// A number for one side's claim about the position.
    pub(crate) fn with_side(self, side: Side) -> u64 {
        self.0 | (side.index() as u64) << KEY_BITS
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 & TAG_MASK
    }
}

/// The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry(u64);

impl Entry {
    const BUSY: u64 = 1 << 22;
    const WORK: u64 = 0xF << 18;

    /// `nodes` is what the proof cost, which decides how long it is kept.
    #[inline]
    fn new(secured: i32, conceded: i32, lane: Option<usize>, nodes: u64) -> Self {
        let work = u64::from(nodes.max(1).ilog2().div_ceil(2).min(15));
        let [secured, conceded] = [secured, conceded].map(|share| share.clamp(0, MAX_SHARE) as u64);
        Self(work << 18 | conceded << 7 | secured).with_lane(lane)
    }

    /// What a test for `need` of the `pot` has shown by giving `share`. `lane` is its best move.
    #[inline]
    pub(crate) fn of_test(pot: u8, need: i32, share: i32, lane: Option<usize>, nodes: u64) -> Self {
        if share >= need { Self::new(share, 0, lane, nodes) } else { Self::new(0, i32::from(pot) - share, None, nodes) }
    }

    /// Zero stands for none, so the sixteenth lane is never remembered.
    #[inline]
    fn with_lane(self, lane: Option<usize>) -> Self {
        Self(self.0 & !(0xF << 14) | lane.map_or(0, |lane| (lane as u64 + 1) & 0xF) << 14)
    }

    /// The share that the mover is sure to take.
    #[inline]
    fn secured(self) -> i32 {
        (self.0 & 0x7F) as i32
    }

    /// The share that the opponent is sure to take.
    #[inline]
    fn conceded(self) -> i32 {
        (self.0 >> 7 & 0x7F) as i32
    }

    /// The least and the most of the `pot` that the mover takes.
    #[inline]
    pub(crate) fn bounds(self, pot: u8) -> (i32, i32) {
        (self.secured(), i32::from(pot) - self.conceded())
    }

    /// The bound that settles whether the mover can take `need` of the `pot`, if there is one.
    #[inline]
    pub(crate) fn answer(self, pot: u8, need: i32) -> Option<i32> {
        let (least, most) = self.bounds(pot);
        ((least >= need) | (most < need)).then(|| select(least >= need, least, most))
    }

    /// The move that made sure of [`Self::secured`], or else the one that an unfinished search began with.
    #[inline]
    pub(crate) fn lane(self) -> Option<usize> {
        ((self.0 >> 14 & 0xF) as usize).checked_sub(1)
    }

    /// Whether some thread seems to be searching the position.
    #[inline]
    pub(crate) fn is_busy(self) -> bool {
        self.0 & Self::BUSY != 0
    }

    #[inline]
    fn work(self) -> u64 {
        self.0 >> 18 & 0xF
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 >> TAG_SHIFT
    }

    /// Takes the tighter of each bound, and clears the mark that says a thread is searching the position.
    #[inline]
    fn merged(self, other: Self) -> Self {
        let secured_and_lane = select(other.secured() >= self.secured(), other, self).0 & 0x3_C07F;
        Self(
            self.work().max(other.work()) << 18
                | (self.conceded().max(other.conceded()) as u64) << 7
                | secured_and_lane,
        )
    }
}

pub(crate) struct TranspositionTable {
    words: SharedWords,
}

impl TranspositionTable {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { words: SharedWords::new(bytes.max(MIN_BYTES), 0)? })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.words.get())
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Entry {
        let entries = self.bucket(key).iter().map(|word| Entry(word.load(Relaxed)));
        let pick = |found, entry: Entry| select(entry.tag() == key.tag(), entry, found);
        entries.rev().fold(Entry::default(), pick)
    }

    /// Adds to what is known, and clears the busy mark.
    #[inline]
    pub(crate) fn record(&self, key: Key, news: Entry) {
        self.update(key, |known| known.merged(news));
    }

    #[inline]
    pub(crate) fn set_busy(&self, key: Key, is_busy: bool) {
        self.update(key, |known| Entry(known.0 & !Entry::BUSY | if is_busy { Entry::BUSY } else { 0 }));
    }

    /// So that other threads, and a search that is taken up again, begin with the same move.
    pub(crate) fn note_choice(&self, key: Key, lane: usize) {
        self.update(key, |known| known.with_lane(Some(lane)));
    }

    /// Takes over what another table knows, or as much as it can before it is cancelled. Keys keep their order, so both
    /// are walked straight through, and the old one's last user gives it back to the system as fast as the new one fills.
    pub(crate) fn absorb(&self, mut old: Arc<Self>, cancelled: impl Fn() -> bool) {
        let count = old.buckets().len();
        for first in (0..count).step_by(BUCKETS_AT_ONCE).take_while(|_| !cancelled()) {
            for (index, bucket) in (first..).zip(&old.buckets()[first..count.min(first + BUCKETS_AT_ONCE)]) {
                let least_key = ((index as u128) << KEY_BITS).div_ceil(count as u128) as u64;
                for entry in bucket.iter().map(|word| Entry(word.load(Relaxed))).filter(|entry| entry.0 != 0) {
                    self.record(Key(least_key + (entry.tag().wrapping_sub(least_key) & TAG_MASK)), entry);
                }
            }
            if let Some(old) = Arc::get_mut(&mut old) {
                old.words.release_before(first * WAYS);
            }
        }
    }

    /// Keeps what it knows, but lets any new entry replace it.
    pub(crate) fn age(&self, cancelled: impl Fn() -> bool) {
        for word in self.words.get().chunks(BUCKETS_AT_ONCE * WAYS).take_while(|_| !cancelled()).flatten() {
            word.store(word.load(Relaxed) & !Entry::WORK, Relaxed);
        }
    }

    /// Rewrites the key's entry, or else the one that was cheapest to prove.
    #[inline]
    fn update(&self, key: Key, change: impl FnOnce(Entry) -> Entry) {
        if key == Key::NONE {
            return;
        }
        let bucket = self.bucket(key);
        let entries: [Entry; WAYS] = std::array::from_fn(|way| Entry(bucket[way].load(Relaxed)));
        let worth = |way: usize| {
            let entry = entries[way];
            let keep = (entry.0 >> 18 & 0x1F) + 1 + u64::from(entry.0 != 0);
            select(entry.tag() == key.tag(), 0, keep) * WAYS as u64 + way as u64
        };
        let way = (0..WAYS).map(worth).fold(u64::MAX, u64::min) as usize % WAYS;
        let known = select(entries[way].tag() == key.tag(), entries[way], Entry::default());
        bucket[way].store(key.tag() << TAG_SHIFT | change(known).0 & !(u64::MAX << TAG_SHIFT), Relaxed);
    }

    #[inline]
    fn buckets(&self) -> &[[AtomicU64; WAYS]] {
        self.words.get().as_chunks().0
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64; WAYS] {
        let buckets = self.buckets();
        &buckets[((u128::from(key.0 << (u64::BITS - KEY_BITS)) * buckets.len() as u128) >> u64::BITS) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bound that can be told from the key alone.
    fn fingerprint(key: Key) -> i32 {
        (key.0 % 127) as i32 + 1
    }

    #[test]
    fn an_overfull_table_forgets_but_never_confuses_even_after_growing() {
        let mut random = fastrand::Rng::with_seed(1);
        // Runs of keys that share a tag, which only their buckets tell apart.
        let tags: Vec<_> = (0..100).map(|_| random.u64(1..=TAG_MASK)).collect();
        let keys: Vec<_> = (0..400_000).map(|nth| Key(random.u64(..1 << 15) << 41 | tags[nth % 100])).collect();
        let small = TranspositionTable::new(1).unwrap();
        for &key in &keys {
            small.record(key, Entry::new(fingerprint(key), 0, None, 1));
        }
        let hits = |table: &TranspositionTable| {
            let found: Vec<_> = keys.iter().filter(|&&key| table.get(key).secured() != 0).collect();
            assert!(found.iter().all(|&&key| table.get(key).secured() == fingerprint(key)));
            found.len()
        };
        let (before, grown) = (hits(&small), TranspositionTable::new(7 << 20).unwrap());
        assert!((100_000..200_000).contains(&before));
        grown.absorb(Arc::new(small), || false);
        assert_eq!(hits(&grown), before);
    }

    #[test]
    fn a_costly_entry_outlasts_cheap_ones_until_it_is_aged() {
        let (table, costly) = (TranspositionTable::new(1).unwrap(), Key(1));
        let crowd = |keys: std::ops::Range<u64>| keys.for_each(|key| table.record(Key(key), Entry::new(1, 0, None, 4)));
        table.record(costly, Entry::new(12, 0, None, 1 << 20));
        crowd(2..10);
        table.age(|| false);
        assert_eq!(table.get(costly).secured(), 12);
        crowd(10..20);
        assert_eq!(table.get(costly).secured(), 0);
    }

    #[test]
    fn bounds_only_tighten() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::new(5, 9));
        table.record(key, Entry::new(12, 0, Some(3), 1));
        table.set_busy(key, true);
        assert!(table.get(key).is_busy());
        table.record(key, Entry::new(7, 15, Some(1), 1));
        let entry = table.get(key);
        assert_eq!((entry.secured(), entry.conceded(), entry.lane(), entry.is_busy()), (12, 15, Some(3), false));
    }

    #[test]
    fn an_unfinished_search_leaves_its_first_move_until_it_is_finished() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::new(5, 9));
        table.set_busy(key, true);
        table.note_choice(key, 4);
        table.set_busy(key, false);
        assert!(!table.get(key).is_busy());
        assert_eq!((table.get(key).lane(), table.get(key).answer(30, 1)), (Some(4), None));
        table.record(key, Entry::new(0, 15, None, 1));
        assert_eq!((table.get(key).lane(), table.get(key).answer(30, 16)), (None, Some(15)));
    }

    #[test]
    fn a_position_too_big_to_number_is_not_kept() {
        let (table, key) = (TranspositionTable::new(1).unwrap(), Key::new(1 << RANK_BITS, 1));
        table.record(key, Entry::new(12, 0, Some(3), 1));
        assert_eq!(table.get(key).secured(), 0);
    }

    #[test]
    fn a_share_too_big_for_an_entry_is_kept_as_a_weaker_bound() {
        assert_eq!(
            [Entry::new(200, 0, None, 1), Entry::new(0, 128, None, 1)].map(|entry| entry.bounds(250)),
            [(127, 250), (0, 123)]
        );
    }
}
