//! Ctrl+C, and the signal with which a scheduler ends a job.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use sower_search::Control;

/// The first signal stops the searches, so that what they have proven is still printed. A second Ctrl+C ends the program
/// at once.
#[derive(Default)]
pub(super) struct Interrupt {
    has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub(super) fn catch() -> io::Result<Self> {
        let interrupt = Self::default();
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupt.has_come))?;
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&interrupt.signal), signal as usize)?;
            flag::register(signal, Arc::clone(&interrupt.has_come))?;
        }
        Ok(interrupt)
    }

    pub(super) fn control(&self) -> Control {
        Control::stopped_by(Arc::clone(&self.has_come))
    }

    pub(super) fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }

    /// If a signal has come, the program dies of it now, so that a shell or a scheduler does not take it for finished.
    pub(super) fn obey(&self) -> io::Result<()> {
        if self.has_come() {
            signal_hook::low_level::emulate_default_handler(self.signal.load(Relaxed) as i32)
        } else {
            Ok(())
        }
    }
}
