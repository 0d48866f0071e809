//! Stand-ins for what WebAssembly lacks: a clock, mapped memory and files. Each has the interface of the real thing.
#![expect(unsafe_code, reason = "an imported function, and aligned memory from the heap")]

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The time in milliseconds, as `performance.now()` gives it.
    safe fn now() -> f64;
}

/// The time since the host started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_micros((1000.0 * now()) as u64))
    }

    pub fn elapsed(self) -> Duration {
        Self::now().saturating_duration_since(self)
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

/// Zeroed memory from the heap, aligned to a cache line.
pub struct MmapMut {
    start: NonNull<u8>,
    len: usize,
    layout: Layout,
}

pub use {MmapMut as Mmap, MmapMut as MmapRaw};

// SAFETY: it owns its bytes, as a `Box` does.
unsafe impl Send for MmapMut {}
// SAFETY: as for `Send`.
unsafe impl Sync for MmapMut {}

impl MmapMut {
    pub fn map_anon(len: usize) -> io::Result<Self> {
        let layout = Layout::from_size_align(len.max(1), 64).map_err(io::Error::other)?;
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { start, len, layout })
    }

    #[expect(clippy::missing_safety_doc, reason = "only the real one is unsafe, and this one always fails")]
    pub unsafe fn map(_: &File) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub const fn make_read_only(self) -> io::Result<Self> {
        Ok(self)
    }

    pub const fn as_mut_ptr(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// Unlike the slice's, it borrows none of the bytes, which may be in use as atomics.
    #[expect(clippy::len_without_is_empty, reason = "the slice has it")]
    pub const fn len(&self) -> usize {
        self.len
    }
}

impl Deref for MmapMut {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the bytes are initialised, and live as long as `self`.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl DerefMut for MmapMut {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as for `deref`, and nothing else has borrowed them.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl Drop for MmapMut {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

thread_local! {
    static PROVIDED: RefCell<BTreeMap<String, &'static [u8]>> = const { RefCell::new(BTreeMap::new()) };
}

/// A file that is compiled in elsewhere. Here the host fetches it, so that a page loads only the boards that it plays.
#[derive(Clone, Copy)]
pub struct DataFile {
    pub name: &'static str,
}

impl DataFile {
    pub const fn new(name: &'static str, _: &[u8]) -> Self {
        Self { name }
    }

    pub fn provide(name: String, bytes: &'static [u8]) {
        PROVIDED.with_borrow_mut(|files| files.insert(name, bytes));
    }

    /// # Panics
    ///
    /// If it has not been provided. A search without it would be weaker, and no one would know.
    pub fn bytes(self) -> &'static [u8] {
        PROVIDED.with_borrow(|files| files[self.name])
    }
}
