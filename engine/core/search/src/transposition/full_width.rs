use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sower_rules::{Position, Rules};

use super::Entry;
use super::buckets::Buckets;
use super::entry::{STORES_MASK, STORES_SHIFT, priority};
use crate::alpha_beta::Purpose;
use crate::board::{Board, PackedRules};
use crate::report::STONE;

const DEPTH_LOST_PER_SEARCH: i32 = 8;
const SLOTS: usize = 2;

/// The transposition table of the full-width search, for one thread. An entry holds both rows whole, so it cannot
/// give a false hit.
///
/// Scores are kept without the lead, so that one entry serves the same rows with any stores. Where a store can end the
/// game, the lead is part of the key.
pub(crate) type FullWidthTable = Buckets<(Rules, usize, usize, Purpose)>;

impl FullWidthTable {
    /// Gets ready for a search, keeping the entries only if they mean the same in it.
    pub(crate) fn prepare<G: PackedRules>(&mut self, position: &Position, purpose: Purpose) {
        self.begin_search((position.rules(), position.width(), slot_words::<G>(), purpose), SLOTS * slot_words::<G>());
    }

    #[inline]
    pub(crate) fn probe<G: PackedRules>(&self, board: &Board<G::Row>) -> Option<Entry> {
        let slot = self.slots::<G>(board).find(|slot| holds::<G>(slot, board))?;
        let entry = Entry::unpack(slot[0].load(Relaxed))?;
        Some(Entry { score: entry.score + board.lead * STONE, ..entry })
    }

    #[inline]
    pub(crate) fn store<G: PackedRules>(&self, board: &Board<G::Row>, entry: Entry) {
        let victim = self.slots::<G>(board).min_by_key(|slot| {
            if holds::<G>(slot, board) {
                i32::MIN
            } else {
                priority(slot[0].load(Relaxed), self.age, DEPTH_LOST_PER_SEARCH).saturating_add(1)
            }
        });
        if let Some(slot) = victim {
            let data = Entry { score: entry.score - board.lead * STONE, ..entry }.pack(self.age);
            slot[0].store(data | stores::<G>(board), Relaxed);
            for (word, row) in slot[1..].iter().zip(board.key()) {
                word.store(row, Relaxed);
            }
        }
    }

    #[inline]
    fn slots<G: PackedRules>(&self, board: &Board<G::Row>) -> impl Iterator<Item = &[AtomicU64]> {
        let hash = board.digest(if G::MAJORITY_WINS { board.lead } else { 0 });
        self.get(hash)[..SLOTS * slot_words::<G>()].chunks_exact(slot_words::<G>())
    }
}

/// A slot holds the entry, and then the board's key.
const fn slot_words<G: PackedRules>() -> usize {
    1 + Board::<G::Row>::KEY_WORDS
}

#[inline]
fn stores<G: PackedRules>(board: &Board<G::Row>) -> u64 {
    if G::MAJORITY_WINS { (board.lead as u64) << STORES_SHIFT & STORES_MASK } else { 0 }
}

#[inline]
fn holds<G: PackedRules>(slot: &[AtomicU64], board: &Board<G::Row>) -> bool {
    let mut rows = slot[1..].iter().zip(board.key());
    rows.all(|(word, row)| word.load(Relaxed) == row) && slot[0].load(Relaxed) & STORES_MASK == stores::<G>(board)
}
