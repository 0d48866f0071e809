use std::fs;
use std::path::{Path, PathBuf};

use memmap2::{Advice, Mmap, MmapMut};
use procfs::process::{MountInfos, Process};
use procfs::{Current, Meminfo, ProcessCGroups};
use rustix::process::{Resource, getrlimit};

/// Asks for huge pages from byte `start` on. It is only advice: without it a table is slower, and no less right.
pub fn prefer_huge_pages(memory: &MmapMut, start: usize) {
    if let Some(rest) = memory.len().checked_sub(start) {
        let _ = memory.advise_range(Advice::HugePage, start, rest);
    }
}

pub fn prefer_huge_file_pages(memory: &Mmap) {
    let _ = memory.advise(Advice::HugePage);
}

/// The memory that could be used without swapping, and without passing the limit of a container, a service or `ulimit -v`.
pub fn free_memory() -> Option<u64> {
    let in_cgroups = || {
        let own = Process::myself().ok()?;
        room_in_cgroups(&own.mountinfo().ok()?, &own.cgroups().ok()?)
    };
    let addresses = getrlimit(Resource::As)
        .current
        .and_then(|most| Some(most.saturating_sub(Process::myself().ok()?.stat().ok()?.vsize)));
    [Meminfo::current().ok().and_then(|info| info.mem_available), in_cgroups(), addresses].into_iter().flatten().min()
}

/// A limit may be set on the process's own group or on any above it, in either version of cgroups.
fn room_in_cgroups(mounts: &MountInfos, groups: &ProcessCGroups) -> Option<u64> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for mount in mounts.iter().filter(|mount| mount.fs_type == "cgroup2" || mount.super_options.contains_key("memory"))
    {
        let is_mounted_here = |controllers: &[String]| match mount.fs_type.as_str() {
            "cgroup2" => controllers.is_empty(),
            _ => controllers.iter().any(|controller| controller == "memory"),
        };
        for group in groups.0.iter().filter(|group| is_mounted_here(&group.controllers)) {
            let own = Path::new(&group.pathname).strip_prefix(&mount.root).unwrap_or(Path::new(""));
            folders.extend(own.ancestors().map(|ancestor| mount.mount_point.join(ancestor)));
        }
    }
    folders.iter().filter_map(|folder| room_in(folder)).min()
}

/// The system takes back a group's cached files when it must, so only its other memory counts as used.
fn room_in(group: &Path) -> Option<u64> {
    let read = |name| fs::read_to_string(group.join(name)).ok();
    // Beyond `memory.high` a process is not killed, but is slowed almost to a stop.
    let limits = ["memory.max", "memory.high", "memory.limit_in_bytes"].map(read);
    let limit: u64 = limits.iter().flatten().filter_map(|limit| limit.trim().parse().ok()).min()?;
    let statistics = read("memory.stat").unwrap_or_default();
    let used = statistics.lines().find_map(|line| line.strip_prefix("anon ").or(line.strip_prefix("total_rss ")));
    Some(limit.saturating_sub(used.and_then(|used| used.parse().ok()).unwrap_or(0)))
}

#[test]
fn the_tightest_limit_above_the_process_counts_in_either_version_of_cgroups() {
    use procfs::FromBufRead;

    let place = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("v2/work.slice/memory.max", "5000\n"),
        ("v2/work.slice/memory.stat", "anon 1000\nfile 3000\n"),
        ("v2/work.slice/job.scope/memory.max", "max\n"),
        ("v2/slow.scope/memory.max", "9000\n"),
        ("v2/slow.scope/memory.high", "2000\n"),
        ("v1/memory.limit_in_bytes", "9000\n"),
        ("v1/job/memory.limit_in_bytes", "700\n"),
    ] {
        fs::create_dir_all(place.path().join(file).parent().unwrap()).unwrap();
        fs::write(place.path().join(file), text).unwrap();
    }
    let mounted = place.path().display();
    let mounts =
        format!("1 0 0:1 / {mounted}/v2 rw - cgroup2 none rw\n2 0 0:2 /box {mounted}/v1 rw - cgroup none rw,memory\n");
    let mounts = MountInfos::from_buf_read(mounts.as_bytes()).unwrap();
    let room = |groups: &str| room_in_cgroups(&mounts, &ProcessCGroups::from_buf_read(groups.as_bytes()).unwrap());
    assert_eq!(
        ["0::/work.slice/job.scope", "4:memory:/box/job", "0::/slow.scope", "0::/"].map(room),
        [Some(4000), Some(700), Some(2000), None]
    );
}
