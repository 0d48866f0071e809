#![expect(unsafe_code, reason = "a signal handler, and memory given back to the system")]

use std::ffi::{c_int, c_void};
use std::fs::Metadata;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Once, PoisonError, RwLock};

use memmap2::{MmapRaw, UncheckedAdvice};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Resource, getrlimit};

/// The room left on the disk that holds `folder`, or would hold it.
pub fn free_disk(folder: &Path) -> Option<u64> {
    let folder = std::path::absolute(folder).ok()?;
    let disk = folder.ancestors().find_map(|path| rustix::fs::statvfs(path).ok())?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The limit that `ulimit -f` sets. A write beyond it kills the process.
pub fn max_file_bytes() -> Option<u64> {
    getrlimit(Resource::Fsize).current
}

/// When a file last changed, by a clock that no copy can set back. Removing the file moves that clock too, though it
/// does no harm, so a removed file has none.
pub fn change_time(file: &Metadata) -> Option<(i64, i64)> {
    (file.nlink() > 0).then(|| (file.ctime(), file.ctime_nsec()))
}

/// Gives the first `bytes` of anonymous memory back to the system.
pub fn release(memory: &mut MmapRaw, bytes: usize) {
    // SAFETY: the pages change to zeros, and nothing else has borrowed them.
    let _ = unsafe { memory.unchecked_advise_range(UncheckedAdvice::DontNeed, 0, bytes) };
}

/// Waits until standard output is a pipe or a socket that nobody reads any more. False if that can't be known.
pub fn wait_for_reader_to_leave() -> bool {
    let output = io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::empty())];
    !output.is_terminal()
        && rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

static NOTICES: RwLock<Vec<(Range<usize>, String)>> = RwLock::new(Vec::new());

/// Reading a mapped file that has been cut short raises SIGBUS. While this lives, the process then exits with a message.
pub struct FaultNotice(Range<usize>);

impl FaultNotice {
    pub fn new(mapped: &[u8], message: String) -> Self {
        static HANDLER: Once = Once::new();
        // SAFETY: all zeros is a valid `sigaction`, and the handler neither allocates nor waits.
        HANDLER.call_once(|| unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_bus_error as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(libc::SIGBUS, &raw const action, std::ptr::null_mut());
        });
        let range = mapped.as_ptr().addr()..mapped.as_ptr().addr() + mapped.len();
        NOTICES.write().unwrap_or_else(PoisonError::into_inner).push((range.clone(), message + "\n"));
        Self(range)
    }
}

impl Drop for FaultNotice {
    fn drop(&mut self) {
        NOTICES.write().unwrap_or_else(PoisonError::into_inner).retain(|(range, _)| *range != self.0);
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `info`, and each of these calls is allowed in a signal handler.
    unsafe {
        let address = (*info).si_addr().addr();
        if let Ok(notices) = NOTICES.try_read()
            && let Some((_, message)) = notices.iter().find(|(range, _)| range.contains(&address))
        {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(1);
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
