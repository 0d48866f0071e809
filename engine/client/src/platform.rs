//! What only Linux can do for a child process, with a plain fallback.

pub(crate) use imp::{is_executable, kill, tie_to_this_thread};

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "std has no way to ask for a parent-death signal, or to signal a group")]
mod imp {
    use std::io;
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::{CommandExt, parent_id};
    use std::path::Path;
    use std::process::{self, Child, Command};

    pub(crate) fn is_executable(file: &Path) -> bool {
        file.metadata().is_ok_and(|data| data.is_file() && data.permissions().mode() & 0o111 != 0)
    }

    /// Has the kernel kill the child when the *thread* that spawns it ends, however that happens.
    /// The child also leads a process group, so that [`kill`] reaches what a wrapper script starts.
    pub(crate) fn tie_to_this_thread(command: &mut Command) {
        let parent = process::id();
        let in_child = move || {
            // SAFETY: this request takes a signal number, and touches no memory.
            let status = unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
            if status != 0 {
                return Err(io::Error::last_os_error());
            }
            // A parent that died before the request was made will send no signal.
            if parent_id() == parent { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
        };
        // SAFETY: between fork and exec the closure makes two system calls, and neither allocates nor locks.
        unsafe { command.process_group(0).pre_exec(in_child) };
    }

    /// Kills the child and the rest of its group.
    pub(crate) fn kill(child: &mut Child) {
        // SAFETY: the call touches no memory. The group's id is not given out again while it has a member.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
        // It may have left the group. The only error is that it has ended already.
        child.kill().ok();
    }
}

#[cfg(not(target_os = "linux"))]
mod imp {
    use std::path::Path;
    use std::process::{Child, Command};

    pub(crate) fn is_executable(file: &Path) -> bool {
        file.is_file()
    }

    /// Here an orphan is left to notice the end of its input.
    pub(crate) fn tie_to_this_thread(_: &mut Command) {}

    pub(crate) fn kill(child: &mut Child) {
        // The only error is that it has ended already.
        child.kill().ok();
    }
}
