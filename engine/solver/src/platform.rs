//! Memory and disks, where systems differ.

use std::path::Path;

use memmap2::{Mmap, MmapMut};

/// From byte `start` on. It is only advice: without it a table is slower, and no less right.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages(memory: &MmapMut, start: usize) {
    if let Some(rest) = memory.len().checked_sub(start) {
        let _ = memory.advise_range(memmap2::Advice::HugePage, start, rest);
    }
}

#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_file_pages(memory: &Mmap) {
    let _ = memory.advise(memmap2::Advice::HugePage);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages(_: &MmapMut, _: usize) {}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_file_pages(_: &Mmap) {}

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
