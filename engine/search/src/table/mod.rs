//! The two hash tables.

mod buckets;
mod entry;
mod estimates;
mod facts;

pub(crate) use entry::{Bound, Entry};
pub(crate) use estimates::Estimates;
pub(crate) use facts::Facts;

/// The system would not grant a hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this machine cannot give {mebibytes} MiB for the hash table; choose a smaller hash")]
pub struct OutOfMemory {
    pub mebibytes: usize,
}
