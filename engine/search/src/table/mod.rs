//! The two hash tables, and the memory under them.

mod buckets;
mod entry;
mod estimates;
mod facts;
mod memory;

pub(crate) use entry::{Bound, Entry};
pub(crate) use estimates::Estimates;
pub(crate) use facts::Facts;
pub use memory::OutOfMemory;
