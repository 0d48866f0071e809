//! Memory and disks, where systems differ.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::AtomicU64;

use memmap2::{Mmap, MmapMut};

/// Zeroed memory that costs nothing until it is touched, on huge pages where they can be had.
pub(crate) fn allocate(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: table files are replaced by renaming and removed by unlinking, so mapped bytes never change.
    let memory = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// Zeroed words that threads share.
pub(crate) struct Words(memmap2::MmapRaw);

impl Words {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self(allocate(bytes)?.into()))
    }

    #[inline]
    pub(crate) fn get(&self) -> &[AtomicU64] {
        #[allow(clippy::cast_ptr_alignment)]
        let start = self.0.as_mut_ptr().cast::<AtomicU64>();
        // SAFETY: the mapping is page-aligned, initialised, lives as long as `self`, and is only reached through here.
        unsafe { std::slice::from_raw_parts(start, self.0.len() / size_of::<AtomicU64>()) }
    }
}

/// The memory that could be used without swapping, if the system says.
pub(crate) fn free_memory() -> Option<u64> {
    let read = |path| std::fs::read_to_string(path).ok();
    let info = read("/proc/meminfo")?;
    let kibibytes = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?.split_whitespace().next()?;
    let container_limit = read("/sys/fs/cgroup/memory.max").and_then(|limit| limit.trim().parse().ok());
    Some((kibibytes.parse::<u64>().ok()? << 10).min(container_limit.unwrap_or(u64::MAX)))
}

/// The room left on the disk that holds `folder`, or would hold it.
#[cfg(unix)]
pub(crate) fn free_disk(folder: &Path) -> Option<u64> {
    let folder = std::path::absolute(folder).ok()?;
    let disk = folder.ancestors().find_map(|path| rustix::fs::statvfs(path).ok())?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
pub(crate) fn free_disk(_: &Path) -> Option<u64> {
    None
}
