//! A child process that is killed when it is dropped, along with whatever it started where the system allows.

pub(crate) use imp::{Subprocess, is_executable};

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "std can't ask for a parent-death signal, signal a group, or wait without reaping")]
mod imp {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
    use std::path::Path;
    use std::process::{self, Command, ExitStatus};
    use std::{io, mem};

    pub(crate) fn is_executable(file: &Path) -> bool {
        file.metadata().is_ok_and(|data| data.is_file() && data.permissions().mode() & 0o111 != 0)
    }

    /// It leads a process group, and is reaped only when dropped. Until then its id can't be given to another process.
    #[derive(Debug)]
    pub(crate) struct Subprocess(process::Child);

    impl Subprocess {
        /// The kernel kills the child when the *thread* that calls this ends, however that happens.
        pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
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
            unsafe { command.process_group(0).pre_exec(in_child) }.spawn().map(Self)
        }

        /// `None` while it runs.
        pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
            // SAFETY: zeros are a valid `siginfo_t`, `waitid` writes nowhere else, and the fields read are a child's.
            let (pid, code, status) = unsafe {
                let mut info: libc::siginfo_t = mem::zeroed();
                libc::waitid(libc::P_PID, self.0.id(), &raw mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT);
                (info.si_pid(), info.si_code, info.si_status())
            };
            (pid != 0).then(|| ExitStatus::from_raw(if code == libc::CLD_EXITED { status << 8 } else { status }))
        }
    }

    impl Drop for Subprocess {
        fn drop(&mut self) {
            // SAFETY: the call touches no memory.
            unsafe { libc::killpg(self.0.id() as libc::pid_t, libc::SIGKILL) };
            // It may have left its group.
            self.0.kill().and_then(|()| self.0.wait()).ok();
        }
    }

    #[test]
    fn a_child_that_has_ended_keeps_its_id_until_it_is_dropped() {
        let mut child = Subprocess::spawn(Command::new("sh").args(["-c", "exit 3"])).unwrap();
        let entry = format!("/proc/{}", child.0.id());
        assert_eq!(std::iter::repeat_with(|| child.exit_status()).flatten().next().unwrap().code(), Some(3));
        assert!(Path::new(&entry).exists());
        drop(child);
        assert!(!Path::new(&entry).exists());
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "std has no job objects")]
mod imp {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::{self, Command, ExitStatus};
    use std::{io, ptr};

    use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
    use windows_sys::Win32::System::Diagnostics::ToolHelp::{
        CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
    };
    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    };
    use windows_sys::Win32::System::Threading::{
        CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME,
    };

    pub(crate) fn is_executable(file: &Path) -> bool {
        file.is_file()
    }

    /// It and all that it starts are in a job, which Windows kills when our handle on it closes, however we end.
    #[derive(Debug)]
    pub(crate) struct Subprocess {
        process: process::Child,
        job: OwnedHandle,
    }

    impl Subprocess {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
            let job = job_that_kills_on_close()?;
            // In a group of its own it doesn't hear our Ctrl+C, which would look like a crash and forfeit its game.
            // It is held until it is in the job, or whatever it started first would be outside.
            let flags = CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED;
            let child = Self { process: command.creation_flags(flags).spawn()?, job };
            // SAFETY: both handles are open.
            if unsafe { AssignProcessToJobObject(child.job.as_raw_handle(), child.process.as_raw_handle()) } == 0 {
                return Err(io::Error::last_os_error());
            }
            resume(child.process.id())?;
            Ok(child)
        }

        pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
            self.process.try_wait().ok().flatten()
        }
    }

    impl Drop for Subprocess {
        fn drop(&mut self) {
            self.process.kill().and_then(|()| self.process.wait()).ok();
        }
    }

    /// std keeps no handle of a child's first thread, so it is found in the system's list.
    fn resume(process: u32) -> io::Result<()> {
        let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..THREADENTRY32::default() };
        // SAFETY: each new handle is ours alone, and the list writes only to `entry`, whose size it has been told.
        unsafe {
            let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
            let mut has_entry = Thread32First(threads.as_raw_handle(), &raw mut entry) != 0;
            while has_entry {
                if entry.th32OwnerProcessID == process {
                    let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
                    if ResumeThread(thread.as_raw_handle()) == u32::MAX {
                        return Err(io::Error::last_os_error());
                    }
                }
                has_entry = Thread32Next(threads.as_raw_handle(), &raw mut entry) != 0;
            }
        }
        Ok(())
    }

    /// # Safety
    ///
    /// `handle` is what a call has just returned, and nothing else will close it.
    unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
        if handle.is_null() || handle == INVALID_HANDLE_VALUE {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: it is open, and the caller gives it up.
        Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
    }

    fn job_that_kills_on_close() -> io::Result<OwnedHandle> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the job needs no name or attributes, its handle is ours alone, and `limits` is of the class named.
        unsafe {
            let job = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
            let is_set = SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) != 0;
            is_set.then_some(job).ok_or_else(io::Error::last_os_error)
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod imp {
    use std::io;
    use std::path::Path;
    use std::process::{self, Command, ExitStatus};

    pub(crate) fn is_executable(file: &Path) -> bool {
        file.is_file()
    }

    /// Here an orphan is left to notice the end of its input.
    #[derive(Debug)]
    pub(crate) struct Subprocess(process::Child);

    impl Subprocess {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
            command.spawn().map(Self)
        }

        pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
            self.0.try_wait().ok().flatten()
        }
    }

    impl Drop for Subprocess {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).ok();
        }
    }
}
