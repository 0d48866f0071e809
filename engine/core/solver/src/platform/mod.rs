//! Clocks, memory and disks, where systems differ. Each module that a system lacks has a stand-in that knows nothing.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(unix)]
mod unix;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(windows)]
mod windows;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use wasm::*;

#[cfg(target_os = "linux")]
pub(crate) use linux::{free_memory, prefer_huge_file_pages, prefer_huge_pages};
#[cfg(not(target_os = "linux"))]
pub(crate) use not_linux::{prefer_huge_file_pages, prefer_huge_pages};
#[cfg(not(unix))]
pub(crate) use not_unix::{FaultNotice, change_time, free_disk, max_file_bytes, release};
#[cfg(unix)]
pub(crate) use unix::{FaultNotice, change_time, free_disk, max_file_bytes, release};
#[cfg(windows)]
pub(crate) use windows::free_memory;

#[cfg(not(any(target_os = "linux", windows)))]
pub(crate) fn free_memory() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
mod not_linux {
    use super::{Mmap, MmapMut};

    pub(crate) fn prefer_huge_pages(_: &MmapMut, _: usize) {}

    pub(crate) fn prefer_huge_file_pages(_: &Mmap) {}
}

#[cfg(not(unix))]
mod not_unix {
    use std::fs::Metadata;
    use std::path::Path;

    use super::MmapRaw;

    /// Here a file that is mapped can't be cut short.
    pub(crate) struct FaultNotice;

    impl FaultNotice {
        pub(crate) fn new(_: &[u8], _: String) -> Self {
            Self
        }
    }

    pub(crate) fn change_time(_: &Metadata) -> Option<(i64, i64)> {
        None
    }

    pub(crate) fn free_disk(_: &Path) -> Option<u64> {
        None
    }

    pub(crate) fn max_file_bytes() -> Option<u64> {
        None
    }

    pub(crate) fn release(_: &mut MmapRaw, _: usize) {}
}
