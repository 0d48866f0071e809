//! The processor, clocks, memory and disks, where systems differ. Where a system lacks one, a stand-in does nothing.

mod cpu;
#[cfg(target_os = "linux")]
mod linux;
pub mod memory;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(unix)]
mod unix;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(windows)]
mod windows;

pub use cpu::{Cpu, unlikely};
#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use wasm::*;

#[cfg(target_os = "linux")]
pub use linux::{free_memory, prefer_huge_file_pages, prefer_huge_pages};
#[cfg(not(unix))]
pub use not_unix::{FaultNotice, change_time, free_disk, max_file_bytes, release, wait_for_reader_to_leave};
#[cfg(unix)]
pub use unix::{FaultNotice, change_time, free_disk, max_file_bytes, release, wait_for_reader_to_leave};
#[cfg(windows)]
pub use windows::free_memory;

#[cfg(not(any(target_os = "linux", windows)))]
pub fn free_memory() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages(_: &MmapMut, _: usize) {}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_file_pages(_: &Mmap) {}

#[cfg(not(unix))]
mod not_unix {
    use std::fs::Metadata;
    use std::path::Path;

    use super::MmapRaw;

    /// Here a file that is mapped can't be cut short.
    pub struct FaultNotice;

    impl FaultNotice {
        pub fn new(_: &[u8], _: String) -> Self {
            Self
        }
    }

    pub fn change_time(_: &Metadata) -> Option<(i64, i64)> {
        None
    }

    pub fn free_disk(_: &Path) -> Option<u64> {
        None
    }

    pub fn max_file_bytes() -> Option<u64> {
        None
    }

    pub fn release(_: &mut MmapRaw, _: usize) {}

    pub fn wait_for_reader_to_leave() -> bool {
        false
    }
}
