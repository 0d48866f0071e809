use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use sower_platform::memory::SharedWords;

use super::entry::AGES;

const WORD_BYTES: usize = size_of::<AtomicU64>();
const FIRST_BUCKETS: usize = 256;
const NODES_PER_BUCKET: u64 = 8;
/// This much stays on small pages, so that a short search does not fault in a huge one.
const SMALL_BYTES: usize = 1 << 20;
/// Splitting more buckets in one step would delay the answer to a `stop`.
const MOST_SPLITS_AT_ONCE: usize = 4096;

/// An array of buckets that starts tiny and grows with the search, by linear hashing. So a small search touches few
/// pages and stays in the cache, growing loses no entry, and clearing takes no time.
pub(crate) struct Buckets<S> {
    words: SharedWords,
    /// The words in each bucket.
    stride: usize,
    in_use: AtomicUsize,
    /// The words that the buckets may grow to.
    limit: usize,
    /// The most words that were in use before the last reset. Their pages are still ours.
    touched: usize,
    /// What the entries are about. They are dropped when a search has another subject.
    subject: Option<S>,
    pub(super) age: u64,
}

impl<S: PartialEq> Buckets<S> {
    pub(crate) fn new(bytes: usize) -> Option<Self> {
        let words = SharedWords::new(bytes, SMALL_BYTES).ok()?;
        let (limit, in_use) = (words.get().len(), AtomicUsize::new(FIRST_BUCKETS));
        Some(Self { words, stride: 1, in_use, limit, touched: 0, subject: None, age: 0 })
    }

    pub(crate) fn forget(&mut self) {
        self.subject = None;
    }

    /// The memory that has been written to.
    pub(crate) fn bytes_touched(&self) -> usize {
        self.touched.max(self.in_use.load(Relaxed) * self.stride) * WORD_BYTES
    }

    /// Lets the buckets grow to `bytes`, or to what was reserved if that is less. Any that lie beyond are dropped, and
    /// their memory goes back to the system. The others keep their entries.
    pub(crate) fn set_limit(&mut self, bytes: usize) {
        let reserved = self.words.get().len();
        self.limit = (bytes / WORD_BYTES).min(reserved);
        if self.bytes_touched() > bytes {
            let kept = self.in_use.load(Relaxed).min(self.limit / self.stride).max(FIRST_BUCKETS);
            self.in_use = AtomicUsize::new(kept);
            // Moving to a new mapping gives pages back on every system.
            if let Ok(words) = SharedWords::new(reserved * WORD_BYTES, SMALL_BYTES) {
                copy(&words.get()[..kept * self.stride], self.words.get());
                (self.words, self.touched) = (words, 0);
            }
        }
    }

    /// Gets ready for a search. If its subject is not the last one's, it starts with empty buckets of `stride` words.
    pub(super) fn begin_search(&mut self, subject: S, stride: usize) {
        self.age = (self.age + 1) % AGES;
        if self.subject.as_ref() != Some(&subject) {
            self.touched = self.bytes_touched() / WORD_BYTES;
            (self.subject, self.stride, self.in_use) = (Some(subject), stride, AtomicUsize::new(FIRST_BUCKETS));
            for word in &self.words.get()[..FIRST_BUCKETS * stride] {
                word.store(0, Relaxed);
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> &[AtomicU64] {
        let in_use = self.in_use.load(Relaxed);
        let mask = usize::MAX >> in_use.leading_zeros();
        let index = hash as usize & mask;
        self.at(if index < in_use { index } else { index & mask >> 1 })
    }

    /// Takes a step toward enough buckets for `nodes`. Each new one starts as a copy of the one whose load it will
    /// share. Only one thread may call this.
    pub(crate) fn make_room(&self, nodes: u64) {
        let (in_use, wanted) = (self.in_use.load(Relaxed), (nodes / NODES_PER_BUCKET) as usize);
        let goal = wanted.min(in_use + MOST_SPLITS_AT_ONCE).min(self.limit / self.stride);
        if goal > in_use {
            for index in in_use..goal {
                copy(self.at(index), self.at(index ^ 1 << index.ilog2()));
            }
            self.in_use.store(goal, Relaxed);
        }
    }

    #[inline]
    fn at(&self, index: usize) -> &[AtomicU64] {
        &self.words.get()[index * self.stride..][..self.stride]
    }
}

#[inline]
fn copy(to: &[AtomicU64], from: &[AtomicU64]) {
    for (new, old) in to.iter().zip(from) {
        new.store(old.load(Relaxed), Relaxed);
    }
}
