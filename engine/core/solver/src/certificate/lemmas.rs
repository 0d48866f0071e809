//! The lemmas that later scripts may cite. One that is forgotten is only written again, so their memory can be bounded.

use std::collections::HashMap;

use sower_rules::Side;

use crate::transposition::Key;

const CITE: u8 = b'@';
/// A slot of the map, and half as much again for the smaller map that it grows from, or for the lemmas that are kept.
const BYTES_PER_SLOT: usize = (size_of::<(u64, Lemma)>() + 1) * 3 / 2;

/// A claim about a position with empty stores and South to move.
#[derive(Clone, Copy)]
pub(crate) struct Lemma {
    number: u32,
    /// The bound that it puts on the mover's share.
    pub(crate) share: u8,
    /// How many lemmas were written on the way to it, which is what forgetting it may cost.
    cost: u16,
}

impl Lemma {
    pub(super) fn new(number: u32, share: u8, first_below: u32) -> Self {
        Self { number, share, cost: (number - first_below).try_into().unwrap_or(u16::MAX) }
    }

    pub(crate) fn cite(self, script: &mut Vec<u8>) {
        script.push(CITE);
        script.extend(self.number.to_le_bytes());
    }
}

/// Holds the newest lemma for each position and side.
pub(super) struct Lemmas {
    known: HashMap<u64, Lemma>,
    most: usize,
}

impl Lemmas {
    pub(super) fn within(bytes: usize) -> Self {
        // The map has a power of two of slots, and grows when seven eighths of them are full.
        let slots = 1 << (bytes / BYTES_PER_SLOT).max(8).ilog2();
        Self { known: HashMap::new(), most: slots / 8 * 7 }
    }

    pub(super) fn get(&self, key: Key, side: Side) -> Option<Lemma> {
        self.known.get(&key.with_side(side)).copied()
    }

    pub(super) fn insert(&mut self, key: Key, side: Side, lemma: Lemma) {
        if self.known.len() >= self.most {
            self.forget_the_cheaper_half();
        }
        if key != Key::NONE {
            self.known.insert(key.with_side(side), lemma);
        }
    }

    /// Of two that cost the same, the older is forgotten. The map is filled afresh, since removals would make it grow.
    fn forget_the_cheaper_half(&mut self) {
        let worth = |lemma: &Lemma| (lemma.cost, lemma.number);
        let mut worths: Vec<_> = self.known.values().map(worth).collect();
        let median = *worths.select_nth_unstable(self.known.len() / 2).1;
        drop(worths);
        let mut kept = Vec::with_capacity(self.known.len() / 2);
        kept.extend(self.known.drain().filter(|(_, lemma)| worth(lemma) > median));
        self.known.extend(kept);
    }
}
