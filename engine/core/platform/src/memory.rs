//! Memory for big tables.
#![expect(unsafe_code, reason = "mapped memory, shared between threads as atomics")]

use std::io;
use std::sync::atomic::AtomicU64;

use crate::{MmapMut, MmapRaw};

/// Zeroed memory that costs nothing until it is touched, on huge pages where they can be had.
pub fn allocate(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    crate::prefer_huge_pages(&memory, 0);
    Ok(memory)
}

/// Whether the machine has room for `bytes` more, as far as it can tell.
pub fn is_free(bytes: u64) -> bool {
    const SURELY_FREE: u64 = 1 << 24;
    bytes < SURELY_FREE || crate::free_memory().is_none_or(|free| free > bytes)
}

/// Zeroed words that threads share, which cost nothing until they are touched.
pub struct SharedWords(MmapRaw);

impl SharedWords {
    /// The first `small_bytes` keep small pages, so that a table that uses only its start stays small.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::useless_conversion, reason = "there the types are one"))]
    pub fn new(bytes: usize, small_bytes: usize) -> io::Result<Self> {
        let memory = MmapMut::map_anon(bytes)?;
        crate::prefer_huge_pages(&memory, small_bytes);
        Ok(Self(memory.into()))
    }

    /// Gives back to the system the memory of most of the words before `end`. They may then read as zero.
    pub fn release_before(&mut self, end: usize) {
        const HUGE_PAGE_BYTES: usize = 2 << 20;
        let bytes = (end * size_of::<AtomicU64>()).min(self.0.len());
        crate::release(&mut self.0, bytes - bytes % HUGE_PAGE_BYTES);
    }

    #[inline]
    pub fn get(&self) -> &[AtomicU64] {
        #[expect(clippy::cast_ptr_alignment, reason = "a mapping starts on a page")]
        let start = self.0.as_mut_ptr().cast::<AtomicU64>();
        // SAFETY: the mapping is private, aligned, initialised and writable, lives as long as `self`, and is only
        // ever reached through these atomics.
        unsafe { std::slice::from_raw_parts(start, self.0.len() / size_of::<AtomicU64>()) }
    }
}

/// Starts to bring an address into the cache. Any address will do.
#[inline]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing and can't fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes no register, reads nothing and can't fault.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
