//! Catches Ctrl+C, and the signal with which a scheduler ends a job. A program sets this up only once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::SIGINT;
use sower_search::Control;

#[derive(Clone)]
pub(crate) struct Interrupt {
    has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CtrlC {
    EndJob,
    Hurry,
}

impl Default for Interrupt {
    /// An interrupt that listens for no signal, and so never comes.
    fn default() -> Self {
        Self { has_come: Arc::default(), signal: Arc::new(AtomicUsize::new(SIGINT as usize)) }
    }
}

impl Interrupt {
    /// The first signal only asks a job to end, so that it can print what it has. A second Ctrl+C ends the program at once.
    pub(crate) fn catch() -> io::Result<Self> {
        Self::default().listen(CtrlC::EndJob)
    }

    /// Catches only Ctrl+C, which may then come any number of times without ending the program.
    pub(crate) fn catch_every_ctrl_c() -> io::Result<Self> {
        Self::default().listen(CtrlC::Hurry)
    }

    pub(crate) fn control(&self) -> Control {
        Control::stopped_by(Arc::clone(&self.has_come))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }

    pub(crate) fn forget(&self) {
        self.has_come.store(false, Relaxed);
    }

    /// If a signal has come, the program dies of it now, so that a shell or a scheduler does not take it for finished.
    pub(crate) fn obey(&self) -> io::Result<()> {
        if self.has_come() {
            signal_hook::low_level::emulate_default_handler(self.signal.load(Relaxed) as i32)
        } else {
            Ok(())
        }
    }

    #[cfg(not(windows))]
    fn listen(self, purpose: CtrlC) -> io::Result<Self> {
        use signal_hook::consts::SIGTERM;
        use signal_hook::flag;

        if purpose == CtrlC::EndJob {
            flag::register_conditional_default(SIGINT, Arc::clone(&self.has_come))?;
            flag::register_usize(SIGTERM, Arc::clone(&self.signal), SIGTERM as usize)?;
            flag::register(SIGTERM, Arc::clone(&self.has_come))?;
        }
        flag::register(SIGINT, Arc::clone(&self.has_come))?;
        Ok(self)
    }

    /// `signal_hook` reads the old handler with `SIG_GET`. Wine's C library takes that for a new handler, and Ctrl+C
    /// then jumps to it.
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "std has no console handlers")]
    fn listen(self, purpose: CtrlC) -> io::Result<Self> {
        const CTRL_C_EVENT: u32 = 0;
        static LISTENER: std::sync::OnceLock<(Interrupt, CtrlC)> = std::sync::OnceLock::new();

        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
        }

        /// Windows ends the program if this returns 0.
        extern "system" fn claims(event: u32) -> i32 {
            let listener = LISTENER.get().filter(|_| event == CTRL_C_EVENT);
            let is_first = |interrupt: &Interrupt| !interrupt.has_come.swap(true, Relaxed);
            listener.is_some_and(|(interrupt, purpose)| is_first(interrupt) || *purpose == CtrlC::Hurry).into()
        }

        let (interrupt, _) = LISTENER.get_or_init(|| (self, purpose));
        if SetConsoleCtrlHandler(claims, 1) == 0 { Err(io::Error::last_os_error()) } else { Ok(interrupt.clone()) }
    }
}
