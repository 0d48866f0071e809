//! The transposition tables: each search has its own, so that no proof can rest on an estimate.

mod buckets;
mod entry;
mod full_width;
mod hash_split;
mod proven_moves;
mod selective;

pub(crate) use entry::{Bound, Entry};
pub(crate) use full_width::FullWidthTable;
pub(crate) use hash_split::HashSplit;
pub(crate) use proven_moves::ProvenMoves;
pub(crate) use selective::SelectiveTable;

/// The system would not grant a hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this machine cannot give {mebibytes} MiB for the hash table; choose a smaller hash")]
pub struct OutOfMemory {
    pub mebibytes: usize,
}
