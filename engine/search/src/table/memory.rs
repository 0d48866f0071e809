#![expect(unsafe_code, reason = "mapped memory is shared between threads as atomics")]

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// The system would not grant a hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this machine cannot give {mebibytes} MiB for the hash table; choose a smaller hash")]
pub struct OutOfMemory {
    pub mebibytes: usize,
}

/// Zeroed words that cost nothing until they are touched.
pub(super) struct Memory(MmapRaw);

impl Memory {
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        platform::prefer_huge_pages(&map);
        Some(Self(map.into()))
    }

    #[inline]
    pub(super) fn words(&self) -> &[AtomicU64] {
        #[expect(clippy::cast_ptr_alignment, reason = "a mapping starts on a page")]
        let start = self.0.as_mut_ptr().cast::<AtomicU64>();
        // SAFETY: the mapping is private, aligned, initialised and writable, lives as long as `self`, and is only
        // ever reached through these atomics.
        unsafe { std::slice::from_raw_parts(start, self.0.len() / size_of::<AtomicU64>()) }
    }
}

/// Starts to bring `word` into the cache.
#[inline]
pub(super) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}

mod platform {
    use memmap2::MmapMut;

    /// The start keeps its small pages, so that a small search stays small.
    #[cfg(target_os = "linux")]
    pub(super) fn prefer_huge_pages(map: &MmapMut) {
        const SMALL_PAGES: usize = 1 << 20;
        if let Some(rest) = map.len().checked_sub(SMALL_PAGES) {
            // It is only advice: without it the table is slower, and no less right.
            let _ = map.advise_range(memmap2::Advice::HugePage, SMALL_PAGES, rest);
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn prefer_huge_pages(_: &MmapMut) {}
}
