//! What every system has, and `wasm.rs` stands in for.

pub use std::time::Instant;

pub use memmap2::{Mmap, MmapMut, MmapRaw};

/// A file of generated data, compiled in.
#[derive(Clone, Copy)]
pub struct DataFile {
    /// Its path among the data files of the WebAssembly package.
    pub name: &'static str,
    bytes: &'static [u8],
}

impl DataFile {
    pub const fn new(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes }
    }

    pub const fn bytes(self) -> &'static [u8] {
        self.bytes
    }
}
